// Draws a paradigm's tables, and single forms.

import { lexicon } from "../api.js";
import { h } from "../dom.js";
import { hint } from "../parts.js";
import { count, whole, wordText } from "../words.js";
import { fit } from "./layout.js";

/** @import {Form} from "../types.js" */
/** @import {Column, Entry, Table} from "./layout.js" */

/**
 * Returns a form as every view shows it. A form that is predicted but was never seen has a star, as in a grammar book.
 * @param {Pick<Form, "form" | "predicted">} form
 */
export const formText = ({ form, predicted }) =>
  (predicted ? h("span", { class: "predicted", title: "not seen, but predicted" }, "*", wordText(form)) : wordText(form));

/** @param {Form} form */
export const countedForm = (form) => [formText(form), form.frequency >= 0.5 && h("small", {}, whole(form.frequency))];

/** @param {Pick<Form, "predicted">[]} forms */
export const predictionKey = (forms) => forms.some((form) => form.predicted) && hint("* Not seen, but predicted.");

/**
 * Merges the forms that are spelled alike, such as walked as past tense and as participle, and adds up their
 * frequencies. A spelling counts as predicted only if all its forms are.
 * @param {Form[]} forms
 */
export function spellingsOf(forms) {
  /** @type {Map<string, Form>} */
  const all = new Map();
  for (const { form, frequency, predicted } of forms) {
    const before = all.get(form) ?? { frequency: 0, predicted: true };
    all.set(form, { form, frequency: before.frequency + frequency, predicted: before.predicted && predicted });
  }
  return [...all.values()];
}

/**
 * @param {Entry[]} entries
 * @param {string} asked the spelling to point out
 */
function cell(entries, asked) {
  const shownAtFirst = 4;
  const item = (/** @type {Entry} */ entry) => h("li", { title: entry.frequency >= 0.5 && count(entry.frequency, "use") },
    entry.form.toLowerCase() === asked.toLowerCase() ? h("mark", {}, formText(entry)) : formText(entry),
    entry.note && h("small", {}, entry.note));
  const [first, rest] = entries.length > shownAtFirst + 1 ? [entries.slice(0, shownAtFirst), entries.slice(shownAtFirst)] : [entries, []];
  return h("td", { dir: lexicon.direction },
    entries.length === 0 ? h("small", {}, "–") : h("ul", {}, first.map(item)),
    rest.length > 0 && h("details", {}, h("summary", {}, `${rest.length} more`), h("ul", {}, rest.map(item))));
}

/** @param {Column[]} columns */
function head(columns) {
  const starts = columns.filter((column, i) => !column.group || column.group !== columns[i - 1]?.group);
  const grouped = columns.filter((column) => column.group);
  return columns.some((column) => column.name || column.group) && h("thead", {},
    h("tr", {}, h("td", { rowspan: grouped.length > 0 && 2 }), starts.map(({ group, name }) => (group
      ? h("th", { scope: "col", colspan: grouped.filter((column) => column.group === group).length }, group)
      : h("th", { scope: "col", rowspan: grouped.length > 0 && 2 }, name)))),
    grouped.length > 0 && h("tr", {}, grouped.map(({ name }) => h("th", { scope: "col" }, name))));
}

/**
 * @param {Table} table
 * @param {string} asked
 */
const drawTable = ({ caption, rows, columns }, asked) => h("table", { class: "grid" },
  caption && h("caption", {}, caption), head(columns),
  h("tbody", {}, rows.map((name, i) => h("tr", {}, h("th", { scope: "row" }, name), columns.map(({ cells }) => cell(cells[i], asked))))));

/**
 * Fills an element with tables. A table that is too wide for it is cut into several, so that a phone need not scroll
 * sideways.
 * @param {HTMLElement} stage
 * @param {Table[]} tables
 * @param {string} asked
 */
export function drawTables(stage, tables, asked) {
  stage.replaceChildren(...tables.flatMap((table) => {
    // Only the browser knows how narrow each column can be, in the user's font and size.
    const trial = drawTable(table, asked);
    trial.style.width = "min-content";
    stage.append(trial);
    const [names, ...widths] = Array.from(trial.tBodies[0].rows[0].cells, (column) => column.getBoundingClientRect().width);
    trial.remove();
    const parts = fit(table, stage.clientWidth - names, (column) => widths[table.columns.indexOf(column)]);
    return parts.map((part) => h("div", { class: "scroller" }, drawTable(part, asked)));
  }));
}
