// Keeping the page up with the campaign.
import { byId, parsed } from "./dom.js";
import { morph } from "./morph.js";

const RETRY_MS = 1000;
const CHECK_MS = 10_000;
/** @type {EventSource | undefined} */
let stream;
let asked = 0;
let drawn = 0;
/** @type {Set<Promise<unknown>>} */
const underWay = new Set();

/**
 * Marks work that ends by drawing the page. The stream waits for it, so that one change is not drawn twice.
 * @template T
 * @param {Promise<T>} work
 */
export function drawsAfter(work) {
  underWay.add(work);
  return work.finally(() => underWay.delete(work));
}

export function refresh() {
  return drawsAfter(fetchAndDraw(++asked));
}

/** @param {number} turn */
async function fetchAndDraw(turn) {
  const response = await fetch(location.href).catch(() => undefined);
  const text = await response?.text().catch(() => "");
  if (!response || !text || turn < drawn) return;
  if (!response.ok || response.redirected) return location.reload();
  draw(text, turn);
}

/**
 * Draws whatever is `data-live` again.
 * @param {string} html
 */
export function draw(html, turn = ++asked) {
  drawn = turn;
  const page = parsed(html);
  document.dispatchEvent(new Event("drawing"));
  for (const old of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(old.id);
    if (fresh) morph(old, fresh);
  }
  document.dispatchEvent(new Event("drawn"));
}

/** @param {boolean} lost */
export function showLost(lost) {
  byId("lost").hidden = !lost;
}

/** A browser allows few connections to one host, so a hidden tab lets its stream go. */
export function connect() {
  stream?.close();
  if (document.hidden) return;
  const source = new EventSource(document.body.dataset.stream ?? "");
  stream = source;
  source.onmessage = async (event) => {
    showLost(false);
    while (underWay.size) await Promise.allSettled(underWay);
    if (event.lastEventId !== byId("top").dataset.seen) refresh();
  };
  source.addEventListener("page", (event) => {
    showLost(false);
    draw(JSON.parse(event.data), drawn);
  });
  source.addEventListener("seat", () => document.dispatchEvent(new Event("seat")));
  source.addEventListener("fault", () => {
    showLost(false);
    refresh();
  });
  source.onerror = () => {
    showLost(true);
    // It was refused, and not just cut off: the page itself can say why.
    if (source.readyState === EventSource.CLOSED) refresh();
    source.close();
    setTimeout(() => stream === source && connect(), RETRY_MS);
  };
}

/** A stream hears nothing when the server's computer sleeps or leaves the network, so ask for something small. */
async function check() {
  if (document.hidden) return;
  const signal = AbortSignal.timeout(CHECK_MS / 2);
  if (await fetch("/static/icon.svg", { method: "HEAD", signal }).catch(() => undefined)) return;
  showLost(true);
  connect();
}

export function follow() {
  setInterval(check, CHECK_MS);
  document.addEventListener("visibilitychange", connect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("pagehide", () => stream?.close());
  connect();
}
