// Sending a line, and showing what comes back. The same tap always has the same id, so it is recorded once.
import { closeDialog, showDialog } from "./dialog.js";
import { byId, withText } from "./dom.js";
import { draw, drawsAfter, refresh, showLost } from "./live.js";
import { clearRefusals, showRefusal } from "./refusals.js";

/** @typedef {{line: string, id: string, seen: string, asks: string, said: string[], force?: boolean}} Tap */

const RETRY_MS = 500;
const TAB = crypto.getRandomValues(new Uint32Array(3)).join("");
let busy = false;
/** @type {{tap: Tap, from: HTMLElement} | undefined} */
let open;

/**
 * @param {string} line
 * @param {HTMLElement} from
 */
export function send(line, from) {
  const seen = (from.closest("[data-seen]") ?? byId("top")).getAttribute("data-seen") ?? "";
  const everyDie = /** @type {HTMLInputElement} */ (byId("own-dice")).checked;
  const asks = everyDie ? "all" : (from.dataset.asks ?? "own");
  return post({ line, id: `${TAB} ${seen} ${line}`, seen, asks, said: [] }, from);
}

/**
 * @param {string} said
 * @param {HTMLElement} button
 */
export function answer(said, button) {
  return open && post({ ...open.tap, said: [...open.tap.said, said] }, open.from, button);
}

export function cancel() {
  open?.from.focus({ preventScroll: true });
  open = undefined;
  byId("question").replaceChildren();
}

/**
 * @param {string} line It stops where the file's name would come.
 * @param {File} file
 * @param {HTMLElement} from
 */
export async function upload(line, file, from) {
  const query = new URLSearchParams({ line, name: file.name, id: `${TAB} ${byId("top").dataset.seen}` });
  const [ok, reply] = await persist(`/upload?${query}`, await file.slice(0, 1_000_000).arrayBuffer());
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
  if (ok) return reply.question ? ask(reply.question, tap, from) : settle(reply, from);
  await refresh();
  // The GM has now been told, and may send the same form again.
  from.closest("form[data-seen]")?.setAttribute("data-seen", byId("top").dataset.seen ?? "");
  const forced = { ...tap, force: true, id: `${tap.id} --force` };
  showRefusal(pressed, reply, () => post(forced, from, pressed));
}

/**
 * Until there is an answer, however often the connection drops.
 * @param {string} address
 * @param {BodyInit} body
 * @returns {Promise<[boolean, any]>}
 */
async function persist(address, body) {
  for (;;) {
    try {
      const response = await fetch(address, { method: "POST", body });
      const reply = await response.json();
      showLost(false);
      return [response.ok, reply];
    } catch {
      showLost(true);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/**
 * @param {string} html
 * @param {Tap} tap
 * @param {HTMLElement} from
 */
function ask(html, tap, from) {
  open = { tap, from };
  clearRefusals();
  closeDialog();
  byId("question").innerHTML = html;
  /** @type {HTMLElement} */ (byId("question").querySelector(".primary")).focus({ preventScroll: true });
}

/**
 * @param {{look?: string, page?: string, told?: string, notes: string[]}} reply
 * @param {HTMLElement} from
 */
async function settle(reply, from) {
  clearRefusals();
  const onTheTable = document.getElementById("recent");
  const inSight = onTheTable && matchMedia("(min-width: 901px)").matches;
  const notes = [...(reply.told && !inSight ? [reply.told] : []), ...reply.notes];
  byId("notes").replaceChildren(...notes.map((note) => withText("p", note.replaceAll("`", ""))));
  document.dispatchEvent(new CustomEvent("sent", { detail: from }));
  if (reply.look) return showDialog(reply.look);
  closeDialog();
  if (onTheTable && location.search) history.replaceState(null, "", location.pathname);
  cancel();
  if (reply.page) return draw(reply.page);
  // Not waited for: the next tap is safe meanwhile, since it says what its page had seen.
  refresh();
}
