// Sending a line, and showing what comes back. The same tap always has the same id, so it is recorded once.
import { closeDialog, showDialog } from "./dialog.js";
import { byId } from "./dom.js";
import { draw, drawsAfter, refresh } from "./live.js";
import { ask, askToFinish, closePad, halfEntered } from "./pad.js";
import { persist, randomId, startOf } from "./posting.js";
import { clearRefusals, showRefusal } from "./refusals.js";
import { addNote, clearResult, showResult } from "./result.js";

/** @typedef {import("./pad.js").Tap} Tap */

const TAB = randomId();
let busy = false;
/** The taps on a repeating button that are still to be sent. */
let repeats = 0;

/**
 * @param {string} line
 * @param {HTMLElement} from
 */
export function send(line, from) {
  const open = halfEntered();
  // Until a die is given, tapping another target just changes the target.
  const aimsAgain = open && !open.tap.said.length && "aim" in from.dataset && "aim" in open.from.dataset;
  if (open && !aimsAgain) {
    closeDialog();
    return askToFinish();
  }
  const seen = (from.closest("[data-seen]") ?? byId("top")).getAttribute("data-seen") ?? "";
  const everyDie = /** @type {HTMLInputElement} */ (byId("own-dice")).checked;
  const asks = everyDie ? "all" : (from.dataset.asks ?? "blows");
  return post({ line, id: `${TAB} ${seen} ${line}`, seen, asks, said: [] }, from);
}

/**
 * Send a button's line once for each tap, however quickly they come, for as long as the page still offers it.
 * @param {HTMLElement} button
 */
export async function sendEachTap(button) {
  if (repeats++) return;
  const line = button.dataset.line ?? "";
  do await send(line, button);
  while (--repeats && button.isConnected && !halfEntered() && !document.querySelector(".refusal"));
  if (repeats) addNote(`Something came up, so ${repeats} more of those taps did nothing.`);
  repeats = 0;
}

/**
 * @param {string} said
 * @param {HTMLElement} button
 */
export function answer(said, button) {
  const open = halfEntered();
  return open && post({ ...open.tap, said: [...open.tap.said, said] }, open.from, button);
}

/**
 * @param {string} line It stops where the file's name would come.
 * @param {File} file
 * @param {HTMLElement} from
 */
export async function upload(line, file, from) {
  const query = new URLSearchParams({ line, name: file.name, id: `${TAB} ${byId("top").dataset.seen}` });
  const [ok, reply] = await persist(`/upload?${query}`, await startOf(file).arrayBuffer());
  if (ok) await settle(reply, from);
  else showRefusal(from, reply);
}

/**
 * @param {Tap} tap
 * @param {HTMLElement} from
 * @param {HTMLElement} pressed
 */
async function post(tap, from, pressed = from) {
  if (busy) return;
  busy = true;
  await drawsAfter(deliver(tap, from, pressed)).finally(() => {
    busy = false;
  });
}

/**
 * @param {Tap} tap
 * @param {HTMLElement} from
 * @param {HTMLElement} pressed
 */
async function deliver(tap, from, pressed) {
  const [ok, reply] = await persist(document.getElementById("recent") ? "/do?table" : "/do", JSON.stringify(tap));
  if (ok && reply.question) {
    clearResult();
    return ask(reply.question, tap, from);
  }
  if (ok) return settle(reply, from);
  await refresh();
  // The GM has now been told, and may send the same form again.
  from.closest("form[data-seen]")?.setAttribute("data-seen", byId("top").dataset.seen ?? "");
  const forced = { ...tap, force: true, id: `${tap.id} --force` };
  showRefusal(pressed, reply, () => post(forced, from, pressed));
}

/**
 * @param {{look?: string, page?: string, told?: string, notes: string[]}} reply
 * @param {HTMLElement} from
 */
async function settle(reply, from) {
  clearRefusals();
  showResult(reply.notes, reply.told);
  document.dispatchEvent(new CustomEvent("sent", { detail: from }));
  if (reply.look) return showDialog(reply.look);
  closeDialog();
  const feed = document.getElementById("recent");
  if (feed && location.search) history.replaceState(null, "", location.pathname);
  feed?.scrollTo(0, 0);
  closePad();
  if (reply.page) return draw(reply.page);
  // Not waited for: the next tap is safe meanwhile, since it says what its page had seen.
  refresh();
}
