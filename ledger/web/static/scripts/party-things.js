// Dragging a thing to another character's sheet. A drop opens the same form as a tap, with the taker chosen.
import { openDialog } from "./dialog.js";
import { byId, on } from "./dom.js";

/** @type {HTMLElement | undefined} */
let dragged;

/**
 * Returns the id of the sheet's character, if they could take what is being dragged.
 * @param {Element} sheet
 */
function takerOf(sheet) {
  return dragged && !sheet.contains(dragged) ? sheet.querySelector("[data-taker]")?.getAttribute("data-taker") : undefined;
}

/** @param {Element | null} over */
function showTakers(over) {
  for (const sheet of document.querySelectorAll(".sheet")) {
    sheet.classList.toggle("may-take", !!takerOf(sheet));
    sheet.classList.toggle("over", sheet === over);
  }
}

on("dragstart", ".things button", (thing, event) => {
  dragged = thing;
  event.dataTransfer?.setData("application/x-affray-thing", thing.textContent ?? "");
  showTakers(null);
});

on("dragover", "body", (_, event) => {
  if (!dragged) return;
  const sheet = /** @type {Element} */ (event.target).closest(".sheet");
  if (sheet && takerOf(sheet)) event.preventDefault();
  showTakers(sheet);
});

function endDrag() {
  dragged = undefined;
  showTakers(null);
}

document.addEventListener("dragend", endDrag);

on("drop", ".sheet", async (sheet, event) => {
  const [thing, to] = [dragged, takerOf(sheet)];
  if (!thing || !to) return;
  event.preventDefault();
  endDrag();
  await openDialog(`${thing.dataset.open}&${new URLSearchParams({ to })}`, thing);
  const form = byId("dialog").querySelector("dialog[open] .thing-form");
  if (!(form instanceof HTMLFormElement)) return;
  // With only one to give, there is nothing left to ask.
  if (form.hasAttribute("data-complete")) return form.requestSubmit();
  const number = /** @type {HTMLInputElement} */ (byId("how-many"));
  number.focus();
  number.select();
});
