// Labels the most uncertain pairs, one after another.

import { get, lexicon, series, url } from "../api.js";
import { classControls, classMark, classes } from "../classes.js";
import { attempt, byId, fill, h } from "../dom.js";
import { contexts } from "../evidence.js";
import { onCommands, undoKey } from "../keys.js";
import { menu } from "../menu.js";
import { sent } from "../outbox.js";
import { bar, command, field, hint, ruleSelect, section } from "../parts.js";
import { Queue } from "../queue.js";
import { go } from "../router.js";
import { trainingPanel } from "../training.js";
import { arrow, count, decimal, isolate, pairLink, pairUrl, phrase, plain, ruleLink, whole, wordLink } from "../words.js";

/** @import {View} from "../router.js" */
/** @import {Labels, Link} from "../types.js" */

/** @type {View} */
export async function review(parameters, signal) {
  const rule = parameters.get("rule") ?? "";
  const nextSignal = series(signal);
  const question = h("div", { class: "question", "aria-live": "polite" });
  const usage = h("div", { class: "usage" });
  const progress = h("div", { class: "progress" });
  const status = h("span", { class: "hint", role: "status", id: "label-status" });
  const labelled = h("div");
  const queue = new Queue(rule, signal, () => {
    ask();
    return tally();
  });
  await sent();
  const [{ rules }, training] = await Promise.all([get("rules", {}, signal), trainingPanel(signal, tally), queue.load()]);
  /** @type {Link | undefined} */
  let asked;
  let reports = 0;

  function ask() {
    const link = queue.current;
    fill(progress, bar("gauge", 1 - queue.left / Math.max(1, queue.total)),
      `${whole(queue.total - queue.left)} of ${count(queue.total, "link")} judged${queue.skipped ? `, ${whole(queue.skipped)} skipped` : ""}`);
    if (link && link === asked) return;
    asked = link;
    fill(usage);
    const pairSignal = nextSignal();
    if (!link) return fill(question, describeEnd(queue));
    fill(question,
      h("p", { class: "pair" }, phrase(wordLink(link.base), arrow(), wordLink(link.derived, link))),
      hint(ruleLink(link.rule), ` probability ${decimal(link.probability)} · `, h("a", { href: pairUrl(link.base, link.derived) }, "see the evidence")));
    attempt(async () => fill(usage, contexts(await get("pair", { a: link.base, b: link.derived }, pairSignal))));
  }

  async function tally() {
    const labels = await get("labels", { limit: 8 }, signal);
    training.allow(labels.total);
    fill(labelled, describeLabels(labels));
  }

  /**
   * Reports an action in the status line. It waits until the action is saved, and says nothing if a later action has
   * been reported meanwhile.
   * @param {string} done
   * @param {Promise<boolean>} [saved]
   */
  async function report(done, saved) {
    const mine = ++reports;
    if (saved) fill(status, "Saving…");
    const text = !saved || await saved ? isolate(done) : "Not saved.";
    if (saved) await sent(); // wait for earlier labels too, or "Skipped" would suggest that they are saved
    if (mine === reports) fill(status, text);
  }

  /** @param {string} letter "" to skip */
  function answer(letter) {
    const link = queue.current;
    if (!link) return void report("No pair is on show.");
    const pair = `${plain(link.base)} → ${plain(link.derived)}`;
    report(letter ? `Saved ${letter} for ${pair}` : `Skipped ${pair}`, queue.answer(letter));
    ask();
  }

  function undo() {
    const saved = queue.undo();
    report(saved ? "Undone." : "Nothing to undo.", saved);
    ask();
  }

  await tally();
  ask();
  const skip = () => answer("");
  const { buttons, commands } = classControls(answer);
  const picker = menu(ruleSelect(rules, rule, "all rules"), async (chosen) => {
    await go(url("/review", { rule: chosen }));
    byId("desk")?.focus({ preventScroll: true }); // leave the menu, so that the digit keys give labels again
  });
  onCommands({ ...commands, 0: skip, [undoKey]: undo }, signal);
  return {
    title: "Review",
    content: h("div", { class: "with-aside review" },
      h("div", {},
        h("div", { class: "heading" }, h("h1", {}, "Review"), h("p", {}, "The pairs that the model is least sure of come first.")),
        h("div", { class: "toolbar filters" }, field("Rule", picker), progress),
        h("div", { class: "desk", id: "desk", tabindex: -1 },
          question, buttons,
          h("div", { class: "toolbar" },
            h("button", { id: "undo", click: undo }, h("kbd", {}, undoKey), " Undo"),
            h("button", { id: "skip", click: skip }, h("kbd", {}, "0"), " Skip"), status)),
        usage),
      h("aside", {}, labelled, training.element)),
  };
}

/** @param {Queue} queue */
function describeEnd(queue) {
  if (queue.waiting) return h("p", { class: "pair" }, "Waiting for the server…");
  if (queue.skipped === 0) return h("p", { class: "pair" }, "Nothing is left to review.");
  return [
    h("p", { class: "pair" }, `You skipped ${count(queue.skipped, "pair")}.`),
    h("p", {}, h("button", { click: () => queue.unskip() }, "Review the skipped pairs")),
  ];
}

/** @param {Labels} labels */
const describeLabels = ({ total, classes: counts, labels, command: line }) => section(count(total, "label"),
  h("p", { class: "counts" }, Object.keys(classes).map((letter) => h("span", {}, classMark(letter), whole(counts[letter] ?? 0)))),
  h("ul", { class: "rows recent" }, labels.map((label) => h("li", {},
    pairLink({ base: label.a, derived: label.b }, " · "), classMark(label.class)))),
  total === 0 && hint("Each is saved at once to ", h("code", {}, lexicon.files.labels)),
  line && command("To get a lexicon with your labels, corrections and saved model, run:", line));
