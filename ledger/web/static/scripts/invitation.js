// The Players dialog's buttons: each changes who can get in, and the answer is the dialog again.
import { openDialog } from "./dialog.js";
import { on } from "./dom.js";

on("click", "[data-post]", (button) => openDialog(button.dataset.post ?? "", button, "POST"));
