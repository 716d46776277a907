// Pieces that several views share.

import { url } from "./api.js";
import { h, notify } from "./dom.js";
import { go } from "./router.js";
import { suggest } from "./suggest.js";
import { decimal, isolate, pairLink, pairUrl, whole, wordText } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @import {Term} from "./terms.js" */
/** @import {Link, Rule} from "./types.js" */

/**
 * Returns an element that CSS sizes by a share from 0 to 1.
 * @param {string} kind
 * @param {number} share
 */
export function bar(kind, share) {
  const element = h("span", { class: kind, "aria-hidden": "true" });
  element.style.setProperty("--share", String(share));
  return element;
}

/** @param {number} probability */
export const meter = (probability) =>
  h("span", { class: "meter" }, bar(probability < 0.5 ? "gauge low" : "gauge", probability), decimal(probability));

/**
 * @param {string} title
 * @param {Child[]} content
 */
export const section = (title, ...content) => h("section", {}, h("h2", {}, title), ...content);

/** @param {Child[]} content */
export const hint = (...content) => h("p", { class: "hint" }, ...content);

/**
 * @param {string} name
 * @param {Child[]} controls
 */
export const field = (name, ...controls) => h("label", { class: "field" }, h("span", {}, name), ...controls);

/**
 * @param {[value: string, text: string][]} options
 * @param {string | null} chosen the selected value, which is added to the options if they lack it
 */
export const select = (options, chosen) =>
  h("select", {},
    options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
    chosen && !options.some(([value]) => value === chosen) && h("option", { value: chosen, selected: true }, chosen));

/**
 * @param {Rule[]} rules
 * @param {string | null} chosen
 * @param {string} none the name of the choice of no rule
 */
export const ruleSelect = (rules, chosen, none) => select([
  ["", none],
  ...rules.filter((rule) => rule.links > 0).map(({ name, links }) => /** @type {[string, string]} */ ([name, `${isolate(name)} (${whole(links)})`])),
], chosen);

/**
 * Shows a command line, to be copied.
 * @param {string} purpose
 * @param {string} line
 */
export function command(purpose, line) {
  const text = h("pre", {}, line);
  const copy = async () => {
    getSelection()?.selectAllChildren(text);
    // Only a page from this machine, or over TLS, may write to the clipboard.
    await navigator.clipboard?.writeText(line).then(() => notify("Copied."));
  };
  return h("div", { class: "command" }, hint(purpose, " ", h("button", { class: "link", click: copy }, "Copy")), text);
}

/**
 * @param {string} name
 * @param {boolean} checked
 */
export function checkbox(name, checked) {
  const input = h("input", { type: "checkbox", checked });
  return { input, element: h("label", { class: "check" }, input, name) };
}

/**
 * @typedef {{title: Child, kind?: string}} Column The kind is the CSS class of the column's cells: "number", or
 *   "wide" for a column that narrow screens leave out.
 * @param {Column[]} columns
 * @param {Child[][]} rows
 */
export const table = (columns, rows) =>
  h("div", { class: "scroller" }, h("table", {},
    h("thead", {}, h("tr", {}, columns.map(({ title, kind }) => h("th", { scope: "col", class: kind }, title)))),
    h("tbody", {}, rows.map((cells) => h("tr", {}, cells.map((cell, i) => h("td", { class: columns[i].kind }, cell)))))));

/** @param {Link[]} links */
export const linkList = (links) => h("ul", { class: "rows" }, links.map((link) => h("li", {}, pairLink(link), meter(link.probability))));

/**
 * The heading of the views of one word.
 * @param {string} word
 * @param {Child} subtitle
 */
export function wordHeading(word, subtitle) {
  const tab = (/** @type {string} */ path, /** @type {string} */ name) =>
    h("a", { href: url(path, { word }), "aria-current": location.pathname === path && "page" }, name);
  return [
    h("div", { class: "heading" }, h("h1", {}, wordText(word)), h("p", {}, subtitle)),
    h("div", { class: "tabs" },
      h("nav", { "aria-label": "Views of the word" }, tab("/family", "Family"), tab("/forms", "Forms"), tab("/neighbours", "Neighbours")),
      suggest("Compare with…", (other) => go(pairUrl(word, other))).element),
  ];
}

/** @type {Record<string, [name: Term, idea: string]>} */
const metrics = {
  combined: ["Combined", "learned from all evidence"],
  lcpref: ["LCPref", "shared beginning"],
  lcsuff: ["LCSuff", "shared ending"],
  levenshtein: ["Levenshtein", "few edits"],
  dpw: ["DPW", "easily mistaken"],
  proxinette: ["Proxinette", "rare shared substrings"],
  phacts: ["PHACTS", "near on a trained map"],
};

/** @param {string} metric */
export const describeMetric = (metric) => metrics[metric];

/**
 * Formats a metric's score. It may be a whole number, such as the length of a shared prefix, or a very small fraction.
 * @param {number} value
 */
export const score = (value) => (Number.isInteger(value) ? String(value) : Math.abs(value) < 0.001 ? value.toExponential(0) : value.toFixed(3));
