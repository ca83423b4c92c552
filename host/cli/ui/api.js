// Requests to `pilotage ui`. The token is kept in localStorage, which is private to this origin. A cookie would be sent
// to every port of this host.

import { link } from "./route.js";

/** The key of the address that was opened without a valid token. The printed address may open in another tab. */
const REFUSED = "refused";

/**
 * Moves the token, if any, from the URL to localStorage, so that it stays out of the history. An address that has
 * nothing but the token leads to the view that was refused for the lack of it.
 */
export function takeToken() {
  const route = new URLSearchParams(location.hash.slice(1));
  const token = route.get("token");
  if (token === null) return false;
  localStorage.setItem("token", token);
  route.delete("token");
  const own = location.search + (route.size > 0 ? link(Object.fromEntries(route)) : "");
  history.replaceState(null, "", `/${own || (localStorage.getItem(REFUSED) ?? "")}`);
  return true;
}

/**
 * @param {string} path
 * @param {RequestInit} options
 * @returns {Promise<unknown>}
 */
async function request(path, options) {
  const headers = { authorization: `Bearer ${localStorage.getItem("token")}` };
  const response = await fetch(`/api/${path}`, { ...options, headers }).catch((error) => {
    throw options.signal?.aborted ? error : new Error("pilotage ui does not answer. Is it still running?");
  });
  if (response.status === 401) localStorage.setItem(REFUSED, location.search + location.hash);
  else localStorage.removeItem(REFUSED);
  if (!response.ok) throw new Error(await response.text());
  return response.status === 204 ? null : response.json();
}

/**
 * Waits for a revision other than this one. Resolves to null if the server's long poll times out.
 * @param {number} revision
 */
export function nextFleet(revision) {
  return /** @type {Promise<import("./types.js").Fleet | null>} */ (request(`fleet?after=${revision}`, {}));
}

/**
 * @param {string} id namespace/name
 * @param {AbortSignal} signal
 */
export function gatewayDetails(id, signal) {
  const path = `gateway?${new URLSearchParams({ id })}`;
  return /** @type {Promise<import("./types.js").GatewayDetails>} */ (request(path, { signal }));
}

/**
 * @param {string} id Kind/namespace/name
 * @param {AbortSignal} signal
 */
export function manifest(id, signal) {
  return /** @type {Promise<string>} */ (request(`manifest?${new URLSearchParams({ id })}`, { signal }));
}

/**
 * @param {string} yaml
 * @param {string} subject The object that the text began as, as Kind/namespace/name.
 * @param {AbortSignal} signal
 */
export function trial(yaml, subject, signal) {
  const path = `trial?${new URLSearchParams({ subject })}`;
  return /** @type {Promise<import("./types.js").Trial>} */ (request(path, { method: "POST", body: yaml, signal }));
}

/** Runs one request at a time. A new request aborts the previous one, and the server stops working on that. */
export class LatestRequest {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  /**
   * @template T
   * @param {(signal: AbortSignal) => Promise<T>} ask
   * @param {(answer: T | Error) => void} show
   */
  async run(ask, show) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    const answer = await ask(signal).catch(asError);
    if (!signal.aborted) show(answer);
  }
}

/** @param {unknown} thrown */
export function asError(thrown) {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}
