// All rules, and one rule with its best and worst pairs.

import { get, url } from "../api.js";
import { fill, h } from "../dom.js";
import { bar, field, hint, linkList, meter, section, select, table } from "../parts.js";
import { isOn, remember } from "../router.js";
import { wordInput } from "../suggest.js";
import { term } from "../terms.js";
import { count, decimal, list, pairLink, ruleLink, whole, wordText } from "../words.js";

/** @import {View} from "../router.js" */
/** @import {Rule} from "../types.js" */

/** @type {Record<string, [name: string, compare: (a: Rule, b: Rule) => number]>} */
const orders = {
  "": ["most links", (a, b) => b.links - a.links],
  best: ["most reliable", (a, b) => b.reliability - a.reliability],
  worst: ["least reliable", (a, b) => a.reliability - b.reliability],
  name: ["name", (a, b) => a.name.localeCompare(b.name)],
};

const rowsAtFirst = 100;
const loosely = new Intl.Collator("en", { sensitivity: "base" });

/**
 * Reports whether a rule's name contains a text, ignoring case and accents: -ość contains osc, and -ło contains lo.
 * @param {string} name
 * @param {string} text
 */
function holds(name, text) {
  for (let start = 0; start < name.length; start++) {
    for (let end = start; end <= name.length; end++) if (loosely.compare(name.slice(start, end), text) === 0) return true;
  }
  return false;
}

/** @param {Rule} rule */
const kindOf = ({ inflection, opposite, meaning }) => meaning ?? (inflection ? "inflection" : opposite ? "makes opposites" : "");

/** @param {number[]} tenths */
function histogram(tenths) {
  const most = Math.max(1, ...tenths);
  return h("span", { class: "histogram", role: "img", "aria-label": `Links by tenths of probability: ${tenths.join(", ")}` },
    tenths.map((links, i) => Object.assign(bar(i < 5 ? "low" : "high", links / most), { title: `${i / 10} to ${(i + 1) / 10}: ${count(links, "link")}` })));
}

/** @type {View} */
export async function rules(parameters, signal) {
  const used = (await get("rules", {}, signal)).rules.filter((r) => r.links > 0);
  const text = wordInput({ type: "search", value: parameters.get("q") ?? "" });
  const order = select(Object.entries(orders).map(([value, [name]]) => [value, name]), Object.keys(orders).find((key) => key === parameters.get("order")) ?? "");
  const found = h("div");

  /** @param {number} rows */
  function show(rows) {
    const matches = used.filter((r) => holds(r.name, text.value.trim()) || r.meaning === text.value.trim().toLowerCase())
      .sort(orders[order.value][1]);
    fill(found,
      matches.length === 0 ? hint("No rule matches.") : table(
        [{ title: "Rule" }, { title: "Links", kind: "number" }, { title: term("reliability", "Reliability") }, { title: "Spread", kind: "wide" }, { title: "Examples", kind: "wide" }],
        matches.slice(0, rows).map((r) => [
          [ruleLink(r.name), h("small", {}, ` ${kindOf(r)}`)], whole(r.links), meter(r.reliability), histogram(r.histogram),
          list(r.examples.slice(0, 2).map((link) => pairLink(link))),
        ])),
      matches.length > rows && h("p", { class: "rest" }, h("button", { click: () => show(Infinity) }, `Show all ${whole(matches.length)}`)));
    remember({ q: text.value, order: order.value, all: rows > rowsAtFirst });
  }

  show(isOn(parameters, "all") ? Infinity : rowsAtFirst);
  return {
    title: "Rules",
    content: [
      h("div", { class: "heading" },
        h("h1", {}, "Rules"), h("p", {}, `${count(used.length, "rule")}. Reliability is the mean probability that a rule's pairs are related in meaning.`)),
      h("div", { class: "toolbar filters", input: () => show(rowsAtFirst) }, field("Name or meaning", text), field("Order", order)),
      found,
    ],
  };
}

/** @type {View} */
export async function rule(parameters, signal) {
  const r = await get("rule", { name: parameters.get("name"), limit: 15 }, signal);
  const facts = [count(r.links, "link"), `reliability ${decimal(r.reliability)}`, kindOf(r)];
  return {
    title: `Rule ${r.name}`,
    content: [
      h("div", { class: "heading" }, h("h1", {}, wordText(r.name)), h("p", {}, facts.filter(Boolean).join(" · "))),
      h("div", { class: "columns" },
        h("div", {},
          h("p", { class: "toolbar" },
            h("a", { class: "button", href: url("/search", { rule: r.name }) }, "List its words"),
            h("a", { class: "button", href: url("/review", { rule: r.name }) }, "Review its pairs")),
          r.definition && h("details", { open: r.definition.length < 120 }, h("summary", {}, "Definition"), h("pre", {}, r.definition))),
        h("div", { class: "chart" }, histogram(r.histogram), hint(["0", "links by probability", "1"].map((tick) => h("span", {}, tick))))),
      h("div", { class: "columns" },
        r.best.length > 0 && section("Best pairs", linkList(r.best)),
        r.worst.length > 0 && section("Worst pairs", linkList(r.worst))),
    ],
  };
}
