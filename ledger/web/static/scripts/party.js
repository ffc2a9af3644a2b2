// The Party page: editing a sheet where it stands, and printing.
import { closeDialog } from "./dialog.js";
import { byId, on } from "./dom.js";
import { fetchText } from "./fetching.js";
import { lineOf } from "./forms.js";
import { clearRefusals, showRefusal } from "./refusals.js";

/**
 * @param {Element} within Any part of the sheet.
 * @param {string} field The one to start in, as `set` names it, or "" for none.
 */
async function startEditing(within, field) {
  const sheet = within.closest(".sheet");
  const [button, editor] = [sheet?.querySelector("[data-edit]"), sheet?.querySelector(".editor")];
  if (!(button instanceof HTMLElement && editor instanceof HTMLElement)) return;
  const { text, refusal } = await fetchText(button.dataset.edit ?? "");
  if (refusal) return showRefusal(button, refusal);
  // A double tap asks twice.
  if (editor.firstChild) return;
  clearRefusals();
  editor.innerHTML = text;
  // A redraw leaves it alone.
  editor.dataset.dirty = "";
  const box = editor.querySelector(`[data-prefix="${field}="] input`);
  if (!(box instanceof HTMLInputElement)) return editor.focus();
  box.closest("details")?.setAttribute("open", "");
  box.focus();
  box.select();
}

/** @param {Element} within */
function stopEditing(within) {
  const editor = within.closest(".editor");
  if (!editor) return;
  editor.replaceChildren();
  editor.removeAttribute("data-dirty");
  /** @type {HTMLElement | null | undefined} */ (editor.closest(".sheet")?.querySelector("[data-edit]"))?.focus();
}

on("click", "[data-edit]", (button) => startEditing(button, ""));
on("click", ":is(.chief, .abilities) > [data-figure]", (figure) => startEditing(figure, figure.dataset.figure ?? ""));
on("click", "[data-stop-editing]", stopEditing);
on("keydown", ".editor", (editor, event) => event.key === "Escape" && stopEditing(editor));
document.addEventListener("sent", (event) => stopEditing(/** @type {CustomEvent<HTMLElement>} */ (event).detail));

// A form that was left as it was has no line to send. This is heard before the handler that would send it.
document.addEventListener(
  "submit",
  (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!form.matches(".sheet-form") || lineOf(form) !== form.dataset.start) return;
    event.preventDefault();
    event.stopPropagation();
    stopEditing(form);
    closeDialog();
  },
  { capture: true },
);

/** @param {string} id The only sheet to print, or "" for all. */
function printOnly(id) {
  for (const each of byId("paper").children) each.classList.toggle("unprinted", id !== "" && each.id !== id);
}

on("click", "[data-print]", (button) => {
  printOnly(button.dataset.print ?? "");
  print();
});
addEventListener("afterprint", () => printOnly(""));
