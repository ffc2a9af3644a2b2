// The GM's pages: what a tap or a key does.
import "./command-line.js";
import "./invitation.js";
import "./jobs.js";
import "./notices.js";
import { openDialog } from "./dialog.js";
import { byId, on } from "./dom.js";
import { onFilledIn } from "./forms.js";
import { follow, refresh } from "./live.js";
import { askToFinish, closePad, goBack, halfEntered } from "./pad.js";
import { post } from "./proposals.js";
import { clearRefusals } from "./refusals.js";
import { clearResult, showResult } from "./result.js";
import { answer, send, sendEachTap } from "./send.js";
import { onTap } from "./taps.js";

/** With an action half entered, Undo is about that action, and never the one before. */
function undoTheAnswer() {
  const hadAnswers = halfEntered()?.tap.said.length;
  goBack();
  showResult([`${hadAnswers ? "That answer is taken back" : "That is cancelled"}. Nothing recorded was undone.`]);
}

/** @param {HTMLElement} button The one that drops an action which the GM began, and a phone is being asked about. */
async function dropSharedAction(button) {
  await post(button);
  showResult(["That is cancelled. Nothing recorded was undone."]);
}

onTap("[data-line]:not([data-repeats])", (button) => {
  const drop = [...document.querySelectorAll("[data-begun-here] [data-to$='/decline']")].at(-1);
  if (button.id === "undo" && halfEntered()) undoTheAnswer();
  else if (button.id === "undo" && drop instanceof HTMLElement) dropSharedAction(drop);
  else send(button.dataset.line ?? "", button);
});
onTap("button[data-to]", post);
onFilledIn(send);
on("click", "[data-repeats]", sendEachTap);
onTap("[data-say]", (button) => answer(button.dataset.say ?? "", button));
onTap("[data-form]", (button) => {
  if (halfEntered()) return askToFinish();
  const query = new URLSearchParams({ start: button.dataset.form ?? "", title: button.dataset.title ?? "" });
  openDialog(`/form?${query}`, button);
});
onTap("[data-go]", async (button) => {
  if (halfEntered()) return askToFinish();
  clearResult();
  history.replaceState(null, "", button.dataset.go);
  await refresh();
  // On a phone, the board makes room for the buttons, and the targets may be a long way off.
  document.querySelector(".side:has(.target)")?.scrollIntoView({ block: "nearest" });
  if (!document.querySelector(".target")) button.scrollIntoView({ block: "nearest" });
});
on("click", "[data-back]", goBack);
on("click", "[data-cancel]", closePad);
on("submit", "form[data-answer]", (form, event) => {
  event.preventDefault();
  answer(form.querySelector("input")?.value ?? "", form);
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const typing = event.target instanceof Element && event.target.matches("input, textarea, select");
  const faces = byId("question").querySelector("input");
  if (event.key === "Escape") {
    clearRefusals();
    clearResult();
    if (faces) closePad();
    else /** @type {HTMLElement | null} */ (document.querySelector("[data-escape]"))?.click();
  } else if (!typing && /^\S$/.test(event.key)) {
    // Just start typing: a number is for the open question, and anything else for the command line.
    (faces && /[0-9=]/.test(event.key) ? faces : byId("line")).focus();
  }
});

const ownDice = /** @type {HTMLInputElement} */ (byId("own-dice"));
ownDice.checked = localStorage.getItem("own-dice") === "true";
ownDice.addEventListener("change", () => localStorage.setItem("own-dice", String(ownDice.checked)));

follow();
