// A phone's seat: asking for one, choosing what to do, and sending it to the GM.
import { closeDialog, openDialog } from "./dialog.js";
import { byId, on } from "./dom.js";
import { onFilledIn, quoted } from "./forms.js";
import { connect } from "./live.js";
import { morph } from "./morph.js";
import { bodyOf, persist } from "./posting.js";
import { clearRefusals, showRefusal } from "./refusals.js";

/** What has been tapped so far of an attack, as the panel's query. */
let chosen = "";
let asked = 0;
let busy = false;

async function drawPanel() {
  const turn = ++asked;
  const response = await fetch(`/players/seat${chosen}`).catch(() => undefined);
  const text = response?.ok && (await response.text().catch(() => ""));
  if (!text || turn !== asked) return;
  const wasAsking = byId("seat").querySelector("[role=alert]")?.id;
  morph(byId("seat"), /** @type {Element} */ (new DOMParser().parseFromString(text, "text/html").getElementById("seat")));
  document.dispatchEvent(new Event("drawn"));
  const asking = byId("seat").querySelector(".asked[role=alert]");
  if (asking && asking.id !== wasAsking) {
    closeDialog();
    asking.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {string} address
 * @param {string} body
 * @param {HTMLElement} from
 */
async function post(address, body, from) {
  if (busy) return;
  busy = true;
  const [ok, reply] = await persist(address, body);
  if (ok) {
    chosen = "";
    clearRefusals();
    closeDialog();
  }
  await drawPanel();
  busy = false;
  if (!ok) showRefusal(from.isConnected ? from : byId("seat"), reply);
}

/**
 * @param {string} line
 * @param {HTMLElement} from
 */
function propose(line, from) {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("");
  return post("/players/seat/propose", JSON.stringify({ line, id, moment: byId("seat").dataset.moment }), from);
}

on("click", "[data-ask]", async (button) => {
  await post("/players/seat/ask", JSON.stringify({ character: button.dataset.ask }), button);
  // The stream was opened with no seat.
  connect();
});
on("click", "#seat [data-go]", (button) => {
  chosen = button.dataset.go ?? "";
  drawPanel();
});
on("click", "[data-line]", (button) => propose(button.dataset.line ?? "", button));
on("click", "[data-form]", (button) => openDialog(`/players/seat/form?${new URLSearchParams({ start: button.dataset.form ?? "" })}`, button));
on("click", "button[data-to]", (button) => post(button.dataset.to ?? "", bodyOf(button), button));
on("submit", "form[data-to]", (form, event) => {
  event.preventDefault();
  post(form.dataset.to ?? "", bodyOf(form), form);
});
on("submit", "form[data-dispute]", (form, event) => {
  event.preventDefault();
  const [by, text] = [byId("seat").dataset.name ?? "", form.querySelector("textarea")?.value.trim() ?? ""];
  propose(`dispute ${form.dataset.dispute} --by ${quoted(by)} -- ${quoted(text)}`, form);
});
onFilledIn(propose);
document.addEventListener("seat", drawPanel);
