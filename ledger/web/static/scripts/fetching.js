// Asking the server once for part of a page.

/** @typedef {{text: string, refusal?: import("./refusals.js").Refusal}} Fetched */

export const NO_ANSWER = { cause: "The server is not answering." };

/**
 * Returns the answer's text, or else the refusal to show. It never throws.
 * @param {string} address
 * @param {RequestInit} [request]
 * @returns {Promise<Fetched>}
 */
export async function fetchText(address, request) {
  try {
    const response = await fetch(address, request);
    return response.ok ? { text: await response.text() } : { text: "", refusal: await response.json() };
  } catch {
    return { text: "", refusal: NO_ANSWER };
  }
}

/**
 * Returns a form's fields as the query of an address.
 * @param {HTMLElement} form
 * @param {HTMLElement | null} [submitter]
 */
export function queryOfForm(form, submitter) {
  const fields = [...new FormData(/** @type {HTMLFormElement} */ (form), submitter)];
  return new URLSearchParams(fields.map(([name, value]) => [name, String(value)]));
}
