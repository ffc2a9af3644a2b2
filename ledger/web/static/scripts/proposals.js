// The GM's buttons for seats, and for what they propose.
import { openDialog } from "./dialog.js";
import { on } from "./dom.js";
import { draw, drawsAfter, refresh } from "./live.js";
import { bodyOf, persist } from "./posting.js";
import { showRefusal } from "./refusals.js";
import { showResult } from "./result.js";

/** @param {HTMLElement} from */
export async function post(from) {
  const table = document.getElementById("recent") && !location.search ? "?table" : "";
  const [ok, reply] = await drawsAfter(persist(from.dataset.to + table, bodyOf(from)));
  if (ok && reply.told) showResult(reply.notes, reply.told);
  if (ok && reply.page) return draw(reply.page);
  await refresh();
  if (!ok) showRefusal(from, reply);
  else if (from.dataset.thenOpen) openDialog(from.dataset.thenOpen, from);
}

on("submit", "form[data-to]", (form, event) => {
  event.preventDefault();
  post(form);
});
