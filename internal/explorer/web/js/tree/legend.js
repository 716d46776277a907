// What the lines and signs of a drawing mean, for the page and for a saved file.

import { lexicon } from "../api.js";
import { svg } from "../dom.js";
import { sizes, widthOf } from "./layout.js";

/** @typedef {{text: string, line?: string, width?: number, when: string}} Key One item of the legend. It is
 *   shown only if the selector `when` matches something in the drawing. */

/** @returns {Key[]} */
const keys = () => [
  { text: "likely", line: "link", width: 3, when: ".link:not(.cut)" },
  { text: "less likely", line: "link", when: ".link:not(.cut)" },
  { text: "rejected at this threshold", line: "link cut rejected", when: ".link.rejected" },
  { text: "a compound, which starts its own family", line: "link cut compound", when: ".link.compound" },
  { text: "split by your correction", line: "link cut apart", when: ".link.apart" },
  { text: "a link is labelled with its rule and probability", when: ".label" },
  { text: `${lexicon.direction === "rtl" ? "→" : "←"} made the other way round`, when: ".label.reversed" },
  { text: "+7: so many more words are below it", when: ".more" },
];

const rowHeight = 22;

/**
 * Draws the keys that a drawing needs, in rows that fit a width.
 * @param {SVGSVGElement} drawing
 * @param {number} room
 * @param {string} [caption] goes first
 */
export function legend(drawing, room, caption) {
  let [x, y] = [0, rowHeight / 2];
  const items = [...(caption ? [{ text: caption, when: ".card" }] : []), ...keys()].filter(({ when }) => drawing.querySelector(when)).map((/** @type {Key} */ { text, line, width = 1.25 }) => {
    const indent = line ? 36 : 0;
    const length = indent + widthOf(text, "small");
    if (x > 0 && x + length > room) [x, y] = [0, y + rowHeight];
    const item = svg("g", { transform: `translate(${x} ${y})` },
      line && svg("path", { class: line, d: "M2 0H28", "stroke-width": width }),
      svg("text", { class: "note", x: indent, y: 4, "font-size": sizes.small }, text));
    x += length + 24;
    return item;
  });
  return svg("svg", { class: "tree", width: room, height: items.length > 0 ? y + rowHeight / 2 : 0 }, items);
}
