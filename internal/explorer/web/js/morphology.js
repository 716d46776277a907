// What a word's page says of the word itself: its morphemes, its forms, and what a search for it matches.

import { get, lexicon, url } from "./api.js";
import { attempt, fill, h } from "./dom.js";
import { countedForm, predictionKey, spellingsOf } from "./paradigm/draw.js";
import { hint, section } from "./parts.js";
import { term } from "./terms.js";
import { decimal, foreign, isolate, wordLink, wordText } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @import {Lexeme, Match, Word} from "./types.js" */
/** @typedef {<T>(items: T[], draw: (item: T) => Child) => HTMLElement} Lister */

const itemsAtFirst = 8;
// How many milliseconds the page waits for this section before it is drawn without it. The first answer can be slow,
// because the server makes its indexes then, and the family should not have to wait for that.
const patience = 500;

/**
 * @param {string} word
 * @param {boolean} unfolded whether long lists are shown whole
 * @param {AbortSignal} signal
 * @param {() => void} changed is called when the user unfolds them
 */
export async function morphology(word, unfolded, signal, changed) {
  const element = h("div", { class: "morphology", "aria-busy": "true" }, hint("Working out its morphemes and forms…"));
  const answers = Promise.all([get("word", { word }, signal), get("expand", { word }, signal)]).finally(() => (element.ariaBusy = null));

  async function show() {
    const [itself, { terms }] = await answers;
    fill(element, morphemes(itself), paradigms(word, itself.lexemes, listed), searchMatches(terms, listed));
  }

  function unfold() {
    unfolded = true;
    changed();
    return show();
  }

  /** @type {Lister} */
  function listed(items, draw) {
    const shown = unfolded || items.length <= itemsAtFirst + 1 ? items : items.slice(0, itemsAtFirst);
    return h("ul", { class: "inline", dir: lexicon.direction }, shown.map((item) => h("li", {}, draw(item))),
      shown.length < items.length && h("li", {}, h("button", { class: "link", dir: "ltr", click: unfold }, `${items.length - shown.length} more`)));
  }

  await Promise.race([attempt(show), new Promise((resume) => setTimeout(resume, patience))]);
  signal.throwIfAborted();
  return { element, unfolded: () => unfolded };
}

/** @param {Word} word */
const morphemes = ({ morphemes: all, bracketing }) => section("Morphemes",
  h("ol", { class: "morphemes", dir: lexicon.direction }, all.map(({ plain, role, affix }) =>
    h("li", { class: role }, affix ? h("a", { class: "quiet", href: url("/affix", { name: affix }) }, wordText(affix)) : wordText(plain), h("small", {}, role)))),
  all.length > 2 && hint(h("bdi", { title: "The order of the steps", ...foreign() }, bracketing)));

/**
 * @param {string} word
 * @param {Lexeme[]} lexemes
 * @param {Lister} listed
 */
const paradigms = (word, lexemes, listed) => section("Forms",
  lexemes.length === 0 && hint("The lexicon lacks this word."),
  lexemes.map(({ lemma, forms }) => h("div", { class: "paradigm", dir: lexicon.direction },
    lexemes.length > 1 && h("strong", {}, wordLink(lemma)), listed(spellingsOf(forms), countedForm))),
  lexemes.some(({ forms }) => forms.some((form) => form.features)) &&
    hint(h("a", { href: url("/forms", { word }) }, "See them as a table")),
  predictionKey(lexemes.flatMap(({ forms }) => spellingsOf(forms))));

/**
 * @param {Match[]} matches
 * @param {Lister} listed
 */
function searchMatches([own, ...others], listed) {
  const weighted = (/** @type {Match} */ { key, weight, reason, spellings }) =>
    h("span", { title: isolate(spellings.join(", ")) }, spellings.length > 0 ? wordLink(key) : wordText(key),
      h("small", {}, `${decimal(weight)} ${reason}`));
  return section("A search for it matches",
    listed(own.spellings.length > 0 ? own.spellings : [own.key], (spelling) => wordText(spelling)),
    others.length > 0 && [hint("and these with their forms, at a lower ", term("weight"), ":"), listed(others, weighted)]);
}
