// The pairs that a tab has yet to review, and the steps that undo takes back.

import { ApiError, get, url } from "./api.js";
import { attempt } from "./dom.js";
import { lastGiven, pairKey, submit } from "./labels.js";
import { unsaved } from "./outbox.js";

/** @import {Link} from "./types.js" */
/** @typedef {{link: Link, skipped: boolean}} Step */

// How many pairs are fetched in advance. The server reserves them for this tab, so that other tabs get different ones.
const ahead = 25;
const retryAfter = 1000;
const reviewer = String(Math.random());

/**
 * The steps that undo can take back, for each rule, or under "" for the review of all rules. They are kept outside the
 * view, so that the user can look at a family and come back without losing them. Undo never reaches the labels from
 * before this page was opened.
 * @type {Map<string, Step[]>}
 */
const stepsByRule = new Map();

// Asking for no pairs releases those that this tab has reserved.
addEventListener("pagehide", () => {
  if (stepsByRule.size > 0) fetch(url("/api/review", { reviewer, limit: 0 }), { keepalive: true }).catch(() => {}); // they expire anyway
});

/** @param {Link} link */
const keyOf = (link) => pairKey(link.base, link.derived);

export class Queue {
  /** @type {Link[]} */
  #pairs = [];
  #steps;
  #rule;
  #signal;
  #changed;
  #fetching = false;
  #stale = false;
  total = 0;
  left = 0;

  /**
   * @param {string} rule
   * @param {AbortSignal} signal
   * @param {() => unknown} changed is called when the server has been heard from
   */
  constructor(rule, signal, changed) {
    this.#rule = rule;
    this.#signal = signal;
    this.#changed = changed;
    this.#steps = stepsByRule.get(rule) ?? [];
    stepsByRule.set(rule, this.#steps);
  }

  /** @returns {Link | undefined} */
  get current() {
    return this.#pairs[0];
  }

  get skipped() {
    return this.#steps.filter(({ link, skipped }) => skipped && !lastGiven(link.base, link.derived)).length;
  }

  /** Whether more pairs may yet come. */
  get waiting() {
    return this.#fetching || this.#stale || unsaved() > 0;
  }

  /** Fetches the next pairs. The pair that the user is looking at stays first. */
  async load() {
    const limit = Math.min(1000, ahead + this.skipped + unsaved());
    const { pairs, total, left } = await get("review", { rule: this.#rule, reviewer, limit }, this.#signal);
    const head = this.#pairs.slice(0, 1);
    const passed = new Set([...head, ...this.#steps.filter((step) => step.skipped).map((step) => step.link)].map(keyOf));
    this.#pairs = [...head, ...pairs.filter((link) => !passed.has(keyOf(link)) && !lastGiven(link.base, link.derived))];
    [this.total, this.left] = [total, left];
  }

  /**
   * Loads the pairs in the background. It loads them again if the user took another step meanwhile, or if the server
   * failed.
   */
  #refresh() {
    this.#stale = true;
    if (this.#fetching) return;
    this.#fetching = true;
    attempt(async () => {
      while (this.#stale) {
        this.#stale = false;
        await this.load().catch(async (/** @type {unknown} */ error) => {
          if (!(error instanceof ApiError)) throw error;
          this.#stale = true;
          await new Promise((resume) => setTimeout(resume, retryAfter));
        });
      }
      this.#fetching = false;
      await this.#changed();
    });
  }

  /**
   * Labels the current pair, or skips it, and moves on.
   * @param {string} letter "" to skip
   * @returns {Promise<boolean>} whether that was saved
   */
  async answer(letter) {
    const step = { link: /** @type {Link} */ (this.#pairs.shift()), skipped: !letter };
    this.#steps.push(step);
    const saved = !letter || await submit({ a: step.link.base, b: step.link.derived, before: "", after: letter, action: "add" });
    if (!saved && this.#steps.includes(step)) this.#steps.splice(this.#steps.indexOf(step), 1);
    this.#refresh();
    return saved;
  }

  /**
   * Takes back the last step, and shows its pair again. The pair had no label when it was first shown, so this removes
   * all the labels that it has got since.
   * @returns {Promise<boolean> | undefined} whether that was saved, if there was a step to take back
   */
  undo() {
    const step = this.#steps.pop();
    if (!step) return;
    const { link } = step;
    const letter = lastGiven(link.base, link.derived);
    this.#pairs = [link, ...this.#pairs.filter((other) => keyOf(other) !== keyOf(link))];
    const cleared = letter ? submit({ a: link.base, b: link.derived, before: letter, after: "", action: "clear" }) : Promise.resolve(true);
    return cleared.then((done) => {
      if (!done) this.#pairs = this.#pairs.filter((other) => other !== link);
      this.#refresh();
      return done;
    });
  }

  unskip() {
    this.#steps.splice(0, Infinity, ...this.#steps.filter((step) => !step.skipped));
    this.#refresh();
  }
}
