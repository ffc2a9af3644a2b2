// Picking people in a form. A side or a kind is ticked exactly when all its members are.
import { on } from "./dom.js";

/**
 * @param {Element | null | undefined} within
 * @param {string} selector
 */
function boxes(within, selector) {
  return /** @type {HTMLInputElement[]} */ ([...(within?.querySelectorAll(selector) ?? [])]);
}

/**
 * Whether a group that is ticked stands for this box in the line.
 * @param {HTMLInputElement} box
 */
export function isCovered(box) {
  const own = box.closest(".whole") ? box.closest(".group")?.parentElement : box;
  return Boolean(own?.closest(".group:has(> .whole :checked)"));
}

on("input", ".field:has(.group, [data-instead]) [type=checkbox]", (element) => {
  const [box, field] = [/** @type {HTMLInputElement} */ (element), element.closest(".field")];
  const ruledOut = box.matches("[data-instead]") ? "input" : "[data-instead]";
  for (const other of boxes(field, ruledOut)) if (other !== box) other.checked = false;
  if (box.closest(".whole")) for (const member of boxes(box.closest(".group"), "input")) member.checked = box.checked;
  for (const whole of boxes(field, ".whole input")) {
    whole.checked = boxes(whole.closest(".group"), "label:not(.whole) input").every((member) => member.checked);
  }
});
