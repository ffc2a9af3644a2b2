// Long work, for any page. Inside a `data-job`, a form or a `data-job-line` button starts it, and `data-job-output` shows it.
// With data-job="at-once", its form is sent as the page opens, whenever a choice changes, and whenever the log grows.
// An output with `data-job-unasked` runs that line by itself, and one with `data-job-brief` is told in short.
// The id of a brief one's `data-job` stands for all that its answer depends on, so the answer outlasts other play.
import { byId, on } from "./dom.js";
import { fetchText } from "./fetching.js";
import { lineOf } from "./forms.js";
import { morph } from "./morph.js";
import { clearRefusals, showRefusal } from "./refusals.js";

const POLL_MS = 100;
/** @type {WeakMap<Element, object>} A token for the last thing that each output was asked to show. */
const latest = new WeakMap();
/** @type {WeakMap<Element, Promise<unknown>>} */
const watching = new WeakMap();

/** @param {Element} from */
function outputOf(from) {
  return from.closest("[data-job]")?.querySelector("[data-job-output]") ?? null;
}

/**
 * Returns what the server says of the job that an output shows: see parts/job.html.
 * @param {Element | null} output
 */
function jobIn(output) {
  const job = output?.querySelector(".job");
  return job instanceof HTMLElement ? job.dataset : {};
}

/** @param {Element} output */
function queryOf(output) {
  if (output.hasAttribute("data-job-brief")) return "?brief";
  return output.getAttribute("data-job-output") === "form" ? "?form" : "";
}

/**
 * @param {Element} output
 * @param {string} line
 */
function ask(output, line) {
  const key = output.hasAttribute("data-job-brief") ? output.closest("[data-job]")?.id : "";
  return fetchText(`/jobs${queryOf(output)}`, { method: "POST", body: JSON.stringify({ line, key }) });
}

/** @param {Element} output */
function look(output) {
  return fetchText(`${jobIn(output).address}${queryOf(output)}`);
}

/**
 * @param {string} line
 * @param {HTMLElement} from
 */
async function start(line, from) {
  const output = outputOf(from);
  if (!output) return;
  if (from !== output) clearRefusals();
  if (jobIn(output).asked !== line && !jobIn(output).follows) stop(output);
  await watch(output, ask(output, line), from);
}

/**
 * Draws a job until it has finished, or something else has been asked for in its place.
 * @param {Element} output
 * @param {Promise<import("./fetching.js").Fetched>} asking
 * @param {HTMLElement} [from] Where a refusal goes. There is none if nobody asked.
 */
async function watch(output, asking, from) {
  const work = drawUntilDone(output, asking, from);
  watching.set(output, work);
  await work;
  if (watching.get(output) === work) watching.delete(output);
}

/** @type {typeof watch} */
async function drawUntilDone(output, asking, from) {
  const mine = {};
  latest.set(output, mine);
  // A redraw of the page leaves it alone.
  output.setAttribute("data-dirty", "");
  for (;;) {
    const { text, refusal } = await asking;
    if (latest.get(output) !== mine) return;
    if (refusal) return showForgotten(output, refusal, from);
    draw(output, text);
    const job = jobIn(output);
    if (job.running) {
      if (!output.isConnected || output.closest("dialog:not([open])")) return stop(output);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      if (latest.get(output) !== mine) return;
    } else if (!job.catchingUp) return;
    asking = job.running ? look(output) : ask(output, job.asked ?? "");
  }
}

/**
 * The server has refused or forgotten the job, so what is still shown may be out of date.
 * @param {Element} output
 * @param {import("./refusals.js").Refusal} refusal
 * @param {HTMLElement} [from]
 */
function showForgotten(output, refusal, from) {
  output.querySelector(".working")?.remove();
  output.querySelector(".job")?.removeAttribute("data-running");
  if (from) showRefusal(from, refusal);
  else output.querySelector(".moved-on")?.removeAttribute("hidden");
}

/**
 * @param {Element} output
 * @param {string} html From the server, which has escaped all that users typed.
 */
function draw(output, html) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
  const old = output.querySelector(".job");
  if (!fresh) return;
  if (old) morph(old, fresh);
  else output.replaceChildren(fresh);
}

/** @param {Element | null} output */
function stop(output) {
  const job = jobIn(output);
  if (job.running) fetchText(`${job.address}/stop`, { method: "POST" });
}

/**
 * Brings a result up to date, or has it say that it is not.
 * @param {Element} output
 */
async function keepUp(output) {
  await watching.get(output);
  // Whoever has begun to watch it meanwhile has later news.
  if (watching.has(output)) return;
  const job = jobIn(output);
  const form = output.closest('[data-job="at-once"]')?.querySelector("form");
  if (form) watch(output, ask(output, (latest.has(output) && job.asked) || lineOf(form)), form);
  else if (job.address) watch(output, look(output));
}

function keepAllUp() {
  document.querySelectorAll(":is(main, dialog[open]) [data-job-output]:not([data-job-brief])").forEach(keepUp);
}

// The server forgets its files when it stops, so one that has gone is made again.
on("click", "[data-job-download]", async (link, event) => {
  event.preventDefault();
  const output = outputOf(link);
  const address = () => output?.querySelector("[data-job-download]")?.getAttribute("href") ?? "";
  const isThere = async () => address() && (await fetch(address(), { method: "HEAD" }).catch(() => undefined))?.ok;
  if (!(await isThere())) await start(jobIn(output).asked ?? "", link);
  if (await isThere()) Object.assign(document.createElement("a"), { href: address(), download: "" }).click();
});

// Ahead of forms.js, which would send the line to the table.
document.addEventListener(
  "submit",
  (event) => {
    if (!(event.target instanceof HTMLFormElement && event.target.closest("[data-job]"))) return;
    event.preventDefault();
    event.stopPropagation();
    start(lineOf(event.target), event.target);
  },
  { capture: true },
);
on("click", "[data-job-line]", (button) => start(button.dataset.jobLine ?? "", button));
on("click", "[data-job-stop]", (button) => stop(button.closest("[data-job-output]")));

/** @param {Element} within */
function startUnasked(within) {
  const found = within.querySelector("[data-job-unasked]:not([data-dirty])");
  return found instanceof HTMLElement ? start(found.dataset.jobUnasked ?? "", found) : undefined;
}

let queueing = false;
/** One at a time, since each uses every core. */
async function startEachUnasked() {
  if (queueing) return;
  queueing = true;
  for (let job = startUnasked(byId("main")); job; job = startUnasked(byId("main"))) await job;
  queueing = false;
}

document.addEventListener("shown", () => startUnasked(byId("dialog")));
document.addEventListener("drawn", startEachUnasked);
document.addEventListener("drawn", keepAllUp);
startEachUnasked();
keepAllUp();

const AT_ONCE = '[data-job="at-once"] form';
on("change", `${AT_ONCE} :is(select, [type=checkbox], [type=radio])`, (input) => input.closest("form")?.requestSubmit());
on("click", `${AT_ONCE} [data-fill]`, (button) => button.closest("form")?.requestSubmit());
