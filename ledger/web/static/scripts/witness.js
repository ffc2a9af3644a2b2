// The phone as a witness: it keeps the receipts that it is shown, and says if the log stops holding them.
import { byId, on, withText } from "./dom.js";

/**
 * @typedef {{receipt: string, at: number}} Sighting
 * @typedef {{lost: Sighting, held?: Sighting, dismissed?: boolean}} Loss
 * @typedef {{name: string, seen: Sighting[], losses: Loss[]}} Campaign `seen` is in the order of the actions.
 * @typedef {{campaigns: Record<string, Campaign>, watching?: string, left?: string}} Kept Each by its first receipt.
 */

const MOST_RECEIPTS = 500;
const MOST_LOSSES = 20;
const RETRY_MS = 3000;
let checking = Promise.resolve();
let retry = 0;

/** @returns {Kept} */
function load() {
  try {
    return { campaigns: {}, ...JSON.parse(localStorage.getItem("receipts") ?? "{}") };
  } catch {
    return { campaigns: {} };
  }
}

/** @param {(kept: Kept) => void} change */
function update(change) {
  const kept = load();
  change(kept);
  localStorage.setItem("receipts", JSON.stringify(kept));
  show();
}

/** @param {string} receipt */
function actionOf(receipt) {
  return Number.parseInt(receipt.slice(1), 10);
}

/**
 * Throws if there is no answer, which is no evidence either way.
 * @param {string} receipt
 * @returns {Promise<boolean>}
 */
async function holds(receipt) {
  const response = await fetch(`/players/receipt?text=${receipt}`, { signal: AbortSignal.timeout(10_000) });
  if (!response.ok) throw new Error("The receipt could not be checked.");
  return (await response.json()).holds;
}

/**
 * Counts the receipts that still hold. Each covers all before it, so the newest is tried first, and then by halves.
 * @param {Sighting[]} seen
 */
async function countHeld(seen) {
  let [least, most] = [0, seen.length];
  for (let count = most; least < most; count = Math.ceil((least + most) / 2)) {
    const tried = /** @type {Sighting} */ (seen[count - 1]);
    if (await holds(tried.receipt)) least = count;
    else most = count - 1;
  }
  return least;
}

/** Checks what was kept of the page's campaign, and only then keeps the page's receipt. */
async function check() {
  const { campaign: name, first, latest } = document.getElementById("receipts")?.dataset ?? {};
  if (name === undefined || !first || !latest) return;
  const sighting = { receipt: latest, at: Date.now() };
  const seen = load().campaigns[first]?.seen ?? [];
  const held = await countHeld(seen);
  const lost = seen.slice(held);
  const newestLost = lost.at(-1);
  // Another campaign may have been opened since the page was drawn.
  if (newestLost && !(await holds(first))) return;
  update((kept) => {
    const campaign = kept.campaigns[first] ?? { name, seen: [], losses: [] };
    const sound = campaign.seen.filter((each) => !lost.some((gone) => gone.receipt === each.receipt));
    // Another tab may have noted the same loss already.
    if (newestLost && sound.length < campaign.seen.length) {
      campaign.losses = [...campaign.losses, { lost: newestLost, held: seen[held - 1] }].slice(-MOST_LOSSES);
    }
    const isNew = sound.every((each) => actionOf(each.receipt) < actionOf(latest));
    campaign.seen = (isNew ? [...sound, sighting] : sound).slice(-MOST_RECEIPTS);
    kept.campaigns[first] = campaign;
    if (kept.watching !== first) [kept.left, kept.watching] = [kept.watching, first];
  });
}

function checkInTurn() {
  clearTimeout(retry);
  checking = checking.then(check).catch(() => {
    clearTimeout(retry);
    retry = window.setTimeout(checkInTurn, RETRY_MS);
  });
}

/** @param {Sighting} sighting */
function inWords({ receipt, at }) {
  const when = new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return `action #${actionOf(receipt)}, on ${when}`;
}

/** @param {Loss} loss */
function lossInWords({ lost, held }) {
  const rest = held ? `The log is unchanged at least as far as action #${actionOf(held.receipt)}.` : "None of its receipts holds.";
  return `This phone saw as far as ${inWords(lost)}. ${rest} The receipt that failed: ${lost.receipt}`;
}

/**
 * @param {string} title
 * @param {string[]} texts
 */
function section(title, texts) {
  const made = document.createElement("section");
  made.append(withText("strong", title), ...texts.map((text) => withText("p", text)));
  return made;
}

/**
 * @param {HTMLElement} notice
 * @param {(kept: Kept) => void} dismiss
 */
function dismissable(notice, dismiss) {
  notice.appendChild(withText("button", "Dismiss")).addEventListener("click", () => update(dismiss));
  return notice;
}

/** @param {Kept} kept */
function* notices({ campaigns, watching, left }) {
  for (const [first, { name, losses }] of Object.entries(campaigns)) {
    for (const loss of losses.filter((each) => !each.dismissed)) {
      const title = `The log of ${name} no longer holds what this phone saw.`;
      const notice = section(title, [lossInWords(loss), "An undo does not do this, but going back to a backup does. Ask the GM."]);
      notice.className = "loss";
      yield dismissable(notice, (kept) => {
        for (const each of kept.campaigns[first]?.losses ?? []) each.dismissed ||= each.lost.receipt === loss.lost.receipt;
      });
    }
  }
  if (!watching || !left) return;
  const [now, before] = [campaigns[watching]?.name, campaigns[left]?.name];
  const which = now === before ? `It is also called ${now}, but its log is not the same one.` : `This is ${now}, and the last was ${before}.`;
  yield dismissable(section("The GM has opened another campaign.", [`${which} This phone keeps the receipts of both.`]), (kept) => {
    kept.left = undefined;
  });
}

function show() {
  const [fresh, shown] = [[...notices(load())], byId("testimony")];
  // An alert that is drawn again is read out again.
  if (fresh.map((each) => each.textContent).join("") !== shown.textContent) shown.replaceChildren(...fresh);
}

on("click", "#receipts", () => {
  const { campaigns, watching } = load();
  const sections = Object.entries(campaigns).map(([first, { name, seen, losses }]) =>
    section(first === watching ? `${name} (open now)` : name, [
      ...seen.slice(-1).map((newest) => `Seen as far as ${inWords(newest)}: ${newest.receipt}`),
      ...losses.map((loss) => `Lost from the log. ${lossInWords(loss)}`),
    ]),
  );
  byId("kept-list").replaceChildren(...sections);
  /** @type {HTMLDialogElement} */ (byId("kept")).showModal();
});

// The stream draws the page whenever it connects, as well as after each change.
document.addEventListener("drawn", checkInTurn);
show();
checkInTurn();
