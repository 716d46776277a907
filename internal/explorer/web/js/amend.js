// The dialog that corrects a word's base or its forms.

import { ApiError, get, lexicon } from "./api.js";
import { connection, outage } from "./connection.js";
import { correct } from "./correct.js";
import { attempt, fill, h, messageOf, modal, notify } from "./dom.js";
import { formText, spellingsOf } from "./paradigm/draw.js";
import { field, hint, section, select } from "./parts.js";
import { reload } from "./router.js";
import { suggest, wordInput } from "./suggest.js";
import { isolate, parse, plain, wordText } from "./words.js";

/** @import {Lexeme} from "./types.js" */

/**
 * Opens the dialog. When it closes, the view is drawn again if anything was corrected.
 * @param {string[]} words the words of the family, from which the user picks one to correct
 * @param {string} first the word that is picked at first
 */
export async function amend(words, first) {
  const picker = select(words.toSorted().map((word) => [word, isolate(plain(word))]), first);
  const [bases, forms] = [h("div"), h("ul", { class: "inline removable", dir: lexicon.direction })];
  const status = h("div", { class: "against", role: "alert" });
  const controls = h("fieldset", {},
    field("Word", picker),
    section("Made from", bases,
      wordRow("Another base…", "Set the base", (base) => correct("base", picker.value, base)),
      h("p", {}, h("button", { id: "root", click: () => save(() => correct("root", picker.value)) }, "It is a root"))),
    section("Forms", forms,
      formRow("Missing forms, with commas…", "Add", (missing) => correct("form", picker.value, missing, true)),
      wordRow("It is itself a form of…", "Make it a form", (lemma) => correct("form", lemma, picker.value))));
  const { dialog, closed } = modal("Correct a word", controls, status,
    h("p", { class: "toolbar" }, h("button", { id: "close", click: close }, "Close")));
  const typed = () => [...controls.querySelectorAll("input")].map((input) => input.value.trim()).filter(Boolean);
  let changed = false;

  /**
   * Returns a form of one field and one button, which saves a correction made from the field's text.
   * @param {HTMLElement} element
   * @param {HTMLInputElement} input
   * @param {string} action
   * @param {(text: string) => Promise<boolean>} make
   */
  function row(element, input, action, make) {
    function submit(/** @type {Event} */ event) {
      event.preventDefault();
      return input.value.trim() ? save(() => make(input.value.trim()), input) : input.focus();
    }
    return h("form", { class: "toolbar", submit }, element, h("button", {}, action));
  }

  /** @typedef {(name: string, action: string, make: (text: string) => Promise<boolean>) => HTMLFormElement} Row */

  /** @type {Row} */
  function formRow(name, action, make) {
    const input = wordInput({ placeholder: name, "aria-label": name });
    return row(input, input, action, make);
  }

  /** @type {Row} */
  function wordRow(name, action, make) {
    const { element, input } = suggest(name, (word) => {
      input.value = word; // the field keeps the word until the correction is saved
      input.form?.requestSubmit();
    });
    return row(element, input, action, make);
  }

  /**
   * Saves a correction, and then closes the dialog, unless another field still holds text.
   * @param {() => Promise<boolean>} make
   * @param {HTMLInputElement} [input] the field that the correction came from
   */
  async function save(make, input) {
    const focused = document.activeElement;
    const waits = () => fill(status, h("p", {}, `${outage} The correction will be saved when it is back.`));
    connection.addEventListener("away", waits);
    fill(status, hint("Saving and regrouping…"));
    controls.disabled = true;
    try {
      if (!(await make())) return fill(status);
      changed = true;
      if (input) input.value = "";
      if (!dialog.open) return await reload();
      if (typed().length === 0) return dialog.close();
      await show();
      fill(status, hint("Saved."));
    } catch (error) {
      if (!(error instanceof ApiError && dialog.open)) throw error;
      notify(""); // the dialog covers the page's notice, so the error goes into the dialog
      fill(status, h("p", {}, isolate(messageOf(error))));
    } finally {
      connection.removeEventListener("away", waits);
      controls.disabled = false;
      if (focused instanceof HTMLElement) focused.focus();
    }
  }

  /**
   * Closes the dialog, or warns first if the user has typed something and not saved it.
   * @param {Event} event
   */
  function close(event) {
    if (typed().length === 0 || controls.disabled) return dialog.close();
    event.preventDefault();
    fill(status, h("p", {}, isolate(`Not saved yet: ${typed().join("; ")}. Use the button beside it, or `),
      h("button", { class: "link", click: () => dialog.close() }, "discard it and close"), "."));
  }

  /** @param {Lexeme} lexeme */
  function showLexeme({ lemma, bases: links, forms: all }) {
    fill(bases, links.length === 0 ? hint("No other word.") : h("ul", { class: "rows" }, links.map(({ base, rule }) => h("li", {},
      h("span", {}, wordText(base), " ", h("small", {}, h("bdi", {}, rule))),
      h("button", { class: "link", click: () => save(() => correct("base", lemma, base)) }, "Only from this")))));
    const others = spellingsOf(all).filter(({ form }) => form.toLowerCase() !== parse(lemma).lemma.toLowerCase());
    fill(forms, others.map((one) => h("li", {}, h("button", {
      title: "It is no form of this word", "aria-label": `${one.form} is no form of it`,
      click: () => save(() => correct("apart", lemma, one.form)),
    }, formText(one), " ×"))));
  }

  async function show() {
    const word = picker.value;
    const { lexemes } = await get("word", { word });
    if (word !== picker.value) return;
    showLexeme(lexemes.find(({ lemma }) => lemma === word) ?? { lemma: word, frequency: 0, bases: [], forms: [] });
  }

  picker.addEventListener("change", () => attempt(show));
  dialog.addEventListener("cancel", close);
  await show();
  await closed;
  if (changed) await reload();
}
