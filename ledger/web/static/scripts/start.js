// The Start page: each form names a campaign to make or open.
import { on } from "./dom.js";
import { fetchText } from "./fetching.js";
import { showRefusal } from "./refusals.js";

on("submit", "form:not([action])", async (element, event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (element);
  const body = JSON.stringify(Object.fromEntries(new FormData(form, event.submitter)));
  // The page ignores taps meanwhile, since a double tap would make two campaigns.
  document.body.inert = true;
  const { refusal } = await fetchText("/start", { method: "POST", body });
  if (!refusal) return location.assign("/");
  document.body.inert = false;
  showRefusal(form, refusal);
});
