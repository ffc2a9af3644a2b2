// Sending something that is safe to send twice.
import { showLost } from "./live.js";

const RETRY_MS = 500;

export function randomId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("");
}

/**
 * Returns no more of a file than the server needs to refuse it as too large.
 * @param {File} file
 */
export function startOf(file) {
  return file.slice(0, 1_000_000);
}

/**
 * Posts until there is an answer, however often the connection drops. Returns whether it was accepted, and the reply.
 * @param {string} address
 * @param {BodyInit} body
 * @returns {Promise<[boolean, any]>}
 */
export async function persist(address, body) {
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
 * What a button or a form with `data-to` sends. A form adds what was typed into it.
 * @param {HTMLElement} from
 */
export function bodyOf(from) {
  const said = from.querySelector("input")?.value;
  return JSON.stringify({ ...JSON.parse(from.dataset.send ?? "{}"), ...(said === undefined ? {} : { said }) });
}
