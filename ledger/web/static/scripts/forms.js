// From a form's fields to a line. Each field says what goes before its value, and the server says the rest.
import { on } from "./dom.js";
import { isCovered } from "./people.js";
import { showRefusal } from "./refusals.js";

/** @param {string} word */
export function quoted(word) {
  // The same as `quoted` in ledger/text/quoting.py.
  return /[\s"“”„]/.test(word) ? `"${word.replace(/["“”„]/g, "$&$&")}"` : word;
}

/** @param {HTMLElement} form */
export function lineOf(form) {
  /** @type {string[]} */
  const words = [];
  /** @type {string[]} */
  const options = [];
  for (const field of form.querySelectorAll("[data-prefix]")) {
    const prefix = field.getAttribute("data-prefix") ?? "";
    const inputs = /** @type {HTMLInputElement[]} */ ([...field.querySelectorAll("input, textarea, select")]);
    const given = inputs.filter((input) => (input.checked && !isCovered(input)) || !["checkbox", "radio"].includes(input.type));
    const isSwitch = field.classList.contains("switch");
    const value = isSwitch ? (given.length ? "yes" : "") : given.map((input) => input.value.trim()).join(",");
    if (prefix.endsWith("=")) {
      if (value !== field.getAttribute("data-was")) words.push(quoted(prefix + (value || (isSwitch ? "no" : "none"))));
    } else if (value && prefix) {
      options.push(prefix, ...(isSwitch ? [] : [quoted(value)]));
    } else if (value) {
      words.push(quoted(value));
    }
  }
  const dashed = words.some((word) => /^"?[-–—]/.test(word));
  return [form.dataset.start, ...(dashed ? [...options, "--", ...words] : [...words, ...options])].join(" ");
}

/** @param {HTMLElement} form */
function changed(form) {
  // A redraw leaves such a form alone.
  form.dataset.dirty = "";
  for (const output of form.querySelectorAll("output")) output.value = lineOf(form);
}

on("input", "form[data-start]", changed);

on("input", ".field input:has(+ .suggestions)", (input) => {
  for (const button of input.nextElementSibling?.children ?? []) button.ariaPressed = null;
});

on("input", "input[data-sifts]", (input) => {
  const typed = /** @type {HTMLInputElement} */ (input).value.toLowerCase().split(/\s+/);
  for (const button of input.parentElement?.querySelectorAll("button") ?? []) {
    button.hidden = !typed.every((word) => button.textContent?.toLowerCase().includes(word));
  }
});

on("click", "[data-fill]", (button) => {
  const [input, form] = [button.closest(".field")?.querySelector("input"), button.closest("form")];
  if (!input || !form) return;
  input.value = button.dataset.fill ?? "";
  for (const each of button.parentElement?.children ?? []) each.ariaPressed = each === button ? "true" : null;
  changed(form);
});

/** @param {(line: string, form: HTMLElement) => unknown} send What the page does with a form's line. */
export function onFilledIn(send) {
  on("submit", "form[data-start]", (form, event) => {
    event.preventDefault();
    const unanswered = form.querySelector("[data-needed]:not(:has(:checked)) legend");
    if (unanswered) showRefusal(form, { cause: `Nothing is picked under “${unanswered.firstChild?.textContent?.trim()}”.` });
    else send(lineOf(form), form);
  });
}

document.addEventListener("sent", (event) => {
  const from = /** @type {CustomEvent<HTMLElement>} */ (event).detail;
  if (!(from instanceof HTMLFormElement)) return;
  delete from.dataset.dirty;
  from.reset();
});
