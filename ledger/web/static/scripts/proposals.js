// The GM's buttons for seats, and for what they propose.
import { openDialog } from "./dialog.js";
import { byId, on } from "./dom.js";
import { draw, drawsAfter, refresh } from "./live.js";
import { bodyOf, persist } from "./posting.js";
import { clearRefusals, showRefusal } from "./refusals.js";
import { showResult } from "./result.js";

const SETTLE_MS = 500;
/** @type {Map<Element, string>} */
let places = new Map();

function placesOfTheButtons() {
  const buttons = [...document.querySelectorAll("#proposals button")];
  return new Map(buttons.map((button) => [button, JSON.stringify(button.getBoundingClientRect())]));
}

/** Phones change the list at any moment. A finger already on its way was not meant for a button that has just arrived. */
function holdWhatMoved() {
  for (const [button, place] of placesOfTheButtons()) {
    // An animation outlasts a redraw, which an attribute would not.
    if (places.get(button) !== place) button.animate({ pointerEvents: ["none", "none"] }, SETTLE_MS);
  }
}

document.addEventListener("drawing", () => {
  places = placesOfTheButtons();
});
document.addEventListener("drawn", holdWhatMoved);

/** @param {HTMLElement} from */
export async function post(from) {
  clearRefusals();
  const table = document.getElementById("recent") && !location.search ? "?table" : "";
  const [ok, reply] = await drawsAfter(persist(from.dataset.to + table, bodyOf(from)));
  if (ok && reply.told) showResult(reply.notes, reply.told);
  if (ok && reply.page) return draw(reply.page);
  await refresh();
  if (ok && from.dataset.thenOpen) openDialog(from.dataset.thenOpen, from);
  // Not in the list itself, where the next thing that a phone sent would wipe it.
  if (!ok) showRefusal(from.closest("dialog") ? from : byId("refused"), reply);
}

on("submit", "form[data-to]", (form, event) => {
  event.preventDefault();
  post(form);
});
