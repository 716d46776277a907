// Draws the cards as SVG, and lets the user move among their words with the arrow keys.

import { lexicon } from "../api.js";
import { svg } from "../dom.js";
import { affixes, count, decimal, isolate, isRightToLeft, pairUrl, plain } from "../words.js";
import { cutOf } from "./cards.js";
import { captionOf, labelHeight, labelOf, layOut, lemmaWidth, noteOf, padding, sizes, widthOf } from "./layout.js";

/** @import {Child} from "../dom.js" */
/** @import {Card, Item} from "./cards.js" */
/** @import {Box, Spot} from "./layout.js" */
/**
 * @typedef {object} Actions
 * @property {(word: string) => void} open unfolds the words below one
 * @property {(word: string) => void} amend
 * @property {(word: string) => string} address of a word's own page
 * @property {(address: string) => void} follow
 */

const mirrored = () => lexicon.direction === "rtl";

/** @type {Record<string, string>} */
const linkNames = { "": "link", rejected: "rejected link", compound: "compound", apart: "link split by you" };

/** @param {Item} item */
const cutAt = ({ kind, link }) => (kind === "rejected" && link ? cutOf(link) : "");

/**
 * @param {Card[]} cards
 * @param {number} room
 * @param {Actions} actions
 */
export function draw(cards, room, actions) {
  const { boxes, width, height } = layOut(cards, room);
  /** @type {Map<Spot, SVGElement>} */
  const stops = new Map();
  const drawing = svg("svg", { class: "tree", width, height, role: "group", translate: "no", "aria-label": "The family, as trees" },
    svg("g", { transform: mirrored() && `matrix(-1 0 0 1 ${width} 0)` }, boxes.map((box) =>
      svg("g", { class: box.card.asked ? "card asked" : "card", transform: `translate(${box.x} ${box.y})` },
        svg("rect", { x: 0.5, y: 0.5, width: box.width - 1, height: box.height - 1, rx: 10 }),
        text("caption", padding, 25, "small", captionOf(box.card)),
        box.spots.toReversed().map((spot) => branch(spot, box)),
        box.spots.map((spot) => {
          const stop = spot.item.kind === "more" ? more(spot, actions) : word(spot, actions);
          stops.set(spot, stop);
          return [label(spot, box), stop];
        })))));
  walk(drawing, stops, actions);
  return drawing;
}

/**
 * Returns a text element that starts at x. For a right-to-left language the whole drawing is mirrored, so each text is
 * mirrored once more to be readable.
 * @param {string} kind
 * @param {number} x
 * @param {number} y
 * @param {keyof typeof sizes} size
 * @param {Child} content
 * @param {boolean} [rightToLeft]
 */
const text = (kind, x, y, size, content, rightToLeft = false) => svg("text", {
  class: kind, lang: ["lemma", "name"].includes(kind) && lexicon.wordLanguage,
  transform: `matrix(${mirrored() ? -1 : 1} 0 0 1 ${x} ${y})`, "font-size": sizes[size],
  direction: rightToLeft ? "rtl" : "ltr", "text-anchor": rightToLeft === mirrored() ? "start" : "end",
}, content);

/**
 * Draws the line from a word's parent to the word. The likelier the link, the thicker the line.
 * @param {Spot} spot
 * @param {Box} box
 */
function branch({ item, parent, trunk, x, y }, { outline }) {
  if (!parent || !item.link) return [];
  const fork = y === parent.y ? `M${trunk - 12} ${y}h20` : `M${trunk} ${parent.y + (outline ? 12 : 0)}V${y - 8}q0 8 8 8`;
  const cut = cutAt(item);
  return [
    svg("path", { class: "trunk", d: fork }),
    svg("path", {
      class: cut ? `link cut ${cut}` : "link", d: `M${trunk + 8} ${y}H${x - 8}`,
      "stroke-width": cut ? 1.25 : (0.75 + 2.5 * item.link.probability ** 3).toFixed(2),
    }),
  ];
}

/**
 * @param {Spot} spot
 * @param {Box} box
 */
