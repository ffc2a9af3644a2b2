// The buttons on a notice about the campaign's file.
import { on } from "./dom.js";
import { refresh, showLost } from "./live.js";
import { showRefusal } from "./refusals.js";
import { showResult } from "./result.js";

let busy = false;

on("click", "[data-notice]", async (button) => {
  if (busy) return;
  busy = true;
  try {
    const body = JSON.stringify({ copy: button.dataset.otherCopy });
    const response = await fetch(`/notices/${button.dataset.notice}`, { method: "POST", body });
    const reply = await response.json();
    await refresh();
    if (response.ok) showResult(reply.notes);
    else showRefusal(button, reply);
  } catch {
    showLost(true);
  } finally {
    busy = false;
  }
});
