// All affixes, and one affix with its words. Both plot productivity against transparency.

import { get, url } from "../api.js";
import { fill, h } from "../dom.js";
import { field, hint, meter, section, select, table } from "../parts.js";
import { plot } from "../plot.js";
import { isOn, remember } from "../router.js";
import { term } from "../terms.js";
import { count, decimal, foreign, list, pairLink, whole, wordText } from "../words.js";

/** @import {Measure} from "../plot.js" */
/** @import {View} from "../router.js" */
/** @import {Affix, Affixes, Figures} from "../types.js" */

/** @type {Record<string, Measure>} */
const measures = {
  hapaxes: { name: "hapaxes over tokens (Baayen's P)", of: (affix) => affix.productivity },
  types: { name: "number of words", of: (affix) => affix.types },
};

const rowsAtFirst = 60;

/** @param {Affix} affix */
const productivity = ({ productivity: p, measured }) => (!measured ? "not measured" : p === 0 ? "0" : p.toPrecision(2));

/**
 * @param {Affixes} all
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} signal
 * @param {() => void} changed is called when the user picks another measure
 * @param {string} [marked]
 */
function chart({ affixes: all, minCount }, parameters, signal, changed, marked) {
  const mostPlotted = innerWidth < 700 ? 30 : 150;
  const plotted = all.filter((affix, i) => i < mostPlotted || affix.affix === marked);
  const measured = all.some((affix) => affix.measured);
  const usual = measured && 2 * plotted.filter((affix) => affix.hapaxes > 0).length >= plotted.length ? "hapaxes" : "types";
  const offered = Object.entries(measures).filter(([key]) => measured || key === "types");
  const asked = parameters.get("measure") ?? "";
  const measure = select(offered.map(([key, { name }]) => [key, name]), offered.some(([key]) => key === asked) ? asked : usual);
  const stage = h("div", { class: "chart-stage" });
  const draw = () => fill(stage, plot(plotted, measures[measure.value], stage.clientWidth, marked));
  measure.addEventListener("change", () => {
    draw();
    changed();
  });
  addEventListener("resize", draw, { signal });
  return {
    draw,
    chosen: () => measure.value !== usual && measure.value,
    element: h("div", {},
      h("div", { class: "toolbar filters chart-key" }, field("Productivity as", measure),
        hint(h("i", { class: "dot suffix" }), "suffix ", h("i", { class: "dot prefix" }), "prefix or circumfix · the bigger, the more words",
          plotted.length < all.length && ` · the ${mostPlotted} with the most words`)),
      stage,
      minCount > 1 && hint(`Unlisted words seen under ${minCount} times were left out, so `, term("hapaxes"), " are too few. Build with ", h("code", {}, "--min-count 1"), " to count them all.")),
  };
}

/** @type {View} */
export async function affixes(parameters, signal) {
  const found = await get("affixes", {}, signal);
  const rows = h("div");
  let all = isOn(parameters, "all");
  const save = () => remember({ measure: plotted.chosen(), all });
  const plotted = chart(found, parameters, signal, save);

  function show() {
    const shown = all ? found.affixes : found.affixes.slice(0, rowsAtFirst);
    fill(rows,
      table([
        { title: "Affix" }, { title: "Other spellings", kind: "wide" }, { title: "Meaning", kind: "wide" },
        { title: term("types", "Types"), kind: "number" },
        { title: term("tokens", "Tokens"), kind: "number wide" }, { title: term("hapaxes", "Hapaxes"), kind: "number wide" },
        { title: term("productivity", "Productivity"), kind: "number" }, { title: term("transparency", "Transparency") },
      ], shown.map((affix) => [
        h("a", { class: "rule", dir: "auto", ...foreign(), href: url("/affix", { name: affix.affix }) }, affix.affix),
        list(affix.spellings.slice(1).map((spelling) => wordText(spelling))), affix.meanings.join(", "),
        whole(affix.types), whole(affix.tokens), whole(affix.hapaxes), productivity(affix), meter(affix.transparency),
      ])),
      shown.length < found.affixes.length && h("p", { class: "rest" }, h("button", { click: showAll }, `Show all ${whole(found.affixes.length)}`)));
  }

  function showAll() {
    all = true;
    show();
    save();
  }

  show();
  const any = found.affixes.length > 0;
  return {
    title: "Affixes",
    shown: any ? plotted.draw : undefined,
    content: [
      h("div", { class: "heading" }, h("h1", {}, "Affixes"),
        h("p", {}, count(found.affixes.length, "affix", "affixes"), ", by ", term("productivity"), " and ", term("transparency"))),
      any && [plotted.element, rows],
    ],
  };
}

/** @param {Figures[]} words */
const wordList = (words) => h("ul", { class: "rows" }, words.map(({ word, base, affix: rule, transparency = 0 }) =>
  h("li", {}, pairLink({ base, derived: word, rule }), meter(transparency))));

/** @type {View} */
export async function affix(parameters, signal) {
  const name = parameters.get("name") ?? "";
  const [all, found] = await Promise.all([get("affixes", {}, signal), get("affix", { name, limit: 12 }, signal)]);
  const plotted = chart(all, parameters, signal, () => remember({ name, measure: plotted.chosen() }), found.affix);
  /** @type {[HTMLElement, string][]} */
  const figures = [
    [term("types"), whole(found.types)], [term("tokens"), whole(found.tokens)], [term("hapaxes"), whole(found.hapaxes)],
    [term("productivity"), productivity(found)], [term("transparency"), decimal(found.transparency)],
  ];
  return {
    title: `Affix ${found.affix}`,
    shown: plotted.draw,
    content: [
      h("div", { class: "heading" }, h("h1", {}, wordText(found.affix)),
        found.meanings.length > 0 && h("p", {}, found.meanings.join(", ")),
        found.spellings.length > 1 && h("p", {}, "also spelled ", list(found.spellings.slice(1).map((spelling) => wordText(spelling))))),
      h("dl", { class: "figures" }, figures.map(([what, value]) => h("div", {}, h("dt", {}, what), h("dd", {}, value)))),
      plotted.element,
      h("div", { class: "columns" },
        section("Most transparent", wordList(found.clearest)),
        found.dimmest.length > 0 && section("Least transparent", wordList(found.dimmest))),
    ],
  };
}
