// Lays a paradigm out as tables, by its features alone, so that it serves any language.
//
// 1. Forms that differ only in agreement (case, person, number, gender) make a series, such as the present indicative.
// 2. Each series is a grid. Cases or persons run down it, and the other features of agreement across.
// 3. Grids of one column stand side by side if they have the same rows, as the tenses of a mood do.
// 4. Series that have only a form or two, such as the infinitive, are gathered in one table, with a row for each form.

import { describe, parseFeatures, valueOrder } from "./features.js";

/** @import {Form} from "../types.js" */
/** @import {Features} from "./features.js" */
/**
 * @typedef {{form: Form, features: Features}} Reading
 * @typedef {Form & {note: string}} Entry The note says how it differs from the other forms in its cell.
 * @typedef {{group: string, name: string, cells: Entry[][]}} Column It has a cell for each row, and may stand under a group's name.
 * @typedef {{caption: string, rows: string[], columns: Column[]}} Table
 * @typedef {{series: Features, rows: Features[], columns: Column[]}} Grid
 */

const agreement = ["Number", "Person", "Case", "Definite", "Gender"];
/**
 * These features distinguish forms in only a few cells, as animacy does Polish dobrzy and dobre. So they get no rows or
 * columns, and are shown as notes within a cell.
 */
const noted = ["Animacy", "Polite", "Style"];
/** Series may share a table only if they have the same values for these features. */
const headings = ["VerbForm", "Mood", "Clitic"];
/** The tables are sorted by these features, in this order. */
const seriesOrder = ["Clitic", "VerbForm", "Mood", "Polarity", "Degree", "Voice", "Tense", "Aspect", "Declension"];

/** @type {(features: Features, keep: (name: string) => boolean) => Features} */
const pick = (features, keep) => Object.fromEntries(Object.entries(features).filter(([name]) => keep(name)).sort());

/** @type {<T>(items: T[], keyOf: (item: T) => unknown) => T[][]} */
function groups(items, keyOf) {
  const byKey = new Map();
  for (const item of items) {
    const key = JSON.stringify(keyOf(item));
    byKey.set(key, [...byKey.get(key) ?? [], item]);
  }
  return [...byKey.values()];
}

/** @type {(order: string[]) => (a: Features, b: Features) => number} */
const compareBy = (order) => (a, b) =>
  order.reduce((result, name) => result || valueOrder(name)(a[name]?.[0] ?? "", b[name]?.[0] ?? ""), 0);

/**
 * Returns each combination of the values that a form has for the features of an axis. Case=Acc,Nom on the axis ["Case"]
 * gives two places, Case=Acc and Case=Nom.
 * @param {Features} features
 * @param {string[]} axis
 * @returns {Features[]}
 */
const spread = (features, axis) => axis.filter((name) => features[name]).reduce(
  (places, name) => places.flatMap((place) => features[name].map((value) => ({ ...place, [name]: [value] }))),
  /** @type {Features[]} */ ([{}]));

/**
 * Returns the entries of one cell, one for each spelling. If there are several, each gets a note that tells it from the
 * others.
 * @param {Reading[]} readings
 * @returns {Entry[]}
 */
function cellOf(readings) {
  const spellings = groups(readings, ({ form }) => form.form);
  return spellings.map((same) => {
    const shared = noted.filter((name) => spellings.length > 1 && same.every(({ features }) => features[name]));
    const values = shared.map((name) => [name, [...new Set(same.flatMap(({ features }) => features[name]))]]);
    return { ...same[0].form, note: describe(Object.fromEntries(values)) };
  });
}

/**
 * Removes the column of forms that have no gender, by copying them into each gender's column, if those cells are empty.
 * In the Russian past, the plural читали then stands under both читал (masculine) and читала (feminine).
 * @param {{place: Features, cells: Entry[][]}[]} columns that differ only in gender
 */
function withoutGenderless(columns) {
  const [first, ...others] = columns;
  const clash = first.cells.some((cell, row) => cell.length > 0 && others.some(({ cells }) => cells[row].length > 0));
  if (first.place.Gender || others.length < 2 || clash) return columns;
  return others.map(({ place, cells }) => ({ place, cells: cells.map((cell, row) => [...cell, ...first.cells[row]]) }));
}

/**
 * Lays out one series as a grid. This is step 2 above.
 * @param {Features} series
 * @param {Reading[]} readings
 * @returns {Grid}
 */
