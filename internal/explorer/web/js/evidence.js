// The sections that show the evidence on a pair of words: reasons, path, contexts and similarities.

import { h } from "./dom.js";
import { describeMetric, hint, meter, score, section } from "./parts.js";
import { term } from "./terms.js";
import { count, decimal, isolate, list, pairLink, ruleLink, whole, wordText } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @import {Term} from "./terms.js" */
/** @import {Context, Neighbourhood, Pair} from "./types.js" */

/** @param {number} weight */
const sideOf = (weight) => (weight === 0 ? "neither" : weight < 0 ? "against" : "for");

/** @param {Pair} pair */
export function reasons(pair) {
  if (!pair.reasons?.length) return null;
  return section("Reasons", h("ul", { class: "reasons" }, pair.reasons.map(({ text, weight }) =>
    h("li", { class: sideOf(weight) }, h("strong", {}, sideOf(weight)), h("span", {}, isolate(text))))));
}

/**
 * Puts the figures that few readers need into one section, which starts out folded.
 * @param {Child[]} sections
 */
export const figures = (...sections) => h("details", { class: "folded" }, h("summary", {}, "Log odds and similarities"), ...sections);

/** @param {Pair} pair */
export const odds = ({ logOdds, modelLogOdds }) => section("Log odds",
  h("p", {}, `${decimal(modelLogOdds)} by the model alone, and ${decimal(logOdds)} after any dictionary, label or correction.`),
  hint("0 is even, and 2.2 is nine to one."));

/** @param {Pair} pair */
export function path(pair) {
  if (pair.path.length === 0) return null;
  return section(pair.path.length === 1 ? "The link" : `The path, in ${pair.path.length} links`,
    h("ol", { class: "path" }, pair.path.map((link, i) => {
      const { links, reliability, analogies } = pair.support[i];
      return h("li", {},
        h("p", { class: "step" }, pairLink(link), meter(link.probability)),
        hint(ruleLink(link.rule), link.meaning && ` (${link.meaning})`, ` makes ${count(links, "link")}, with `,
          term("reliability"), ` ${decimal(reliability)}.`, analogies.length > 0 && " By analogy:"),
        h("ul", { class: "analogies" }, analogies.map((other) => h("li", {}, pairLink(other, " : ")))));
    })));
}

/**
 * Lists the words that each of the two is used with. Those that both are used with are bold.
 * @param {Pair} pair
 */
export function contexts({ a, b, contextsA = [], contextsB = [], shared = [] }) {
  if (a.frequency + b.frequency + contextsA.length + contextsB.length === 0) return null;
  const common = new Set(shared.map((context) => context.word));
  /** @type {(title: Child, note: string, words: Context[], marked: boolean) => HTMLElement} */
  const row = (title, note, words, marked) => h("div", {},
    h("dt", {}, title, h("small", {}, note)),
    h("dd", {}, list(words.map(({ word }) => h(marked && common.has(word) ? "strong" : "span", {}, wordText(word)))),
      !marked && words.length === 0 && h("span", { class: "hint" }, "none of their main contexts")));
  const uses = (/** @type {number} */ frequency) => (frequency < 0.5 ? "not in the corpus" : count(frequency, "use"));
  return h("dl", { class: "contexts" },
    row(wordText(a.word), uses(a.frequency), contextsA, true),
    row(wordText(b.word), uses(b.frequency), contextsB, true),
    contextsA.length > 0 && contextsB.length > 0 && row("Shared", "", shared, false));
}

/** @param {[name: Term, value: string][]} rows */
const values = (rows) => h("dl", { class: "values" }, rows.map(([name, value]) => h("div", {}, h("dt", {}, term(name, name[0].toUpperCase() + name.slice(1))), h("dd", {}, value))));

/** @param {Pair} pair */
export function likenessInUse({ meaning }) {
  if (!meaning) return null;
  /** @type {[Term, string][]} */
  const byContexts = meaning.sharedContexts ? [
    ["shared contexts", whole(meaning.sharedContexts)], ["LMI cosine", decimal(meaning.cosine)],
    ["forward rank", decimal(meaning.forward)], ["backward rank", decimal(meaning.backward)],
  ] : [];
  return section("Alike in use", values([["likeness", decimal(meaning.dense)], ...byContexts]));
}

/** @param {Neighbourhood[]} metrics */
export const likenessInForm = (metrics) =>
  section("Alike in form", values(metrics.map(({ metric, neighbours }) => [describeMetric(metric)[0], score(neighbours[0].score)])));
