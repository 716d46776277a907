// Changes a pair's label, and remembers the labels that were given in this tab.

import { enqueue, reportRefusal } from "./outbox.js";
import { plain } from "./words.js";

/** @import {Change} from "./outbox.js" */
/**
 * @typedef {object} Relabelling
 * @property {string} a
 * @property {string} b
 * @property {string} before the class that the pair must still have, or the server refuses the change; "" for none
 * @property {string} after
 * @property {"add" | "remove" | "clear"} action "remove" takes back the pair's last label, and "clear" all of them
 */

/** @type {Map<string, string>} */
const given = new Map();

/** @type {(a: string, b: string) => string} */
export const pairKey = (a, b) => JSON.stringify([a, b].sort());

/**
 * Returns the class that this tab last gave a pair, saved or not, or "".
 * @type {(a: string, b: string) => string}
 */
export const lastGiven = (a, b) => given.get(pairKey(a, b)) ?? "";

/**
 * Sends a change of label to the server, by way of the outbox.
 * @param {Relabelling} relabelling
 * @returns {Promise<boolean>} true once it is on disk, and false if it is refused
 */
export async function submit({ a, b, before, after, action }) {
  const [pair, adding] = [pairKey(a, b), action === "add"];
  /** @type {Change} */
  const change = {
    method: adding ? "POST" : "DELETE", path: "labels", pair, label: after,
    data: adding ? { a, b, expect: before, class: after } : { a, b, expect: before, all: action === "clear" },
    name: `${adding ? after : "undo"} for ${plain(a)} and ${plain(b)}`,
  };
  given.set(pair, after);
  const { refusal } = await enqueue(change);
  if (refusal && given.delete(pair)) reportRefusal(change, refusal); // report only once, though the pair's later changes are refused too
  return !refusal;
}
