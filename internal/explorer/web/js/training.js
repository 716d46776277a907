// Retrains the model on the labels, and shows how the held-out score moved.

import { get, post } from "./api.js";
import { fill, h, holding } from "./dom.js";
import { hint, section, table } from "./parts.js";
import { term } from "./terms.js";
import { count } from "./words.js";

/** @import {Run} from "./types.js" */

/**
 * @param {number} now
 * @param {number} before
 */
function change(now, before) {
  const step = Number((now - before).toFixed(3));
  return h("span", { class: step < 0 ? "against" : "for" }, step === 0 ? "±0" : `${step < 0 ? "−" : "+"}${Math.abs(step).toFixed(3)}`);
}

/** @param {Run[]} runs the newest first */
function scores([run, ...earlier]) {
  /** @type {(name: string, f1: number, auc?: number) => string[]} */
  const row = (name, f1, auc) => [name, f1.toFixed(3), auc?.toFixed(3) ?? ""];
  return table([{ title: `On ${count(run.labels, "label")}` }, { title: term("F1"), kind: "number" }, { title: term("AUC"), kind: "number" }], [
    row("All pairs called R", run.allRelatedF1),
    row("Default model", run.defaultF1, run.defaultAUC),
    row("Retrained", run.f1, run.auc).map((cell) => h("strong", {}, cell)),
    ["Change", change(run.f1, run.defaultF1), change(run.auc, run.defaultAUC)],
    ...earlier.slice(0, 3).map((old) => row(`Earlier, on ${old.labels}`, old.f1, old.auc).map((cell) => h("small", {}, cell))),
  ]);
}

/**
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} saved is called when a model has been saved
 */
export async function trainingPanel(signal, saved) {
  const { runs, fewest } = await get("training", {}, signal);
  const result = h("div", { id: "scores" });
  const status = h("div", { class: "hint", role: "status" });
  const need = hint();
  /** @type {HTMLButtonElement} */
  const retrain = h("button", { id: "retrain", click: () => holding([retrain, keep], train) }, "Retrain");
  /** @type {HTMLButtonElement} */
  const keep = h("button", { hidden: true, click: () => holding([retrain, keep], save) }, "Save the model");

  /** @param {Run[]} all */
  function show(all) {
    keep.hidden = false;
    fill(result, scores(all),
      all[0].warning && h("p", { class: "against" }, `${all[0].warning} Label more pairs before you use it.`),
      hint("Retraining is cross-validated, with no word on both sides. Uncertain pairs are hard, so expect lower scores than on a random sample."));
  }

  async function train() {
    fill(status, "Training…");
    show((await post("training").finally(() => fill(status))).runs);
  }

  async function save() {
    const { path } = await post("model");
    await saved();
    fill(status, "Saved as ", h("code", {}, path), ". The command above now has it judge the other links.");
  }

  if (runs.length > 0) show(runs);
  return {
    element: section("Model", result, h("p", { class: "toolbar" }, retrain, keep), need, status),
    /** @param {number} labels */
    allow(labels) {
      retrain.disabled = labels < fewest;
      fill(need, retrain.disabled && `Training needs ${count(fewest - labels, "more label")}.`);
    },
  };
}
