// Places the names of the dots in a scatter plot, so that it is clear which dot each name belongs to.
//
// The method is greedy. For each dot in turn, it tries the four places right beside it. Then it tries places further
// away, with a line (a leader) from the dot to the name. It takes the first place that is free.

import { widthOf } from "./tree/layout.js";

/** @import {Affix} from "./types.js" */
/**
 * @typedef {{left: number, right: number, top: number, bottom: number}} Area
 * @typedef {{affix: Affix, cx: number, cy: number, r: number}} Point
 * @typedef {Area & {leader?: number[]}} Name The leader is the line from the dot to the name, as [x1, y1, x2, y2].
 */

const height = 16;
/** In pixels: the gap between a dot and a name beside it, and how far such a name must be from all other dots. */
const [beside, clearance] = [1, 7];
const leaderLengths = [12, 24, 38];
/** The directions to try, in this order: right, left, up, down, and then those in between. */
const directions = [0, 8, 12, 4, 14, 2, 10, 6, 15, 1, 9, 7, 13, 3, 11, 5].map((sixteenths) => (sixteenths * Math.PI) / 8);

/** @type {(a: Area, b: Area) => boolean} */
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** @type {(area: Area, point: Point) => number} */
const distance = ({ left, right, top, bottom }, { cx, cy, r }) =>
  Math.hypot(Math.max(left - cx, 0, cx - right), Math.max(top - cy, 0, cy - bottom)) - r;

/**
 * Returns the place for a name at some distance and direction from its dot.
 * @param {Point} point
 * @param {number} gap
 * @param {number} angle
 * @returns {Name}
 */
function placeAt({ affix, cx, cy, r }, gap, angle) {
  const [dx, dy, width] = [Math.cos(angle), Math.sin(angle), widthOf(affix.affix, "small") + 4];
  const [x, y] = [cx + dx * (r + gap), cy + dy * (r + gap)];
  const side = (/** @type {number} */ step) => (Math.abs(step) < 0.5 ? 0 : Math.sign(step));
  const [left, top] = [x + ((side(dx) - 1) * width) / 2, y + ((side(dy) - 1) * height) / 2];
  return { left, top, right: left + width, bottom: top + height, leader: gap > beside ? [cx + dx * r, cy + dy * r, x, y] : undefined };
}

/**
 * Returns small squares along a leader, which stand for it in tests of overlap.
 * @param {Name} name
 * @returns {Area[]}
 */
function along({ leader }) {
  if (!leader) return [];
  const [x1, y1, x2, y2] = leader;
  return [0.2, 0.35, 0.5, 0.65, 0.8, 0.95].map((share) => {
    const [x, y] = [x1 + share * (x2 - x1), y1 + share * (y2 - y1)];
    return { left: x - 1, right: x + 1, top: y - 1, bottom: y + 1 };
  });
}

/**
 * Returns the place of each dot's name. No name covers a dot or another name, so a dot in a crowd may get none.
 * @param {Point[]} points the earlier ones get the first choice of places
 * @param {Area} frame
 * @param {string} [marked] the affix that goes first, and whose leader may be long and cross other dots
 */
export function placeNames(points, frame, marked) {
  const mostLeaders = 25;
  /** @type {Map<Point, Name>} */
  const names = new Map();
  /** @type {Area[]} */
  const taken = [];
  points.toSorted((a, b) => Number(b.affix.affix === marked) - Number(a.affix.affix === marked)).forEach((point, rank) => {
    const isMarked = point.affix.affix === marked;
    /** @type {(area: Area, room: number) => boolean} */
    const isFree = (area, room) =>
      !taken.some((other) => overlap(area, other)) && points.every((other) => other === point || distance(area, other) > room);
    const fits = (/** @type {Name} */ name) =>
      name.left > frame.left && name.right < frame.right && name.top > frame.top && name.bottom < frame.bottom &&
      isFree(name, name.leader ? 3 : clearance) && (isMarked || along(name).every((part) => isFree(part, 0)));
    const gaps = [beside, ...(rank < mostLeaders ? leaderLengths : []), ...(isMarked ? [60, 90, 130] : [])];
    const places = gaps.flatMap((gap) => directions.slice(0, gap > beside ? undefined : 4).map((angle) => placeAt(point, gap, angle)));
    const name = places.find(fits);
    if (!name) return;
    names.set(point, name);
    taken.push(name, ...along(name));
  });
  return names;
}
