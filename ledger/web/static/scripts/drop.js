// Sends a file that is chosen, or dropped anywhere on the page. The server may first show how it would read it.
import { showDialog } from "./dialog.js";
import { on } from "./dom.js";
import { startOf } from "./posting.js";
import { upload } from "./send.js";

const input = /** @type {HTMLInputElement} */ (document.querySelector("input[data-upload]"));

/** @type {File | undefined} */
let shown;

/**
 * Returns false if the GM has something to read before any other file is sent.
 * @param {File} file
 */
async function offer(file) {
  const address = `${input.dataset.preview}?${new URLSearchParams({ name: file.name })}`;
  const request = { method: "POST", body: startOf(file) };
  const preview = input.dataset.preview ? await fetch(address, request).catch(() => undefined) : undefined;
  if (preview?.status === 200) {
    shown = file;
    showDialog(await preview.text());
    return false;
  }
  await upload(input.dataset.upload ?? "", file, input);
  return !document.querySelector(".drop .refusal");
}

on("change", "input[data-upload]", async () => {
  if (input.files?.[0]) await offer(input.files[0]);
  input.value = "";
});

on("click", "[data-add-file]", (button, event) => {
  if (shown && event.detail < 2) upload(input.dataset.upload ?? "", shown, button);
});

/** @param {boolean} over */
function showOver(over) {
  input.closest(".drop")?.classList.toggle("over", over);
}

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  showOver(true);
});

document.addEventListener("dragleave", (event) => event.relatedTarget || showOver(false));

document.addEventListener("drop", async (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  showOver(false);
  if (files.length) event.preventDefault();
  for (const file of files) {
    if (!(await offer(file))) return;
  }
});
