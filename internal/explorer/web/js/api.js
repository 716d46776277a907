// Calls to the server.

import { noteOutage, outage, serverBack } from "./connection.js";

/** @import {Answers, Changes, Failure, Lexicon} from "./types.js" */
/** @typedef {Record<string, string | string[] | number | boolean | null | undefined>} Query */

export class ApiError extends Error {
  /**
   * @param {Failure} answer
   * @param {number} [status] none if no answer came
   */
  constructor(answer, status) {
    super(answer.error);
    this.status = status;
    this.word = answer.word;
    this.label = answer.label;
    this.remains = answer.remains ?? [];
    this.near = answer.near ?? [];
    this.conflicts = answer.conflicts ?? [];
    this.owned = answer.owned ?? [];
  }
}

// The language of this page, which url() adds to every address. It is null for the language that the server started
// with.
const lang = new URLSearchParams(location.search).get("lang");

/**
 * Returns path with a query, leaving out what is empty or false.
 * @param {string} path
 * @param {Query} [query]
 */
export function url(path, query = {}) {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(/** @type {Query} */ ({ lang, ...query }))) {
    for (const one of [value].flat()) if (one || one === 0) parameters.append(name, String(one));
  }
  return parameters.size ? `${path}?${parameters}` : path;
}

/**
 * @template T
 * @param {string} address
 * @param {RequestInit} options
 * @returns {Promise<T>}
 */
async function call(address, options) {
  const response = await fetch(address, options).catch((/** @type {unknown} */ error) => {
    if (options.signal?.aborted) throw error;
    noteOutage();
    throw new ApiError({ error: outage });
  });
  if (response.ok) return response.json();
  throw new ApiError(await response.json().catch(() => ({ error: response.statusText })), response.status);
}

/**
 * Asks the API a question. If the server does not answer, this waits until it is back and asks again, so the view
 * catches up by itself.
 * @template {keyof Answers} Path
 * @param {Path} path
 * @param {Query} [query]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Path]>}
 */
export async function get(path, query = {}, signal) {
  for (;;) {
    try {
      return await call(url(`/api/${path}`, query), { signal });
    } catch (error) {
      if (!(error instanceof ApiError) || error.status) throw error;
      await serverBack(signal);
    }
  }
}

/**
 * @template {keyof Changes} Path
 * @param {Path} path
 * @param {Query} [body]
 * @returns {Promise<Changes[Path]>}
 */
export const post = (path, body = {}) =>
  call(url(`/api/${path}`), { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

/**
 * @template {"labels" | "corrections"} Path
 * @param {Path} path
 * @param {Query} query
 * @returns {Promise<Changes[Path]>}
 */
export const remove = (path, query) => call(url(`/api/${path}`, query), { method: "DELETE" });

/**
 * The facts about the lexicon that do not change while the server runs. They are fetched before any view is drawn.
 * @type {Lexicon}
 */
export let lexicon;

export async function connect() {
  lexicon = await get("lexicon");
}

/**
 * Returns a function that makes abort signals. Each new signal aborts the one before, so only the newest of a series of
 * requests is answered. A slow answer for "gov" then cannot replace the one for "govern".
 * @param {AbortSignal} [whole] aborts the whole series
 */
export function series(whole) {
  let last = new AbortController();
  whole?.addEventListener("abort", () => last.abort());
  return () => {
    last.abort();
    last = new AbortController();
    if (whole?.aborted) last.abort();
    return last.signal;
  };
}
