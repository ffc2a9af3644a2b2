// The Prep page: searching as the GM types, and seeing how a paste is read before it goes in the book.
import { showDialog } from "./dialog.js";
import { byId, on } from "./dom.js";
import { fetchText, queryOfForm } from "./fetching.js";
import { refresh } from "./live.js";
import { clearRefusals, showRefusal } from "./refusals.js";
import { upload } from "./send.js";

const paste = /** @type {HTMLFormElement} */ (byId("paste"));
const box = /** @type {HTMLTextAreaElement} */ (paste.querySelector("textarea"));

on("input", "#search", async (form) => {
  history.replaceState(null, "", `?${queryOfForm(form)}`);
  await refresh();
  byId("found").scrollTop = 0;
});

on("submit", "#search", async (_, event) => {
  event.preventDefault();
  await refresh();
  byId("found").querySelector("button")?.click();
});

on("submit", "#paste", async (_, event) => {
  event.preventDefault();
  clearRefusals();
  const { text, refusal } = await fetchText("/prep/pasted", { method: "POST", body: box.value });
  if (refusal) showRefusal(paste, refusal);
  else showDialog(text);
});

// It is sent as from the form, which is then emptied like any other.
on("click", "[data-add-pasted]", (button, event) => {
  if (event.detail < 2) upload(button.dataset.addPasted ?? "", new File([box.value], "pasted.txt"), paste);
});
