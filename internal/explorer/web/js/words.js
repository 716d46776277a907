// How words, links and numbers are written.

import { lexicon, url } from "./api.js";
import { h } from "./dom.js";

/** @import {Child} from "./dom.js" */
/** @typedef {{base: string, rule?: string}} Source What a word is made from. */

/** @type {Record<string, string>} */
export const partsOfSpeech = { N: "noun", V: "verb", A: "adjective", B: "adverb", X: "other" };

/**
 * Splits govern_V into its lemma and a short tag for display.
 * @param {string} word
 */
export function parse(word) {
  const [, lemma = word, pos = "", gender = ""] = word.match(/^(.+)_([NVABX])([mfn]?)$/s) ?? [];
  return { lemma, tag: ({ N: "n", V: "v", A: "adj", B: "adv", X: "x" }[pos] ?? "") + (gender && `.${gender}`) };
}

/**
 * Returns a word as plain text for a message: govern_V gives "govern (v)".
 * @param {string} word
 */
export function plain(word) {
  const { lemma, tag } = parse(word);
  return tag ? `${lemma} (${tag})` : lemma;
}

const rightToLeft = /[-…]*(?:[\p{scx=Arab}\p{scx=Hebr}\p{scx=Syrc}\p{scx=Thaa}\p{scx=Nkoo}\p{scx=Adlm}][-…\u200c\u200d]*)+/gu;

/**
 * Wraps each right-to-left word in Unicode's isolate marks, so that it cannot reorder the English around it.
 * @param {string} text
 */
export const isolate = (text) => text.replace(rightToLeft, "\u2067$&\u2069");

/** @param {string} text */
export const isRightToLeft = (text) => isolate(text) !== text;

/**
 * Puts words in a row that reads in the direction of the lexicon's language.
 * @param {Child[]} words
 */
export const phrase = (...words) => h("span", { dir: lexicon.direction }, ...words);

/** The attributes of text in the lexicon's language, for screen readers, hyphens and fonts. An empty lang says that it is unknown. */
export const foreign = () => ({ lang: lexicon.wordLanguage, translate: "no" });

export const arrow = () => h("span", { class: "between" }, lexicon.direction === "rtl" ? " ← " : " → ");

const graphemes = new Intl.Segmenter();

/**
 * Splits a word into prefix, stem and suffix, so that the page can colour what it adds to its base. The stem is the
 * longest stretch of letters that the two share, ignoring case and accents. So ungovernable, with the base govern,
 * gives ["un", "govern", "able"].
 * @param {string} word
 * @param {Source} [source]
 * @returns {[string, string, string]}
 */
export function affixes(word, source) {
  if (!source) return ["", parse(word).lemma, ""];
  const { base, rule = "" } = source;
  const [own, other] = [word, base].map((w) => Array.from(graphemes.segment(parse(w).lemma), (piece) => piece.segment));
  const [a, b] = [own, other].map((letters) => letters.map((letter) => letter.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "")));
  let start = 0;
  let length = 0;
  for (let i = 0; i + length < a.length; i++) {
    for (let j = 0; j + length < b.length; j++) {
      let n = 0;
      while (i + n < a.length && a[i + n] === b[j + n]) n++;
      if (n > length) [start, length] = [i, n];
    }
  }
  // If the stem itself changes, as from sing to song, the shared stretch is too short to mean anything, and we mark no
  // affix.
  if (2 * length <= b.length) return ["", own.join(""), ""];
  // If the rule is named for its suffix, we trust the name over the shared stretch: writer is writ-er, and not write-r.
  const suffix = rule.match(/^-(\p{L}+)/u)?.[1];
  if (suffix && own.join("").endsWith(suffix)) length = Math.max(1, Math.min(length, own.length - start - [...graphemes.segment(suffix)].length));
  return [own.slice(0, start).join(""), own.slice(start, start + length).join(""), own.slice(start + length).join("")];
}

/**
 * @param {string} word
 * @param {Source} [source] if given, the affixes that the word adds to this base are marked
 */
export function wordText(word, source) {
  const [before, stem, after] = affixes(word, source);
  const { tag } = parse(word);
  const affix = (/** @type {string} */ text) => text && h("span", { class: "affix" }, text);
  return h("bdi", { class: "word", ...foreign() },
    affix(before), stem, affix(after), tag && h("span", { class: "tag", lang: "en" }, `\u00a0${tag}`));
}

/** @param {string} word */
export const familyUrl = (word) => url("/family", { word });

/**
 * @param {string} a
 * @param {string} b
 */
export const pairUrl = (a, b) => url("/pair", { a, b });

/**
 * @param {string} word
 * @param {Source} [source]
 */
export const wordLink = (word, source) => h("a", { class: "quiet", href: familyUrl(word) }, wordText(word, source));

/**
 * @param {Source & {derived: string}} link
 * @param {string} [between] in place of an arrow
 */
export const pairLink = (link, between) =>
  h("a", { class: "quiet", href: pairUrl(link.base, link.derived) },
    phrase(wordText(link.base), between ? h("span", { class: "between" }, between) : arrow(), wordText(link.derived, link)));

/** @param {string} name */
export const ruleLink = (name) => h("a", { class: "rule", dir: "auto", href: url("/rule", { name }), ...foreign() }, name);

/** @param {Node[]} items words, or things made of words */
export const list = (items) => phrase(items.flatMap((item, i) => (i ? [lexicon.direction === "rtl" ? "، " : ", ", item] : [item])));

/** @param {number} value */
export const whole = (value) => Math.round(value).toLocaleString("en");

/** @param {number} value */
export const decimal = (value) => value.toFixed(2);

/**
 * @param {number} n
 * @param {string} one
 * @param {string} [many]
 */
export const count = (n, one, many = `${one}s`) => `${whole(n)} ${Math.round(n) === 1 ? one : many}`;
