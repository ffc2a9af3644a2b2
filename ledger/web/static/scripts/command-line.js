// The command line: completion as the GM types, and each button's line shown as it is pointed at.
import { byId, on } from "./dom.js";
import { fetchText } from "./fetching.js";
import { send } from "./send.js";

const input = /** @type {HTMLInputElement} */ (byId("line"));
const usual = input.placeholder;
/** @type {string[]} */
let offered = [];

input.addEventListener("input", async () => {
  const line = input.value;
  const { text } = await fetchText(`/complete?${new URLSearchParams({ line })}`);
  if (line !== input.value) return;
  offered = text && line ? JSON.parse(text) : [];
  byId("completions").replaceChildren(...offered.map((each) => new Option("", each)));
});

input.addEventListener("keydown", (event) => {
  // With nothing to complete, Tab moves on as usual.
  if (event.key !== "Tab" || event.shiftKey || !/\S$/.test(input.value) || !offered[0]) return;
  event.preventDefault();
  input.value = `${offered[0]} `;
  input.dispatchEvent(new Event("input"));
});

on("submit", "#command", (form, event) => {
  event.preventDefault();
  if (input.value.trim()) send(input.value, form);
});

for (const type of /** @type {const} */ (["mouseover", "focusin"])) {
  on(type, "body *", (element) => {
    const button = element.closest("[data-line], [data-form]");
    input.placeholder = button?.getAttribute("data-line") ?? button?.getAttribute("data-form")?.concat(" …") ?? usual;
  });
}
