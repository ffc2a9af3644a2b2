// A phone's seat: asking for one, choosing what to do, and sending it to the GM.
import { closeDialog, openDialog } from "./dialog.js";
import { byId, on, parsed } from "./dom.js";
import { fetchText } from "./fetching.js";
import { onFilledIn, quoted } from "./forms.js";
import { connect } from "./live.js";
import { morph } from "./morph.js";
import { bodyOf, persist, randomId } from "./posting.js";
import { clearRefusals, showRefusal } from "./refusals.js";
import { onTap } from "./taps.js";

/** What has been tapped so far of an attack, as the panel's query. */
let chosen = sessionStorage.getItem("chosen") ?? "";
let asked = 0;
let busy = false;

/** @param {string} query */
function choose(query) {
  chosen = query;
  sessionStorage.setItem("chosen", query);
  // Until the panel is drawn again, its buttons hold the lines of the choice before.
  byId("seat").dataset.stale = "";
}

/** The panel of a phone with no seat says so, but only to one that had a seat or had asked for it. */
function noticeALostSeat() {
  if (byId("seat").dataset.character) localStorage.setItem("seated", "yes");
  byId("seat").hidden = !localStorage.getItem("seated");
}

async function drawPanel() {
  const turn = ++asked;
  const { text } = await fetchText(`/players/seat${chosen}`);
  if (!text || turn !== asked) return;
  const wasAsking = byId("seat").querySelector(".asked")?.id;
  morph(byId("seat"), /** @type {Element} */ (parsed(text).getElementById("seat")));
  noticeALostSeat();
  document.dispatchEvent(new Event("drawn"));
  const asking = byId("seat").querySelector(".asked");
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
  clearRefusals();
  from.classList.add("sending");
  const [ok, reply] = await persist(address, body);
  from.classList.remove("sending");
  if (ok) {
    choose("");
    closeDialog();
  } else {
    // Not in the panel, which is drawn again whenever anyone acts.
    showRefusal(from.closest("dialog[open]") ? from : byId("refused"), reply);
  }
  await drawPanel();
  busy = false;
}

/**
 * @param {string} line
 * @param {HTMLElement} from
 */
function propose(line, from) {
  const id = randomId();
  return post("/players/seat/propose", JSON.stringify({ line, id, moment: byId("seat").dataset.moment }), from);
}

onTap("[data-ask]", async (button) => {
  await post("/players/seat/ask", JSON.stringify({ character: button.dataset.ask }), button);
  // The stream was opened with no seat.
  connect();
});
onTap("#seat [data-go]", (button) => {
  clearRefusals();
  document.querySelector("#modifier")?.closest("form")?.reset();
  choose(button.dataset.go ?? "");
  drawPanel();
});
on("input", "#modifier", (input) => {
  const { value, validity } = /** @type {HTMLInputElement} */ (input);
  if (validity.badInput) return;
  if (!validity.valid) return showRefusal(byId("refused"), { cause: "A modifier is a whole number from −99 to 99." });
  const query = new URLSearchParams(chosen);
  query.set("mod", `${Number(value) < 0 ? "" : "+"}${Number(value)}`);
  clearRefusals();
  choose(`?${query}`);
  drawPanel();
});
on("submit", "form:has(#modifier)", (_, event) => event.preventDefault());
on("click", "#refused", clearRefusals);
on("click", "#unseated button", () => {
  localStorage.removeItem("seated");
  noticeALostSeat();
});
onTap("[data-line]", (button) => propose(button.dataset.line ?? "", button));
onTap("[data-form]", (button) => openDialog(`/players/seat/form?${new URLSearchParams({ start: button.dataset.form ?? "" })}`, button));
onTap("button[data-to]", (button) => post(button.dataset.to ?? "", bodyOf(button), button));
on("submit", "form[data-to]", (form, event) => {
  event.preventDefault();
  post(form.dataset.to ?? "", bodyOf(form), form);
});
on("submit", "form[data-dispute]", (form, event) => {
  event.preventDefault();
  const [by, text] = [byId("seat").dataset.name ?? "", form.querySelector("textarea")?.value.trim() ?? ""];
  // Two dashes would begin an option.
  propose(`dispute ${form.dataset.dispute} --by ${quoted(by)} ${quoted(text.replace(/^--+/, "—"))}`, form);
});
onFilledIn(propose);
document.addEventListener("seat", drawPanel);
