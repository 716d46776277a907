// A word's page. It shows the word's morphemes and forms, and its morphological family, which is cut into coherent
// families at the threshold that a slider sets.

import { amend } from "../amend.js";
import { get, lexicon, series, url } from "../api.js";
import { connection } from "../connection.js";
import { attempt, fill, h } from "../dom.js";
import { morphology } from "../morphology.js";
import { checkbox, hint, section, wordHeading } from "../parts.js";
import { go, isOn, remember } from "../router.js";
import { term } from "../terms.js";
import { cardsOf, cutOf } from "../tree/cards.js";
import { draw } from "../tree/draw.js";
import { legend } from "../tree/legend.js";
import { save } from "../tree/save.js";
import { count, decimal, list, parse, phrase, ruleLink, wordLink, wordText } from "../words.js";

/** @import {Card} from "../tree/cards.js" */
/** @import {View} from "../router.js" */
/** @import {Kin, Member} from "../types.js" */

const cardsAtFirst = 16;

/**
 * @param {Member} member
 * @returns {Member[]}
 */
const membersOf = (member) => [member, ...(member.children ?? []).flatMap(membersOf)];

/** @type {View} */
export async function family(parameters, signal) {
  const word = parameters.get("word") ?? "";
  const threshold = parameters.get("threshold") || lexicon.threshold;
  let kin = await get("family", { word, threshold }, signal);
  const facts = await morphology(word, isOn(parameters, "lists"), signal, () => rememberAll());

  const members = kin.families.flatMap((f) => f.trees).flatMap(membersOf);
  const entries = kin.families.flatMap((f) => f.entries);
  const parts = kin.parts ?? members.find((member) => entries.includes(member.word))?.parts ?? [];
  const nextSignal = series(signal);
  const slider = h("input", { type: "range", min: 0, max: 1, step: 0.01, value: threshold, id: "threshold", "aria-label": "Threshold", input: regroup });
  const level = h("output", { for: "threshold" });
  const forms = checkbox("Inflected forms", isOn(parameters, "forms"));
  const all = checkbox("Every word", isOn(parameters, "all"));
  const tally = h("span", { role: "status" });
  const stage = h("div", { class: "stage", dir: lexicon.direction });
  const rest = h("p", { class: "rest" });
  const keys = h("div");
  const opened = new Set(parameters.getAll("open"));
  let cardsShown = Math.max(cardsAtFirst, Number(parameters.get("boxes")) || 0);
  let room = 0;
  // The threshold of the trees on show, which lags behind the slider until the server answers.
  let drawnAt = slider.valueAsNumber;
  const lag = h("p", { class: "lag against", role: "status" });

  const unlessUsual = (/** @type {number} */ value) => value !== lexicon.threshold && String(value);

  function rememberAll() {
    level.value = decimal(slider.valueAsNumber);
    remember({
      word, threshold: unlessUsual(slider.valueAsNumber), forms: forms.input.checked, all: all.input.checked,
      open: [...opened], boxes: cardsShown > cardsAtFirst && cardsShown, lists: facts.unfolded(),
    });
  }

  async function regroup() {
    rememberAll();
    const wanted = slider.valueAsNumber;
    for (const part of [stage, tally]) part.classList.add("stale");
    kin = await get("family", { word, threshold: wanted }, nextSignal());
    drawnAt = wanted;
    for (const part of [stage, tally]) part.classList.remove("stale");
    fill(lag);
    redraw();
  }

  /** @param {string} under */
  function open(under) {
    opened.add(under);
    redraw();
    /** @type {SVGElement | null} */ (stage.querySelector(`.member[data-word="${CSS.escape(under)}"]`))?.focus({ preventScroll: true });
  }

  /** @param {string} chosen */
  const correctWord = (chosen) => attempt(() => amend(members.map((member) => member.word), chosen));

  function redraw() {
    const detail = { forms: forms.input.checked, all: all.input.checked, opened };
    const cards = kin.families.flatMap((f) => cardsOf(f, detail)).sort((a, b) => Number(b.asked) - Number(a.asked));
    const shown = detail.all ? cards : cards.slice(0, cardsShown);
    room = stage.clientWidth;
    const drawing = draw(shown, room, {
      open, follow: go, amend: correctWord, address: (other) => url("/family", { word: other, threshold: unlessUsual(drawnAt) }),
    });
    fill(stage, drawing);
    fill(keys, legend(drawing, room));
    fill(rest,
      shown.length < cards.length && h("button", { click: showMore }, `Show more of the ${count(cards.length - shown.length, "further family", "further families")}`),
      kin.omitted > 0 && ` The smallest coherent families, with ${count(kin.omitted, "word")}, are left out.`);
    fill(tally, describeTally(kin, cards, shown.length));
    rememberAll();
  }

  function showMore() {
    cardsShown += 2 * cardsAtFirst;
    redraw();
  }

  function saveDrawing() {
    const drawing = stage.querySelector("svg");
    if (drawing) save(drawing, parse(kin.word).lemma, `Each box is a coherent family, at threshold ${decimal(drawnAt)}.`);
  }

  for (const box of [forms, all]) box.input.addEventListener("change", () => attempt(redraw));
  connection.addEventListener("away", () => {
    if (drawnAt !== slider.valueAsNumber) fill(lag, `These are still the families at threshold ${decimal(drawnAt)}.`);
  }, { signal });
  addEventListener("resize", () => stage.clientWidth !== room && redraw(), { signal });
  const title = entries.length === 1 && !kin.formOf && !kin.analysis && !kin.parts ? entries[0] : kin.word;
  return {
    title: parse(title).lemma,
    shown: redraw,
    content: [
      wordHeading(title, [...describeReading(kin), ...describeParts(parts), kin.parts && "its head: ", tally]),
      facts.element,
      h("div", { class: "toolbar sticky" },
        h("div", { class: "slider" }, term("threshold", "Threshold"), slider, level),
        members.some((member) => member.link?.inflection) && forms.element,
        members.length > 25 && all.element,
        h("div", { class: "toolbar last" },
          h("button", { id: "amend", click: () => correctWord(entries[0]) }, "Correct a word…"), h("button", { id: "save", click: saveDrawing }, "Save as SVG"))),
      lag, stage, rest, compoundsOf(kin), h("footer", { class: "legend" }, keys, help()),
    ],
  };
}