function gridOf(series, readings) {
  const down = readings.some(({ features }) => features.Case) ? ["Case"] : ["Number", "Person"];
  const across = agreement.filter((name) => !down.includes(name));
  const placesOn = (/** @type {string[]} */ axis) =>
    groups(readings.flatMap(({ features }) => spread(features, axis)), (place) => place).map(([place]) => place).sort(compareBy(axis));
  /** @type {(reading: Reading, axis: string[], place: Features) => boolean} */
  const liesAt = ({ features }, axis, place) =>
    axis.every((name) => (place[name] ? features[name]?.includes(place[name][0]) : !features[name]));

  const rows = placesOn(down);
  const all = placesOn(across).map((place) => ({
    place, cells: rows.map((row) => cellOf(readings.filter((reading) => liesAt(reading, down, row) && liesAt(reading, across, place)))),
  }));
  // Genders that are spelled alike throughout, as in the Polish plural, share a column.
  const butGender = (/** @type {{place: Features}} */ { place }) => pick(place, (name) => name !== "Gender");
  const columns = groups(all, butGender).flatMap((genders) => {
    const distinct = groups(withoutGenderless(genders), ({ cells }) => cells.map((cell) => cell.map(({ form }) => form)));
    const outer = describe(butGender(genders[0]));
    const needsNoGender = distinct.length === 1 && (genders.length > 1 || !genders[0].place.Gender);
    return distinct.map((alike) => (needsNoGender ? { group: "", name: outer, cells: alike[0].cells }
      : { group: outer, name: describe({ Gender: alike.flatMap(({ place }) => place.Gender ?? []) }), cells: alike[0].cells }));
  });
  return { series, rows, columns };
}

/**
 * Makes a table of one grid, or of several one-column grids side by side (step 3). The features that they share go into
 * the caption, and the others name the columns.
 * @param {Grid[]} grids with the same rows
 * @returns {Table}
 */
function tableOf(grids) {
  const [{ series, rows, columns }] = grids;
  const names = rows.map((row) => describe(row) || (rows.length > 1 ? "other" : ""));
  if (grids.length === 1) return { caption: describe(series), rows: names, columns };
  const isShared = (/** @type {string} */ name) => grids.every((grid) => `${grid.series[name]}` === `${series[name]}`);
  return {
    caption: describe(pick(series, isShared)), rows: names,
    columns: grids.map((grid) => ({ ...grid.columns[0], name: describe(pick(grid.series, (name) => !isShared(name))) })),
  };
}

/**
 * Gathers the small series in one table (step 4).
 * @param {Grid[]} grids of one column
 * @returns {Table}
 */
const listOf = (grids) => ({
  caption: "",
  rows: grids.flatMap(({ series, rows }) => rows.map((row) => [describe(series), describe(row)].filter(Boolean).join(", "))),
  columns: [{ group: "", name: "", cells: grids.flatMap(({ columns }) => columns[0].cells) }],
});

/**
 * Lays out the forms of one lexeme.
 * @param {Form[]} forms
 * @returns {{tables: Table[], common: Features, rest: Form[]}} common has the features that all forms share,
 *   and rest the spellings that have no features
 */
export function layOut(forms) {
  const described = forms.map((form) => ({ form, features: parseFeatures(form.features) }))
    .filter(({ features }) => Object.keys(features).length);
  // Features that all forms share, such as a noun's gender, are stated once and left out of the tables. The other
  // features of agreement stay in, so that the table of a noun with no plural still says "singular".
  const common = pick(described[0]?.features ?? {}, (name) => (name === "Gender" || !agreement.includes(name)) &&
    described.every(({ features }) => `${features[name]}` === `${described[0].features[name]}`));
  const seriesOf = (/** @type {Reading} */ { features }) => pick(features, (name) => !agreement.includes(name) && !noted.includes(name));
  // French chante has Mood=Ind,Sub, and so is in two series.
  const readings = described.map(({ form, features }) => ({ form, features: pick(features, (name) => !common[name]) }))
    .flatMap(({ form, features }) => spread(features, Object.keys(seriesOf({ form, features })))
      .map((series) => ({ form, features: { ...features, ...series } })));
  const grids = groups(readings, seriesOf).map((same) => gridOf(seriesOf(same[0]), same));
  grids.sort((a, b) => compareBy(seriesOrder)(a.series, b.series) || describe(a.series).localeCompare(describe(b.series), "en"));

  const isSmall = (/** @type {Grid} */ { rows, columns }) => rows.length <= 2 && columns.length === 1 && !columns[0].name;
  const sideBySide = groups(grids.filter((grid) => !isSmall(grid)), ({ series, rows, columns }) =>
    (columns.length === 1 && !columns[0].name ? [headings.map((name) => series[name]), rows] : series));
  const placed = new Set(described.map(({ form }) => form.form));
  return {
    tables: [...(grids.some(isSmall) ? [listOf(grids.filter(isSmall))] : []), ...sideBySide.map(tableOf)],
    common, rest: forms.filter(({ form }) => !placed.has(form)),
  };
}

/**
 * Cuts a table that is too wide into several with the same rows. It keeps each group of columns together, unless the
 * group itself is too wide.
 * @param {Table} table
 * @param {number} room the width that the columns may take, without the names of the rows
 * @param {(column: Column) => number} widthOf
 * @returns {Table[]}
 */
export function fit(table, room, widthOf) {
  const fits = (/** @type {Column[]} */ columns) => columns.reduce((sum, column) => sum + widthOf(column), 0) <= room;
  const blocks = groups(table.columns, (column) => column.group || table.columns.indexOf(column))
    .flatMap((block) => (fits(block) ? [block] : block.map((column) => [column])));
  /** @type {Column[][]} */
  const parts = [];
  for (const block of blocks) {
    const last = parts.at(-1);
    if (last && fits([...last, ...block])) last.push(...block);
    else parts.push([...block]);
  }
  return parts.map((columns) => ({ ...table, columns }));
}
