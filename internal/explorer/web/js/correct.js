// Saves a correction.

import { h, modal, notify } from "./dom.js";
import { enqueue } from "./outbox.js";
import { isolate, list, plain, wordText } from "./words.js";

/** @import {ApiError} from "./api.js" */
/** @import {Child} from "./dom.js" */
/** @import {Directive} from "./types.js" */

/** @type {Record<Directive, (a: string, b: string) => [name: string, outcome: string]>} */
const wording = {
  join: (a, b) => [`joining ${a} and ${b}`, `${a} and ${b} are now joined.`],
  apart: (a, b) => [`splitting ${a} and ${b}`, `${a} and ${b} are now kept apart.`],
  base: (a, b) => [`making ${a} from ${b}`, `${a} is now made from ${b}.`],
  root: (a) => [`making ${a} a root`, `${a} is now made from no other word.`],
  form: (a, b) => [`giving ${b} to ${a}`, `The forms of ${a} now include ${b}.`],
};

/**
 * Saves a correction, such as "apart corn corner". It waits if the server is away, and asks the user before it
 * overrules an earlier correction.
 * @param {Directive} kind
 * @param {string} a
 * @param {string} [b]
 * @param {boolean} [cautious] whether to ask, too, before it takes a form from another word
 * @returns {Promise<boolean>} whether it was saved
 */
export async function correct(kind, a, b = "", cautious = false) {
  const [name, outcome] = wording[kind](plain(a), plain(b));
  const data = { kind, a, b, cautious, replace: false };
  for (;;) {
    notify("Saving the correction and regrouping…");
    const { refusal, unmet } = await enqueue({ method: "POST", path: "corrections", data, name });
    if (unmet) notify(isolate(`Saved, but it does not hold in full: ${unmet.map(({ reason }) => reason).join("; ")}.`), "failure");
    else notify(refusal ? "" : isolate(outcome));
    if (!refusal) return true;
    const taking = refusal.owned.length > 0;
    if (!taking && refusal.conflicts.length === 0) throw refusal;
    if (!(await (taking ? askToTake(refusal, a) : askToReplace(refusal)))) return false;
    Object.assign(data, taking ? { cautious: false } : { replace: true });
  }
}

/**
 * @param {string} title
 * @param {[no: string, yes: string]} answers
 * @param {Child[]} content
 */
async function ask(title, [no, yes], ...content) {
  const buttons = h("form", { method: "dialog", class: "toolbar" },
    h("button", {}, no), h("button", { value: "yes", class: "primary" }, yes));
  return (await modal(title, ...content, buttons).closed) === "yes";
}

/** @param {ApiError} refusal */
function askToReplace({ conflicts, remains }) {
  const lines = (/** @type {string[]} */ all) => h("pre", {}, isolate(all.join("\n")));
  return ask("This contradicts an earlier correction", ["Keep it", "Replace it"],
    lines(conflicts),
    remains.length > 0 && [h("p", {}, "The rest of it will still hold:"), lines(remains)],
    h("p", {}, "If you replace it, it stays in the file as a comment."));
}

/**
 * @param {ApiError} refusal
 * @param {string} lemma
 */
const askToTake = ({ owned }, lemma) => ask("Another word has this form", ["Leave it there", "Move it"],
  owned.map(({ form, lemmas }) => h("p", {}, wordText(form), " belongs to ", list(lemmas.map((other) => wordText(other))), ".")),
  h("p", {}, "If you move it, it becomes a form of ", wordText(lemma), " instead, and gets that word's key."));
