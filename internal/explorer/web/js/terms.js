// The technical terms that the page uses, each with an explanation in plain words.

import { h } from "./dom.js";

const meanings = {
  "coherent family": "A group of linked words that hold together in meaning. Words that only look alike fall into different ones.",
  threshold: "How sure the lexicon must be to keep two words in one family. Raise it for smaller, safer families.",
  transparency: "How plainly one word's meaning shows in the other, from 0 to 1: writer is plain, professor is dim.",
  reliability: "The mean probability that the pairs of a rule are related in meaning.",
  productivity: "How readily an affix makes new words. Baayen's P is the share of its uses that are words seen only once.",
  types: "The number of different words that have it as their last affix.",
  tokens: "How often those words occur in all.",
  hapaxes: "Those of its words that occur just once.",
  relatives: "The other words of its coherent family. Words behind a rejected link do not count.",
  weight: "How much a match counts in ranking, from 0 to 1. The word's own forms count fully.",
  likeness: "How alike the words around the two are, as a cosine: about 0 for strangers, and 1 for the same use.",
  "shared contexts": "How many words occur near both.",
  "LMI cosine": "Likeness from the counted contexts alone, the telling ones weighing most: 0 if they share none, 1 if all.",
  "forward rank": "How near in use the second word is to the first, beside other words: 1 is nearest.",
  "backward rank": "How near in use the first word is to the second, beside other words: 1 is nearest.",
  Combined: "A ranking learned from all evidence: the word's family first, then words made by the same rule.",
  LCPref: "The number of letters that the two share at the start.",
  LCSuff: "The number of letters that the two share at the end.",
  Levenshtein: "How few edits turn one spelling into the other: 1 is none.",
  DPW: "The chance that a model of spelling takes one word for the other.",
  Proxinette: "The runs of letters that the two share, the rare ones counting most.",
  PHACTS: "How near the two lie on a map that was trained on spellings.",
  F1: "How well it finds the related pairs and no others, from 0 to 1.",
  AUC: "The chance that it ranks a related pair above an unrelated one. Guessing gives 0.5.",
};

/** @typedef {keyof typeof meanings} Term */

/**
 * Returns a term that explains itself when it is pointed at, tapped or pressed.
 * @param {Term} name
 * @param {string} [text] as it stands in the sentence
 */
export function term(name, text = name) {
  const button = h("button", { class: "term", type: "button", title: meanings[name], click: explain }, text);

  function explain() {
    const tip = h("span", { class: "tip", popover: "auto", role: "status" }, meanings[name]);
    tip.addEventListener("toggle", (event) => event.newState === "closed" && tip.remove());
    button.after(tip);
    tip.showPopover();
    const { left, bottom } = button.getBoundingClientRect();
    tip.style.left = `${Math.max(8, Math.min(left, document.documentElement.clientWidth - tip.offsetWidth - 8))}px`;
    tip.style.top = `${bottom + scrollY + 4}px`;
  }

  return button;
}
