// The five classes that a pair can be given, as buttons and keys.

import { h } from "./dom.js";

/** @type {Record<string, [name: string, meaning: string]>} */
export const classes = {
  R: ["Related", "in form and in meaning"],
  M: ["Morphological", "in form, no longer in meaning"],
  N: ["Not related", "alike by accident"],
  L: ["Lemma error", "one is not a lemma"],
  C: ["Compound", "one is a compound of the other"],
};

/**
 * Shows a class by its letter in a label file.
 * @param {string} letter
 */
export const classMark = (letter) => h("abbr", { class: "class", title: classes[letter][0] }, letter);

/**
 * Returns a button and a keyboard command for each class. The keys are 1 to 5, and not the classes' letters: a user who
 * types "run" to search for it must not label the pair R.
 * @param {(letter: string) => void} choose
 * @returns {{buttons: HTMLElement, commands: Record<string, () => void>}}
 */
export function classControls(choose) {
  const commands = Object.fromEntries(Object.keys(classes).map((letter, i) => [i + 1, () => choose(letter)]));
  const buttons = h("div", { class: "classes", role: "group", "aria-label": "Label this pair" },
    Object.entries(classes).map(([letter, [name, meaning]], i) =>
      h("button", { value: letter, "aria-keyshortcuts": i + 1, click: commands[i + 1] },
        h("kbd", {}, `${i + 1}`), h("strong", {}, name), h("small", {}, meaning))));
  return { buttons, commands };
}
