// Works out where each word goes on its card, and where each card goes on the page. The layout always runs from left to
// right, and draw.js mirrors it for a right-to-left language.

import { lexicon } from "../api.js";
import { count, decimal, isolate, parse, plain } from "../words.js";

/** @import {Card, Item} from "./cards.js" */
/**
 * @typedef {{item: Item, x: number, y: number, trunk: number, label: number, under?: boolean, parent?: Spot, end: number}} Spot
 *   The word runs from x to end, its link branches off at trunk, and the link's label starts at label, perhaps under the word.
 * @typedef {{card: Card, spots: Spot[], outline: boolean, x: number, y: number, width: number, height: number}} Box
 */

export const sizes = { word: 18, italic: 18, small: 12 };
export const padding = 20;
export const labelHeight = 15;
const captionHeight = 44;
const narrowRoom = 480;
const gap = 16;
const narrowestCard = 180;
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @type {Map<string, string>} */
const fonts = new Map();

/**
 * @param {string} text
 * @param {keyof typeof sizes} size
 */
export function widthOf(text, size) {
  if (!fonts.has(size)) {
    const family = getComputedStyle(document.body).getPropertyValue(size === "small" ? "--sans" : "--serif");
    fonts.set(size, `${size === "italic" ? size : "normal"} ${sizes[size]}px ${family}`);
  }
  ruler.font = fonts.get(size) ?? "";
  return ruler.measureText(text).width;
}

/**
 * Returns the small print after a word.
 * @param {Item} item
 */
export function noteOf({ kind, word, forms, others, member }) {
  if (kind === "more") return `+${others}`;
  const parts = kind === "word" && member?.parts?.map((part) => isolate(parse(part).lemma)).join(" + ");
  return [parse(word).tag, parts && `= ${parts}`, forms.length > 0 && `${count(forms.length, "form")}`, others > 0 && `and ${others} more`]
    .filter(Boolean).join(" · ");
}

/**
 * Returns the rule and the probability of an item's link. If the item is the link's base, and its parent the
 * derivative, the rule gets an arrow that points to the parent.
 * @param {Item} item
 */
export function labelOf({ link, word }) {
  if (!link) return ["", ""];
  const letters = [...link.rule];
  const name = isolate(letters.length > 22 ? `${letters.slice(0, 20).join("")}…` : link.rule);
  return [link.base !== word ? name : lexicon.direction === "rtl" ? `${name} →` : `← ${name}`, decimal(link.probability)];
}

/** @param {Card} card */
export const captionOf = ({ words, from }) => count(words, "word") + (from ? `, set apart from ${isolate(plain(from))}` : "");

/** @param {Item} item */
export const lemmaWidth = (item) => (item.kind === "more" ? 10 : widthOf(parse(item.word).lemma, item.kind === "word" || lexicon.direction === "rtl" ? "word" : "italic"));

/** @param {Item} item */
function itemWidth(item) {
  const note = noteOf(item);
  return lemmaWidth(item) + (note ? widthOf(note, "small") + 5 : 0);
}

/** @param {Item} item */
const labelWidth = (item) => widthOf(labelOf(item).join(""), "small") + 6;

/**
 * Lays out one card's tree, in one of two styles. Normally the tree grows to the right, and each word shares a row with
 * its first child. An outline needs less width: each word has a row of its own, indented under its parent. In an
 * outline, a link's label follows its word, or goes under it if there is no room.
 * @param {Card} card
 * @param {boolean} outline
 * @param {number} room
 * @returns {Box}
 */
function arrange(card, outline, room) {
  const rowHeight = outline ? 28 : 32;
  const margin = room < narrowRoom ? 6 : padding;
  /** @type {Spot[]} */
  const spots = [];
  let y = captionHeight + 14.5;
  let right = padding + widthOf(captionOf(card), "small");
  /** @type {(item: Item, x: number, trunk: number, parent?: Spot) => void} */
  const place = (item, x, trunk, parent) => {
    /** @type {Spot} */
    const spot = { item, x, y, end: x + itemWidth(item), trunk, parent, label: trunk + 12 };
    spots.push(spot);
    let { end } = spot;
    if (item.more) {
      spots.push({ ...spot, item: item.more, parent: spot, x: end + 10, end: end + 10 + itemWidth(item.more) });
      end += 10 + itemWidth(item.more);
    }
    if (outline && item.link) {
      spot.under = end + 10 + labelWidth(item) + margin > room;
      spot.label = spot.under ? x : end + 10;
      end = Math.max(end, spot.label + labelWidth(item));
    }
    right = Math.max(right, end);
    if (spot.under) y += labelHeight;
    if (outline || item.children.length === 0) y += rowHeight;
    const fork = Math.round(outline ? x + 4 : end + 20) + 0.5; // on a pixel
    const reach = outline ? 26 : item.children.reduce((widest, child) => Math.max(widest, labelWidth(child)), 0) + 33;
    for (const child of item.children) place(child, fork + reach, fork, spot);
  };
  place(card.root, padding, 0);
  return { card, spots, outline, x: 0, y: 0, width: Math.ceil(right + margin), height: Math.round(y - rowHeight + 26) };
}

/**
 * Packs the cards onto the page by the skyline method. The page is divided into columns, and the skyline says how far
 * down each is filled. Each card goes into the highest place where it fits. At the end, each is widened to fill any
 * free room on its right.
 * @param {Card[]} cards
 * @param {number} room the width of the page
 */
export function layOut(cards, room) {
  const waiting = cards.map((card) => {
    const box = arrange(card, false, room);
    return box.width <= room ? box : arrange(card, true, room);
  });
  const width = Math.max(room, ...waiting.map((box) => box.width));
  // Cards span whole columns, so that their edges line up.
  const columns = room < 3 * narrowestCard ? 1 : Math.floor((width + gap) / (narrowestCard + gap));
  const pitch = (width + gap) / columns;
  const skyline = Array.from({ length: columns }, () => 0);
  const landing = (/** @type {Box} */ box) => {
    const span = Math.min(columns, Math.ceil((box.width + gap) / pitch));
    const tops = skyline.slice(0, columns - span + 1).map((_, i) => Math.max(...skyline.slice(i, i + span)));
    const y = Math.min(...tops);
    return { box, span, y, column: tops.indexOf(y) };
  };
  /** @type {Box[]} */
  const boxes = [];
  while (waiting.length > 0) {
    // A later card may go first, to fill a hole.
    const choices = waiting.slice(0, waiting[0].card.asked ? 1 : 8).map(landing);
    const { box, span, y, column } = choices.reduce((best, other) => (other.y < best.y ? other : best));
    waiting.splice(waiting.indexOf(box), 1);
    boxes.push({ ...box, x: Math.round(column * pitch), y });
    skyline.fill(y + box.height + gap, column, column + span);
  }
  for (const box of boxes) {
    const beside = boxes.filter((other) => other.x > box.x && other.y < box.y + box.height + gap && box.y < other.y + other.height + gap);
    box.width = Math.min(width, ...beside.map((other) => other.x - gap)) - box.x;
  }
  return { boxes, width, height: Math.max(...skyline) - gap };
}
