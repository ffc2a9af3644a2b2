// The one dialog: a form, a look, or why a ruling went as it did.
import { byId, on } from "./dom.js";
import { fetchText, queryOfForm } from "./fetching.js";
import { showRefusal } from "./refusals.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

/** @param {string} html From the server, which has escaped all that users typed. */
export function showDialog(html) {
  const body = byId("dialog-body");
  body.innerHTML = html;
  if (!dialog.open) dialog.showModal();
  body.scrollTop = 0;
  const first = body.querySelector("input[required], textarea[required]");
  (first instanceof HTMLElement && matchMedia("(pointer: fine)").matches ? first : body).focus();
  document.dispatchEvent(new Event("shown"));
}

export function closeDialog() {
  dialog.close();
}

/**
 * @param {string} address
 * @param {HTMLElement} from
 */
export async function openDialog(address, from, method = "GET") {
  const { text, refusal } = await fetchText(address, { method });
  if (refusal) showRefusal(from, refusal);
  else showDialog(text);
}

on("click", "[data-open]", (button) => openDialog(button.dataset.open ?? "", button));
on("click", "[data-close]", closeDialog);
on("mousedown", "dialog", (element, event) => event.target === element && !element.querySelector("[data-dirty]") && closeDialog());
on("submit", "form[data-opens]", (form, event) => {
  event.preventDefault();
  openDialog(`${form.getAttribute("action")}?${queryOfForm(form, event.submitter)}`, form);
});
