// A refusal appears beside what caused it.
import { withText } from "./dom.js";

/** @typedef {{cause: string, hint?: string, forcible?: boolean, plain?: {cause: string, hint: string}}} Refusal */

export function clearRefusals() {
  for (const each of document.querySelectorAll(".refusal")) each.remove();
}

/**
 * @param {HTMLElement} from
 * @param {Refusal} refusal
 * @param {() => unknown} [overrule]
 */
export function showRefusal(from, refusal, overrule) {
  clearRefusals();
  const box = Object.assign(document.createElement("p"), { className: "refusal", role: "alert" });
  // Whoever typed the line is answered in the language that they typed.
  const { cause, hint } = (!from.closest("#command") && refusal.plain) || refusal;
  box.append(withText("b", cause.replaceAll("`", "")), " ", (hint ?? "").replaceAll("`", ""));
  if (refusal.forcible && overrule) {
    box.append(Object.assign(withText("button", "Overrule"), { type: "button", onclick: overrule }));
  }
  const shown = from.isConnected && !from.closest("dialog:not([open])");
  const place = (shown && from.closest("[data-refusals]")) || document.querySelector("dialog[open] #dialog-body, #buttons, #command, main");
  const send = place?.querySelector(":scope > .send");
  (send ?? place)?.append(box);
  box.scrollIntoView({ block: "nearest" });
}
