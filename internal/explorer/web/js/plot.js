// A scatter plot of affixes: productivity against transparency.

import { url } from "./api.js";
import { svg } from "./dom.js";
import { placeNames } from "./names.js";
import { count, decimal, foreign, isolate, whole } from "./words.js";

/** @import {Name, Point} from "./names.js" */
/** @import {Affix} from "./types.js" */
/** @typedef {{name: string, of: (affix: Affix) => number}} Measure */

const margin = { left: 52, right: 20, top: 14, bottom: 46 };
// A logarithmic scale has no 0, so affixes with a productivity of 0 get a column of this width at the left.
const zeroColumn = 60;

/**
 * @param {Affix[]} affixes those with the most types first
 * @param {Measure} measure
 * @param {number} width
 * @param {string} [marked] the affix to point out
 */
export function plot(affixes, measure, width, marked) {
  const height = Math.round(Math.min(520, Math.max(420, 0.45 * width)));
  const [right, bottom] = [width - margin.right, height - margin.bottom];
  const powers = affixes.map(measure.of).filter((value) => value > 0).map(Math.log10);
  const hasZero = powers.length < affixes.length;
  const low = powers.length > 0 ? Math.floor(Math.min(...powers)) : 0;
  const high = Math.max(low + 1, Math.ceil(Math.max(...powers)));
  const start = margin.left + (hasZero ? zeroColumn : 0);
  const x = (/** @type {number} */ value) => (value > 0 ? start + (right - start) * (Math.log10(value) - low) / (high - low) : margin.left + 12);
  const floor = Math.min(8, ...affixes.map((affix) => Math.floor(10 * affix.transparency))); // in tenths
  const y = (/** @type {number} */ value) => bottom - (bottom - margin.top) * (10 * value - floor) / (10 - floor);
  const decades = Array.from({ length: high - low + 1 }, (_, i) => low + i).filter((_, i) => width > 600 || high - low < 4 || i % 2 === 0);

  const most = Math.max(1, ...affixes.map((affix) => affix.types));
  const points = affixes.map((affix) => ({ affix, cx: x(measure.of(affix)), cy: y(affix.transparency), r: 2.5 + 7.5 * Math.sqrt(affix.types / most) }));
  const names = placeNames(points, { left: margin.left, right: width, top: 0, bottom }, marked);

  return svg("svg", { class: marked ? "plot pointing" : "plot", width, height, role: "group", "aria-label": `Affixes by ${measure.name} and transparency` },
    Array.from({ length: 11 - floor }, (_, i) => (floor + i) / 10).map((value) => [
      svg("path", { d: `M${margin.left} ${y(value)}H${right}` }), svg("text", { class: "end", x: margin.left - 6, y: y(value) + 4 }, value.toFixed(1)),
    ]),
    decades.map((power) => [
      svg("path", { d: `M${x(10 ** power)} ${margin.top}V${bottom}` }),
      svg("text", { x: x(10 ** power), y: bottom + 17 }, power < 0 ? (10 ** power).toFixed(-power) : whole(10 ** power)),
    ]),
    hasZero && svg("text", { x: x(0), y: bottom + 17 }, "0"),
    svg("text", { x: (margin.left + right) / 2, y: height - 8 }, `productivity: ${measure.name}`),
    svg("text", { transform: `translate(12 ${(margin.top + bottom) / 2}) rotate(-90)` }, "transparency"),
    points.map((point) => mark(point, names.get(point), point.affix.affix === marked)));
}

/**
 * Draws an affix's dot and its name as one link.
 * @param {Point} point
 * @param {Name | undefined} name
 * @param {boolean} marked
 */
function mark({ affix, cx, cy, r }, name, marked) {
  const attributes = {
    class: affix.affix.startsWith("-") ? "suffix" : "prefix", href: url("/affix", { name: affix.affix }),
    tabindex: -1, "aria-current": marked && "true", // Tab skips the dots, since the table of affixes has the same links
  };
  return svg("a", attributes,
    svg("title", {}, `${isolate(affix.affix)}: ${count(affix.types, "word")}, transparency ${decimal(affix.transparency)}`),
    name?.leader && svg("path", { class: "leader", d: `M${name.leader.join(" ")}` }),
    svg("circle", { cx, cy, r }),
    name && svg("rect", { x: name.left, y: name.top, width: name.right - name.left, height: name.bottom - name.top }),
    name && svg("text", { class: "name", x: (name.left + name.right) / 2, y: name.bottom - 4, ...foreign() }, isolate(affix.affix)));
}
