// The page of a pair of words: the verdict, its evidence, and the controls with which the user labels, joins or splits
// them.

import { ApiError, get, url } from "../api.js";
import { classControls, classes } from "../classes.js";
import { correct } from "../correct.js";
import { attempt, fill, h, holding } from "../dom.js";
import { contexts, figures, likenessInForm, likenessInUse, odds, path, reasons } from "../evidence.js";
import { onCommands, undoKey } from "../keys.js";
import { submit } from "../labels.js";
import { sent } from "../outbox.js";
import { bar, hint, section } from "../parts.js";
import { go } from "../router.js";
import { suggest } from "../suggest.js";
import { term } from "../terms.js";
import { decimal, isolate, list, pairUrl, parse, plain, wordLink, wordText } from "../words.js";

/** @import {Page, View} from "../router.js" */
/** @import {Pair} from "../types.js" */

/** @type {View} */
export async function pair(parameters, signal) {
  const asked = { a: parameters.get("a") ?? "", b: parameters.get("b") ?? "" };
  await sent();
  try {
    return pairPage(await get("pair", asked, signal), signal);
  } catch (error) {
    if (error instanceof ApiError && error.word) return misspelt(asked, error);
    throw error;
  }
}

/**
 * Returns the page for a pair with an unknown word. The user can correct that word without typing the other again.
 * @param {{a: string, b: string}} asked
 * @param {ApiError} error
 * @returns {Page}
 */
function misspelt({ a, b }, { word, message, near }) {
  const inFirst = word === a.normalize();
  const address = (/** @type {string} */ meant) => (inFirst ? pairUrl(meant, b) : pairUrl(a, meant));
  const other = inFirst ? b : a;
  return {
    title: "Not found",
    content: h("section", { class: "empty" },
      h("h1", {}, isolate(message)),
      near.length > 0 && h("p", { class: "lead" }, "Compare ", wordText(other), " with ", list(near.map((meant) => h("a", { href: address(meant) }, wordText(meant)))), "?"),
      suggest(`Compare ${plain(other)} with…`, (meant) => go(address(meant))).element),
  };
}

/**
 * @param {Pair} found
 * @param {AbortSignal} signal
 * @returns {Page}
 */
function pairPage(found, signal) {
  const [a, b] = [found.a.word, found.b.word];
  const { formA, formB } = found;
  const evidence = h("div");
  const [inOdds, inForm] = [h("div"), h("div")];
  const corrector = (/** @type {"join" | "apart"} */ kind) => h("button", { id: kind, click: () => regroup(kind) });
  const [join, apart] = [corrector("join"), corrector("apart")];

  /** @param {Pair} now */
  function show(now) {
    fill(evidence, heading(now), a !== b && verdict(now));
    fill(inOdds, odds(now));
    fill(join, now.sameFamily ? "Keep together" : "Join");
    fill(apart, now.sameFamily ? "Split" : "Keep apart");
  }

  /**
   * Joins or splits the pair. Only the evidence is drawn again, so the user can go on labelling meanwhile.
   * @param {"join" | "apart"} kind
   * @returns {Promise<void>}
   */
  const regroup = (kind) => holding([join, apart], async () => {
    if (await correct(kind, a, b)) show({ ...await get("pair", { a, b }, signal), formA, formB });
  });

  show(found);
  if (a !== b) attempt(async () => fill(inForm, likenessInForm((await get("compare", { a, b }, signal)).metrics)));
  return {
    title: `${formA ?? parse(a).lemma} and ${formB ?? parse(b).lemma}`,
    content: h("div", { class: "with-aside" },
      evidence,
      h("aside", {},
        found.a.known && found.b.known && a !== b && [
          labelling(found, signal),
          section("Correct the lexicon", h("p", { class: "toolbar" }, join, apart),
            hint("A ", h("a", { href: url("/corrections") }, "correction"), " wins over the model, at once.")),
        ],
        a !== b && figures(inOdds, likenessInUse(found), inForm))),
  };
}

/**
 * Shows the two words as the user typed them. If one is an inflected form, such as went, it also names the lemma that
 * is judged in its place.
 * @param {Pair} found
 */
function heading({ a, b, formA, formB, path: links }) {
  /** @type {[string | undefined, string][]} */
  const sides = [[formA, a.word], [formB, b.word]];
  const [first, second] = sides.map(([form, word]) => (form ? wordLink(form) : wordLink(word, links.find((l) => l.derived === word))));
  const readings = sides.flatMap(([form, word]) => (form ? [wordText(form), " is a form of ", wordLink(word), ". "] : []));
  return [
    h("div", { class: "heading" }, h("h1", {}, first, h("span", { class: "between" }, " and "), second),
      readings.length > 0 && h("p", {}, readings)),
    a.word === b.word && h("div", { class: "verdict for" },
      h("p", {}, h("strong", {}, "One word")), hint("There is no link between them to judge.")),
  ];
}

/** @param {Pair} found */
function verdict(found) {
  const related = found.related >= 0.5;
  const usage = contexts(found);
  return [
    h("div", { class: related ? "verdict for" : "verdict against" },
      h("p", {}, h("strong", {}, found.compound ? "A compound and its part" : describeProbability(found.related)), h("span", {}, `probability ${decimal(found.related)}`)),
      bar(related ? "gauge" : "gauge low", found.related),
      hint(isolate(found.note), " ", term("transparency", "Transparency"), ` of meaning: ${decimal(found.transparency)}.`)),
    reasons(found), path(found), usage && section("How they are used", usage),
  ];
}

/** @param {number} probability */
function describeProbability(probability) {
  if (probability >= 0.5) return probability >= 0.8 ? "Related" : "Probably related";
  return probability <= 0.2 ? "Not related" : "Probably not related";
}

/**
 * @param {Pair} found
 * @param {AbortSignal} signal
 */
function labelling({ a: { word: a }, b: { word: b }, labels }, signal) {
  const status = h("p", { class: "hint", role: "status", id: "label-status" });
  const inForce = () => labels.at(-1) ?? "";
  let saving = 0;

  /** @param {string} letter */
  function label(letter) {
    if (letter !== inForce()) change([...labels, letter]);
  }

  function undo() {
    if (inForce()) change(labels.slice(0, -1)); // an earlier label may count again
  }

  /** @param {string[]} next */
  function change(next) {
    const saved = submit({ a, b, before: inForce(), after: next.at(-1) ?? "", action: next.length > labels.length ? "add" : "remove" });
    labels = next;
    saving++;
    show();
    attempt(async () => {
      if (!(await saved)) ({ labels } = await get("pair", { a, b }, signal));
      saving--;
      show();
    });
  }

  function show() {
    const letter = inForce();
    for (const button of buttons.querySelectorAll("button")) button.ariaPressed = String(button.value === letter);
    if (saving > 0) fill(status, "Saving…");
    else if (letter) fill(status, `Saved as ${letter}, ${classes[letter][0].toLowerCase()}. `,
      h("button", { class: "link", click: undo }, "Undo ", h("kbd", {}, undoKey)));
    else fill(status, "No label yet. ", h("a", { href: url("/review") }, "Review"), " shows how to put labels to use.");
  }

  const { buttons, commands } = classControls(label);
  onCommands({ ...commands, [undoKey]: undo }, signal);
  show();
  return section("Your label", buttons, status);
}
