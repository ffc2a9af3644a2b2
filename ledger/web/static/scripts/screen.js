// The GM's pages: what a tap or a key does.
import "./command-line.js";
import "./forms.js";
import "./invitation.js";
import "./jobs.js";
import "./notices.js";
import { openDialog } from "./dialog.js";
import { byId, on } from "./dom.js";
import { follow, refresh } from "./live.js";
import { clearRefusals } from "./refusals.js";
import { answer, cancel, send } from "./send.js";

const DOUBLE_TAP_MS = 300;
let last = { at: -DOUBLE_TAP_MS, x: 0, y: 0 };

/**
 * The page is drawn again between the two halves of a double tap, so the second would land on something new.
 * @param {string} selector
 * @param {(button: HTMLElement) => unknown} handle
 */
function onTap(selector, handle) {
  on("click", selector, (button, event) => {
    const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) < 24;
    const touched = event instanceof PointerEvent && event.pointerType === "touch";
    const again = event.detail > 1 || (touched && near && event.timeStamp - last.at < DOUBLE_TAP_MS);
    last = { at: event.timeStamp, x: event.clientX, y: event.clientY };
    if (!again) handle(button);
  });
}

onTap("[data-line]", (button) => send(button.dataset.line ?? "", button));
onTap("[data-say]", (button) => answer(button.dataset.say ?? "", button));
onTap("[data-form]", (button) => {
  const query = new URLSearchParams({ start: button.dataset.form ?? "", title: button.dataset.title ?? "" });
  openDialog(`/form?${query}`, button);
});
onTap("[data-go]", (button) => {
  cancel();
  history.replaceState(null, "", button.dataset.go);
  refresh();
});
on("click", "[data-cancel]", cancel);
on("click", "#notes", (notes) => getSelection()?.isCollapsed && notes.replaceChildren());
on("submit", "form[data-answer]", (form, event) => {
  event.preventDefault();
  answer(form.querySelector("input")?.value ?? "", form);
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const typing = event.target instanceof Element && event.target.matches("input, textarea, select");
  const faces = byId("question").querySelector("input");
  if (event.key === "Escape") {
    clearRefusals();
    byId("notes").replaceChildren();
    if (faces) cancel();
    else /** @type {HTMLElement | null} */ (document.querySelector("[data-escape]"))?.click();
  } else if (!typing && /^\S$/.test(event.key)) {
    // Just start typing: a number is for the open question, and anything else for the command line.
    (faces && /[0-9=]/.test(event.key) ? faces : byId("line")).focus();
  }
});

const ownDice = /** @type {HTMLInputElement} */ (byId("own-dice"));
ownDice.checked = localStorage.getItem("own-dice") === "true";
ownDice.addEventListener("change", () => localStorage.setItem("own-dice", String(ownDice.checked)));

follow();
