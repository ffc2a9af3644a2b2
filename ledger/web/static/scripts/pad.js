// The dice pad, and the half-entered action that it belongs to. That is kept until it is finished or cancelled.
import { closeDialog } from "./dialog.js";
import { byId } from "./dom.js";
import { clearRefusals, showRefusal } from "./refusals.js";

/** @typedef {{line: string, id: string, seen: string, asks: string, said: string[], force?: boolean}} Tap */
/** @typedef {{tap: Tap, html: string}} Question */

/** @type {Question[]} The questions of the action so far, the open one last. They outlive a reload or a change of page. */
let asked = JSON.parse(sessionStorage.getItem("asked") ?? "[]");
/** @type {HTMLElement} */
let begunAt = byId("question");

/** Return the tap that the open question is about, and what began it. */
export function halfEntered() {
  const open = asked.at(-1);
  return open && { tap: open.tap, from: begunAt };
}

/**
 * @param {string} html
 * @param {Tap} tap
 * @param {HTMLElement} from
 */
export function ask(html, tap, from) {
  begunAt = from;
  closeDialog();
  show([...asked.slice(0, tap.said.length), { tap, html }]);
}

/** Take back the last answer. With none, the action is given up. */
export function goBack() {
  if (asked.length > 1) show(asked.slice(0, -1));
  else closePad();
}

export function closePad() {
  if (!asked.length) return;
  show([]);
  begunAt.focus({ preventScroll: true });
}

export function askToFinish() {
  const pad = /** @type {HTMLElement} */ (byId("question").firstElementChild);
  showRefusal(pad, { cause: "This is not recorded yet.", hint: "Finish it first, or tap Cancel." });
}

/** @param {Question[]} questions */
function show(questions) {
  asked = questions;
  sessionStorage.setItem("asked", JSON.stringify(asked));
  clearRefusals();
  byId("question").innerHTML = asked.at(-1)?.html.trim() ?? "";
  /** @type {HTMLElement | null} */ (byId("question").querySelector(".primary"))?.focus({ preventScroll: true });
}

show(asked);
