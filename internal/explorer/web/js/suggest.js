// A text field that suggests words as one types.

import { get, lexicon, series } from "./api.js";
import { attempt, fill, h } from "./dom.js";
import { count, wordText } from "./words.js";

/** @import {Attributes} from "./dom.js" */
/** @import {Result} from "./types.js" */

/** @param {string} text */
export const looksLikeRegex = (text) => /^\^|\$$|\.[*+]|[[|\\]/.test(text);

/** @type {Record<string, string>} */
export const matchNotes = { form: "its lemma", base: "its base", typo: "similar spelling" };

let fields = 0;

/**
 * Returns a field for words of the lexicon's language.
 * @param {Attributes} attributes
 */
export const wordInput = (attributes) => h("input", {
  type: "text", dir: "auto", lang: lexicon.wordLanguage, autocomplete: "off", autocapitalize: "none", spellcheck: "false", maxlength: 200,
  ...attributes,
});

/**
 * Positions the list of suggestions outside its dialog, whose edge would cut it off. The list goes below the field,
 * unless it does not fit there and there is more room above.
 * @param {HTMLElement} options
 * @param {HTMLElement} input
 */
function float(options, input) {
  const gap = 6;
  const { left, top, bottom, width } = input.getBoundingClientRect();
  Object.assign(options.style, { position: "fixed", inset: "auto", left: `${left}px`, width: `${Math.max(width, 220)}px` });
  const [above, below] = [top - 2 * gap, innerHeight - bottom - 2 * gap];
  const down = below >= Math.min(above, options.scrollHeight);
  options.style.maxHeight = `${down ? below : above}px`;
  options.style.top = `${down ? bottom + gap : top - gap - options.offsetHeight}px`;
}

/**
 * Returns a text field with a list of suggestions under it.
 * @param {string} name
 * @param {(word: string, suggested: boolean) => void} choose gets the text as typed if no suggestion is marked
 */
export function suggest(name, choose) {
  const id = `suggestions-${++fields}`;
  const nextSignal = series();
  const options = h("ul", { id, role: "listbox", "aria-label": "Suggestions", hidden: true });
  const input = wordInput({
    role: "combobox", placeholder: name, "aria-label": name, "aria-controls": id, "aria-expanded": "false",
    "aria-autocomplete": "list", enterkeyhint: "go",
  });
  /** @type {Result[]} */
  let results = [];
  let marked = -1;

  /** @param {number} index -1 for none */
  function mark(index) {
    marked = index;
    Array.from(options.children).forEach((option, i) => (option.ariaSelected = String(i === index)));
    input.setAttribute("aria-activedescendant", index < 0 ? "" : `${id}-${index}`);
    options.children[index]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Result[]} found */
  function offer(found) {
    // If the user has marked a suggestion and then a newer list arrives, the same word stays marked.
    const chosen = results[marked]?.word;
    results = found;
    fill(options, found.map((result, i) =>
      h("li", { id: `${id}-${i}`, role: "option", click: () => finish(result.word, true) },
        wordText(result.word),
        h("small", {}, matchNotes[result.match] ?? (result.relatives > 0 && count(result.relatives, "relative"))))));
    options.hidden = found.length === 0;
    const dialog = input.closest("dialog");
    if (dialog && found.length > 0) {
      float(options, input);
      dialog.onscroll = () => float(options, input);
    }
    input.ariaExpanded = String(!options.hidden);
    mark(found.findIndex((result) => result.word === chosen));
  }

  function close() {
    nextSignal();
    offer([]);
  }

  /**
   * @param {string} word
   * @param {boolean} suggested
   */
  function finish(word, suggested) {
    input.value = "";
    close();
    choose(word, suggested);
  }

  input.addEventListener("input", () => attempt(async () => {
    const q = input.value.trim();
    mark(-1);
    if (!q || looksLikeRegex(q)) return close();
    offer((await get("search", { q, limit: 9 }, nextSignal())).results);
  }));
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: results.length }[event.key];
    if (event.isComposing) return;
    if (step !== undefined) {
      event.preventDefault();
      mark(((marked + 1 + step) % (results.length + 1)) - 1);
    } else if (event.key === "Enter" && input.value.trim()) {
      event.preventDefault(); // or it would press the button of a dialog that the choice opens
      finish(results[marked]?.word ?? input.value.trim(), marked >= 0);
    } else if (event.key === "Escape") {
      if (!input.closest("dialog")) return input.blur();
      if (!options.hidden) event.preventDefault(); // the first Escape closes only the list
      close();
    }
  });
  input.addEventListener("blur", close);
  options.addEventListener("mousedown", (event) => event.preventDefault()); // or the blur would come before the click
  return { input, element: h("div", { class: "suggest" }, input, options) };
}
