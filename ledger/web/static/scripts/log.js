// The Log page's filter by kind, and its slider: the table as it stood after any action.
import { byId, on } from "./dom.js";
import { fetchText, NO_ANSWER } from "./fetching.js";
import { showRefusal } from "./refusals.js";

const slider = /** @type {HTMLInputElement} */ (byId("at"));
let fetching = false;
let outdated = false;

/** One request at a time, however fast the slider is dragged. */
async function show() {
  byId("at-number").textContent = `#${slider.value}`;
  mark();
  outdated = true;
  if (fetching) return;
  fetching = true;
  while (outdated) {
    outdated = false;
    const { text, refusal } = await fetchText(`/log/at/${slider.value}`);
    if (!refusal) byId("moment").innerHTML = text;
    else if (refusal !== NO_ANSWER) showRefusal(slider, refusal);
  }
  fetching = false;
}

function mark() {
  for (const button of document.querySelectorAll("[data-at]")) {
    button.ariaCurrent = button.getAttribute("data-at") === slider.value ? "true" : null;
  }
}

/** @param {number} action */
function goTo(action) {
  slider.value = String(action);
  show();
}

on("change", "#filters select", (list) => list.closest("form")?.requestSubmit());
slider.addEventListener("input", show);
on("click", "[data-step]", (button) => goTo(slider.valueAsNumber + Number(button.dataset.step)));
on("click", "[data-at]", (button) => {
  goTo(Number(button.dataset.at));
  byId("rewind").scrollIntoView({ block: "nearest" });
});
document.addEventListener("drawn", () => {
  const wasAtTheEnd = slider.value === slider.max;
  slider.max = byId("entries").dataset.last ?? slider.max;
  goTo(Number(wasAtTheEnd ? slider.max : slider.value));
});
show();
