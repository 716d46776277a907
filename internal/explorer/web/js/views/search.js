// Search with regular expressions and filters.

import { ApiError, get, lexicon, series } from "../api.js";
import { attempt, fill, h } from "../dom.js";
import { checkbox, field, hint, meter, ruleSelect, select, table } from "../parts.js";
import { isOn, remember } from "../router.js";
import { matchNotes, wordInput } from "../suggest.js";
import { term } from "../terms.js";
import { cutOf } from "../tree/cards.js";
import { count, isolate, pairUrl, partsOfSpeech, ruleLink, whole, wordLink, wordText } from "../words.js";

/** @import {Query} from "../api.js" */
/** @import {View} from "../router.js" */
/** @import {Result} from "../types.js" */

const rowsAtOnce = 50;
const mostInAnswer = 1000;

/** @type {View} */
export async function search(parameters, signal) {
  const { rules } = await get("rules", {}, signal);
  const bound = (/** @type {string} */ name, /** @type {string} */ placeholder) =>
    h("input", { type: "number", min: 0, max: 1, step: 0.05, placeholder, value: parameters.get(name) ?? "" });
  const text = wordInput({ type: "search", value: parameters.get("q") ?? "" });
  const regex = checkbox("Regular expression", isOn(parameters, "regex"));
  const pos = select([["", "any"], ...lexicon.partsOfSpeech.map((tag) => /** @type {[string, string]} */ ([tag, partsOfSpeech[tag]]))], parameters.get("pos"));
  const rule = ruleSelect(rules, parameters.get("rule"), "any");
  const [min, max] = [bound("min", "0"), bound("max", "1")];
  const status = h("p", { class: "hint", role: "status" });
  const found = h("div");
  const nextSignal = series(signal);
  const controls = () => ({ q: text.value, regex: regex.input.checked, pos: pos.value, rule: rule.value, min: min.value, max: max.value });

  /**
   * @param {Query} query
   * @param {number} rows
   * @param {Result[]} [earlier] the results that are shown already
   */
  async function find(query, rows, earlier = []) {
    const newest = nextSignal();
    remember({ ...query, rows: rows > rowsAtOnce && rows });
    for (const part of [status, found]) part.classList.add("stale");
    try {
      let answer = { results: earlier, more: true, pattern: false };
      while (answer.more && answer.results.length < rows) {
        const { results } = answer;
        const next = await get("search", { ...query, offset: results.length, limit: Math.min(mostInAnswer, rows - results.length) }, newest);
        answer = { pattern: false, ...next, results: [...results, ...next.results] };
      }
      const { results: all, more, pattern } = answer;
      fill(status, all.length === 0 ? "No word matches." : `${more ? "The first " : ""}${count(all.length, "word")}.`,
        pattern && [" This looks like a regular expression. ", h("button", { class: "link", click: () => regex.input.click() }, "Search with it as one")]);
      fill(found, all.length > 0 && resultTable(all),
        more && h("p", { class: "rest" }, h("button", { click: () => find(query, all.length + rowsAtOnce, all) }, "Show more")));
      if (earlier.length > 0) found.querySelectorAll("tbody tr")[earlier.length]?.querySelector("a")?.focus();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(status, h("span", { class: "against" }, isolate(error.message)));
      fill(found);
    }
    for (const part of [status, found]) part.classList.remove("stale");
  }

  const filters = h("div", { class: "toolbar filters" },
    h("div", { class: "grow" }, field("Word", text)), regex.element,
    pos.length > 1 && field("Part of speech", pos),
    field("Made by rule", rule), field("Probability from", min), field("to", max));
  filters.addEventListener("input", () => attempt(() => find(controls(), rowsAtOnce)));
  // The first search takes its settings from the address, and not from the controls. A control would silently drop a
  // bad value, such as min=abc, whereas the server says what is wrong with it.
  await find(Object.fromEntries(Object.keys(controls()).map((name) => [name, parameters.get(name)])), Math.max(rowsAtOnce, parseInt(parameters.get("rows") ?? "") || 0));
  return {
    title: "Search",
    shown: () => text.focus(),
    content: [
      h("div", { class: "heading" }, h("h1", {}, "Search"), h("p", {}, "Case, accents and small slips do not matter.")),
      filters, status, found,
      hint("A regular expression such as ", h("code", {}, "^un.*able$"), " is tried on each lemma, in any letter case."),
    ],
  };
}

/** @type {Record<string, string>} */
const linkNotes = { other: "a second base", rejected: "rejected", compound: "a compound of it" };

/**
 * Says where a word hangs in its family's tree, and marks a link that is not the one drawn there.
 * @param {Pick<Result, "word" | "link" | "standing" | "sibling">} result
 */
function origin({ word, link, standing = "tree", sibling }) {
  const to = (/** @type {string} */ other) => h("a", { class: "quiet", href: pairUrl(other, word) }, wordText(other));
  if (!link) return sibling ? [to(sibling), h("small", {}, " its sibling")] : h("small", {}, "no base");
  const note = linkNotes[standing === "cut" ? cutOf(link) : standing];
  return [to(link.base), note && h("small", { class: standing === "cut" && !link.compound && "against" }, ` ${note}`)];
}

/** @param {Result[]} results */
const resultTable = (results) => table(
  [
    { title: "Word" }, { title: "From" }, { title: "Rule", kind: "wide" }, { title: "Probability" },
    { title: term("relatives", "Relatives"), kind: "number wide" }, { title: "Uses", kind: "number wide" },
  ],
  results.map(({ word, match, link, standing, sibling, relatives, frequency }) => [
    [wordLink(word, standing === "cut" ? undefined : link), matchNotes[match] && h("small", {}, ` ${matchNotes[match]}`)],
    origin({ word, link, standing, sibling }),
    link && ruleLink(link.rule), link && meter(link.probability), whole(relatives), frequency > 0 && whole(frequency),
  ]));