function label({ item, label: x, y, under }, { outline }) {
  if (!item.link) return null;
  const { base, derived, rule, probability, cohesion } = item.link;
  const [name, number] = labelOf(item);
  const line = y + (under ? 5 + labelHeight : outline ? 5 : mirrored() ? -8 : -6); // scripts like Arabic reach far below the line
  return svg("a", { class: `label ${cutAt(item)} ${base === item.word ? "reversed" : ""}`, href: pairUrl(base, derived), tabindex: -1 },
    svg("title", {}, isolate(`${plain(base)} → ${plain(derived)} by ${rule}, probability ${decimal(probability)}.\n` +
      `With their relatives counted in, they hold together up to threshold ${decimal(cohesion)}. Click to see why.`)),
    text("name", x, line, "small", name), text("note", x + widthOf(name, "small") + 6, line, "small", number));
}

/**
 * @param {Spot} spot
 * @param {Actions} actions
 */
function word({ item, x, y, end }, { address }) {
  const { link, member, forms } = item;
  // In SVG, Firefox does not join Arabic letters across a change of colour.
  const [before, stem, after] = affixes(item.word, link?.derived === item.word && !isRightToLeft(item.word) ? link : undefined);
  const affix = (/** @type {string} */ letters) => letters && svg("tspan", { class: "affix" }, letters);
  const facts = [
    plain(item.word),
    link && `${linkNames[cutAt(item)]}: ${plain(link.base)} → ${plain(link.derived)} by ${link.rule}, ${decimal(link.probability)}`,
    link?.meaning && `meaning: ${link.meaning}`,
    member?.frequency && count(member.frequency, "use"),
    forms.length > 0 && `forms: ${forms.join(", ")}`,
  ];
  const note = noteOf(item);
  return svg("a", { class: cutAt(item) ? `node cut ${cutAt(item)}` : "node member", href: address(item.word), "data-word": item.word, "aria-current": item.asked && "true" },
    svg("title", {}, isolate(facts.filter(Boolean).join("\n"))),
    svg("rect", { x: x - 5, y: y - 13, width: end - x + 10, height: 26, rx: 5 }),
    text("lemma", x, y + 5, "word", [affix(before), stem, affix(after)], isRightToLeft(stem)),
    note && text("note", x + lemmaWidth(item) + 5, y + 5, "small", note));
}

/**
 * @param {Spot} spot
 * @param {Actions} actions
 */
function more({ item, x, y, end }, { open }) {
  return svg("g", { class: "node more", role: "button", "aria-label": `Show ${item.others} more under ${plain(item.word)}`, click: () => open(item.word) },
    svg("rect", { x, y: y - 10, width: end - x, height: 20, rx: 10 }), text("count", x + 7.5, y + 4, "small", noteOf(item)));
}

/**
 * Adds keyboard navigation. The whole drawing is one stop for Tab, however many words it has, and the arrow keys move
 * within it.
 * @param {SVGElement} drawing
 * @param {Map<Spot, SVGElement>} stops
 * @param {Actions} actions
 */
function walk(drawing, stops, { open, amend, follow }) {
  const [back, onward] = mirrored() ? ["ArrowRight", "ArrowLeft"] : ["ArrowLeft", "ArrowRight"];
  const spots = [...stops.keys()];
  let current = spots.find((spot) => spot.item.asked) ?? spots[0];
  for (const [spot, stop] of stops) {
    stop.setAttribute("tabindex", spot === current ? "0" : "-1");
    stop.addEventListener("focus", () => {
      stops.get(current)?.setAttribute("tabindex", "-1");
      stop.setAttribute("tabindex", "0");
      current = spot;
    });
  }
  drawing.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { item, parent } = current;
    const at = spots.indexOf(current);
    /** @type {Record<string, Spot | undefined>} */
    const moves = {
      ArrowDown: spots[at + 1], ArrowUp: spots[at - 1], Home: spots[0], End: spots.at(-1),
      [back]: parent, [onward]: spots.slice(at + 1).find((spot) => spot.parent === current || spot.parent === parent && item.kind === "more"),
    };
    if (event.key in moves) stops.get(moves[event.key] ?? current)?.focus();
    else if (item.kind === "more" && ["Enter", " "].includes(event.key)) open(item.word);
    else if (item.link && event.key.toLowerCase() === "w") follow(pairUrl(item.link.base, item.link.derived));
    else if (event.key.toLowerCase() === "e") amend(item.word);
    else return;
    event.preventDefault();
  });
}