/**
 * Returns the counts of words, families and links for the heading. Only families that have a card count as families. A
 * lone word that is drawn at the end of a rejected link, on another family's card, counts as "set apart".
 * @param {Kin} kin
 * @param {Card[]} cards
 * @param {number} shown how many of them are drawn
 */
function describeTally({ families, omitted }, cards, shown) {
  const words = families.flatMap((f) => f.trees).flatMap(membersOf).length;
  if (words === 1) return "no known relatives";
  const boxed = cards.reduce((sum, card) => sum + card.words, 0);
  const cuts = families.flatMap((f) => f.rejected).map(cutOf);
  const tally = (/** @type {string} */ cut, /** @type {string} */ one, /** @type {string} */ many) =>
    cuts.includes(cut) && `, ${count(cuts.filter((other) => other === cut).length, one, many)}`;
  return [
    `${count(boxed, "word")} in `,
    term("coherent family", count(cards.length, "coherent family", "coherent families")),
    shown < cards.length && ` (${shown} shown)`,
    words + omitted > boxed && `, ${count(words + omitted - boxed, "word")} set apart`,
    tally("rejected", "rejected link", "rejected links"), tally("compound", "link to a compound", "links to compounds"), tally("apart", "link split by you", "links split by you"),
  ];
}

/**
 * Says how a word that is not itself an entry led to this family, as in "a form of go".
 * @param {Kin} kin
 */
function describeReading({ formOf, predicted, rare, analysis, parts }) {
  if (formOf) return [predicted ? "not seen, but predicted as a form of " : "a form of ", wordLink(formOf), " · "];
  const lacking = rare ? "too rare to be an entry" : "not in the lexicon";
  if (!analysis) return rare || parts ? [`${lacking} · `] : [];
  return [`${lacking}, but made from `, wordText(analysis[0].base), " by ", list(analysis.map((link) => ruleLink(link.rule))), " · "];
}

/** @param {string[]} parts the parts of a compound, or none */
function describeParts(parts) {
  const links = parts.flatMap((part, i) => [i > 0 && " + ", wordLink(part)]);
  return parts.length > 0 ? ["a compound of ", h("span", { class: "parts" }, phrase(links)), " · "] : [];
}

/**
 * Lists the compounds that the word is a part of, which start families of their own.
 * @param {Kin} kin
 */
function compoundsOf({ families }) {
  const shownAtFirst = 24;
  const all = [...new Set(families.flatMap((f) => f.compounds ?? []))];
  const links = (/** @type {string[]} */ words) =>
    h("ul", { class: "inline compounds", dir: lexicon.direction }, words.map((word) => h("li", {}, wordLink(word))));
  return all.length > 0 && section("Compounds with it", links(all.slice(0, shownAtFirst)),
    all.length > shownAtFirst && h("details", {}, h("summary", {}, `${all.length - shownAtFirst} more`), links(all.slice(shownAtFirst))));
}

function help() {
  const key = (/** @type {string} */ name) => h("kbd", {}, name);
  return [
    hint("Each box is a ", term("coherent family"), ". The relatives of both words count too, so a likely link can still be rejected."),
    hint("Click a link's rule to see why. In the tree, the arrow keys move, ",
      key("Enter"), " opens a word, ", key("W"), " explains its link and ", key("E"), " corrects it."),
  ];
}
