// Sends labels and corrections to the server, one at a time, in the order in which they were made. The page need not
// wait for them. If a change cannot be sent, it stays in the queue, the user is told, and it is tried again every
// second.

import { ApiError, lexicon, post, remove } from "./api.js";
import { byId, fill, h, messageOf, notify } from "./dom.js";
import { count, isolate } from "./words.js";

/** @import {Query} from "./api.js" */
/** @import {Corrections} from "./types.js" */
/**
 * @typedef {object} Change
 * @property {"POST" | "DELETE"} method
 * @property {"labels" | "corrections"} path
 * @property {Query} data
 * @property {string} name what to call it while it waits: "R for corn and corner"
 * @property {string} [pair] the pair that it labels; if it is refused, so are the later changes to that pair
 * @property {string} [label] the class that it leaves in force, "" for none
 * @property {boolean} [resent] it was sent before, so the server may have saved it already
 *
 * @typedef {{refusal?: ApiError, unmet?: Corrections["unmet"]}} Outcome Without a refusal, the change is on disk.
 */

const retryAfter = 1000;
/** @type {{change: Change, done: (outcome: Outcome) => void}[]} */
const waiting = [];
/** @type {Promise<void> | undefined} */
let round;

export const unsaved = () => waiting.length;

/** Resolves when all changes are saved, or when one has failed. */
export async function sent() {
  if (waiting.length > 0) await (round ??= sendAll());
}

/**
 * @param {Change} change
 * @returns {Promise<Outcome>}
 */
export const enqueue = (change) => new Promise((done) => {
  waiting.push({ change, done });
  if (byId("unsaved").textContent) listUnsaved();
  sent();
});

/**
 * @param {Change} change
 * @param {ApiError} refusal
 */
export const reportRefusal = ({ name }, { message }) => notify(isolate(`Not saved: ${name}. ${message}.`), "failure");

async function sendAll() {
  while (waiting.length > 0) {
    const [{ change }] = waiting;
    let unmet;
    try {
      const answer = await (change.method === "POST" ? post : remove)(change.path, change.data);
      unmet = "unmet" in answer ? answer.unmet : undefined;
    } catch (error) {
      // A label is given up only if the server refuses it. After any other error, such as a full disk, we try again, or
      // the user might lose a long run of labels. A correction is given up after any error from the server, because the
      // user is waiting for it and can be told.
      const final = error instanceof ApiError && error.status && (change.path === "corrections" || [400, 404, 409].includes(error.status));
      if (!final) return postpone(error);
      // If we sent a label twice and the pair already has that class, the first try did arrive, and all is well.
      if (!change.resent || change.label === undefined || error.label !== change.label) {
        refuse(change, error);
        continue;
      }
    }
    waiting.shift()?.done({ unmet });
  }
  round = undefined;
  fill(byId("unsaved"));
}

let cause = "";

/** @param {unknown} error */
function postpone(error) {
  round = undefined;
  if (waiting.length === 0) return; // the tab is closing, and keepUnsaved has stored the changes for the next one
  waiting[0].change.resent = true;
  cause = messageOf(error);
  listUnsaved();
  setTimeout(sent, retryAfter);
}

/** Names the newest changes, so that the user sees each one join the list. */
function listUnsaved() {
  const named = 3;
  const names = waiting.slice(-named).reverse().map(({ change }) => isolate(change.name));
  if (waiting.length > named) names.push(`and ${count(waiting.length - named, "more change")}`);
  const text = `${names.join("; ")}. ${cause} The page keeps trying.`;
  // Leave an unchanged notice alone, or a screen reader would read it out again at every try.
  if (byId("unsaved").textContent.endsWith(text)) return;
  fill(byId("unsaved"), h("p", { class: "failed" }, h("strong", {}, "Not saved yet: "), text));
}

/**
 * Drops a change, and the later ones that build on it.
 * @param {Change} refused
 * @param {ApiError} error
 */
function refuse(refused, error) {
  for (const entry of waiting.filter(({ change }) => change === refused || refused.pair && change.pair === refused.pair)) {
    waiting.splice(waiting.indexOf(entry), 1);
    entry.done({ refusal: error });
  }
}

/**
 * Keeps the changes that are still unsaved when a tab closes in localStorage, and sends those that an earlier tab left
 * there.
 */
export function keepUnsaved() {
  const slot = `outbox ${lexicon.files.labels}`;
  const stored = () => /** @type {Change[]} */ (JSON.parse(localStorage.getItem(slot) ?? "[]"));
  const resume = () => {
    for (const change of stored()) enqueue({ ...change, resent: true }).then(({ refusal }) => refusal && reportRefusal(change, refusal));
    localStorage.removeItem(slot);
  };
  addEventListener("pagehide", () => {
    if (waiting.length > 0) localStorage.setItem(slot, JSON.stringify([...stored(), ...waiting.splice(0).map(({ change }) => change)]));
  });
  addEventListener("pageshow", (event) => event.persisted && resume());
  resume();
}
