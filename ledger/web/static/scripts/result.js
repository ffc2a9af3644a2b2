// What the last tap did, and any advice that came with it. It has a place of its own, and covers nothing.
import { byId, on, withText } from "./dom.js";

/**
 * @param {string[]} notes
 * @param {string} told From the server, which has escaped all that users typed.
 */
export function showResult(notes, told = "") {
  const box = byId("notes");
  box.innerHTML = told.trim();
  notes.forEach(addNote);
  box.scrollTop = 0;
  markWhatTheFeedShows();
}

/** @param {string} note */
export function addNote(note) {
  byId("notes").append(Object.assign(withText("p", note.replaceAll("`", "")), { className: "note" }));
}

export function clearResult() {
  showResult([]);
}

function markWhatTheFeedShows() {
  const result = byId("notes").querySelector(".recorded");
  const latest = document.querySelector("#recent li");
  if (latest?.id === `action-${result?.getAttribute("data-action")}`) result?.classList.add("in-the-feed");
}

document.addEventListener("drawn", markWhatTheFeedShows);
on("click", "[data-dismiss]", clearResult);
