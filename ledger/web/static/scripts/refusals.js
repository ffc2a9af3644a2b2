// A refusal appears beside what caused it.
import { withText } from "./dom.js";

/** @typedef {{cause: string, hint?: string, forcible?: boolean}} Refusal */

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
  box.append(withText("b", refusal.cause), " ", (refusal.hint ?? "").replaceAll("`", ""));
  if (refusal.forcible && overrule) {
    box.append(Object.assign(withText("button", "Overrule"), { type: "button", onclick: overrule }));
  }
  const shown = from.isConnected && !from.closest("dialog:not([open])");
  const place = (shown && from.closest("[data-refusals]")) || document.querySelector("dialog[open] #dialog-body, #buttons, #command, main");
  const send = place?.querySelector(":scope > .send");
  (send ?? place)?.append(box);
  box.scrollIntoView({ block: "nearest" });
}
