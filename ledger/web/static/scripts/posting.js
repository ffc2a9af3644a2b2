// Sending something that is safe to send twice.
import { showLost } from "./live.js";

const RETRY_MS = 500;

/**
 * Until there is an answer, however often the connection drops.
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
