// Decides what the drawing of a family shows. Each coherent family gets a card, which is a box with its tree in it. A
// large tree is pruned to as many words as can be taken in at a glance. The "asked" words are those that the user
// looked up.
//
// layout.js then gives everything a position, and draw.js draws it.

/** @import {Family, Link, Member} from "../types.js" */
/**
 * @typedef {object} Item A node of a card's tree.
 * @property {"word" | "rejected" | "more"} kind A rejected word is of another coherent family; "more" stands for hidden words.
 * @property {string} word For "more", the word that they are under.
 * @property {Member} [member]
 * @property {Link} [link] to its parent
 * @property {Item[]} children
 * @property {Item} [more] the button for its hidden children
 * @property {string[]} forms inflected forms that are folded into it
 * @property {number} others For "more", the words hidden; for "rejected", the rest of its own family.
 * @property {boolean} [asked]
 * @property {boolean} [repeat] another rejected link, between commoner words, already leads to the same card
 *
 * @typedef {{root: Item, words: number, asked: boolean, from?: string}} Card From is the word on another card
 *   from which a rejected link leads to this one.
 * @typedef {{forms: boolean, all: boolean, opened: Set<string>}} Detail
 */

/**
 * Says why a link does not hold its words in one family: the user split them, it makes a compound, or it was rejected.
 * @param {Link} link
 * @returns {string}
 */
export const cutOf = ({ apart, compound }) => (apart ? "apart" : compound ? "compound" : "rejected");

/** About how many items a card shows at first, if it has an asked word and if it does not. */
const askedBudget = 24;
const otherBudget = 8;

/**
 * @param {Item} item
 * @returns {Item[]} the item and all below it
 */
const flatten = (item) => [item, ...item.children.flatMap(flatten)];

/**
 * Returns the cards of the asked words, and then the others in the order in which rejected links reach them, breadth
 * first.
 *
 * Each rejected link is drawn once, as a leaf on the nearer card: on the card of corn, corner is such a leaf. If the
 * far word has nothing below it, that leaf says all there is to say, and the word gets no card of its own.
 * @param {Family} family
 * @param {Detail} detail
 * @returns {Card[]}
 */
export function cardsOf(family, detail) {
  /** @type {Map<string, {item: Item, card: Card}>} */
  const places = new Map();
  const cards = family.trees.map((tree) => {
    const root = grow(tree, family.entries, detail.forms);
    const items = flatten(root);
    /** @type {Card} */
    const card = { root, words: items.length + items.flatMap((item) => item.forms).length, asked: items.some((item) => item.asked) };
    for (const item of items) for (const word of [item.word, ...item.forms]) places.set(word, { item, card });
    return card;
  });

  /** @type {Map<Card, {link: Link, near: string, far: string}[]>} */
  const cuts = new Map(cards.map((card) => [card, []]));
  for (const link of family.rejected) {
    for (const [near, far] of [[link.base, link.derived], [link.derived, link.base]]) {
      const card = places.get(near)?.card;
      if (card) cuts.get(card)?.push({ link, near, far });
    }
  }
  const order = new Set(cards.filter((card) => card.asked));
  const done = new Set();
  for (const card of order) { // a set's loop also visits what is added meanwhile
    done.add(card);
    const own = (cuts.get(card) ?? []).flatMap((cut) => {
      const [near, far] = [places.get(cut.near), places.get(cut.far)];
      return near && far && !done.has(far.card) ? [{ cut, near, far }] : [];
    });
    const fame = (/** @type {Item} */ near, /** @type {Item} */ far) => (1 + (near.member?.frequency ?? 0)) * (1 + (far.member?.frequency ?? 0));
    own.sort((a, b) => b.far.card.words - a.far.card.words || fame(b.near.item, b.far.item) - fame(a.near.item, a.far.item));
    const reached = new Set();
    for (const { cut, near, far } of own) {
      near.item.children.push({
        kind: "rejected", word: cut.far, member: far.item.member, link: cut.link, children: [], forms: [],
        others: far.card.words - 1, repeat: reached.has(far.card),
      });
      reached.add(far.card);
      if (!order.has(far.card)) far.card.from = cut.near;
      order.add(far.card);
    }
  }
  const shown = [...new Set([...order, ...cards])].filter((card) => !card.from || card.root.children.length > 0);
  for (const card of shown) prune(card.root, detail.all ? Infinity : card.asked ? askedBudget : otherBudget, detail.opened);
  return shown;
}

/**
 * Turns a member's tree into a tree of items. Unless showForms is set, an inflected form is folded into its lemma's
 * item, except if it was asked for or something is derived from it.
 * @param {Member} member
 * @param {string[]} asked
 * @param {boolean} showForms
 * @returns {Item}
 */
function grow(member, asked, showForms) {
  /** @type {Item} */
  const item = { kind: "word", word: member.word, member, link: member.link, children: [], forms: [], others: 0, asked: asked.includes(member.word) };
  for (const child of (member.children ?? []).map((below) => grow(below, asked, showForms))) {
    if (!showForms && child.link?.inflection && !child.asked && child.children.length === 0) item.forms.push(child.word, ...child.forms);
    else item.children.push(child);
  }
  return item;
}

/**
 * Prunes a tree to about budget items. It always keeps the asked words, the best three rejected links, and the children
 * of the words that the user has opened. It fills the rest of the budget with the best of the others, preferring common
 * words, short words and the children of an asked word. An item that is kept keeps its ancestors too. A word with
 * hidden children gets a button such as +7.
 * @param {Item} root
 * @param {number} budget
 * @param {Set<string>} opened
 */
function prune(root, budget, opened) {
  const items = flatten(root);
  const parents = new Map(items.flatMap((item) => item.children.map((child) => /** @type {const} */ ([child, item]))));
  const worth = (/** @type {Item} */ item) =>
    Math.log1p(item.member?.frequency ?? 0) + (parents.get(item)?.asked ? 3 : 0) - (item.kind === "rejected" ? 2 : 0) - item.word.length / 10;
  const kept = new Set([root]);
  const keep = (/** @type {Item | undefined} */ item) => {
    for (; item && !kept.has(item); item = parents.get(item)) kept.add(item);
  };
  const ranked = items.filter((item) => !item.repeat || items.length <= budget / 2).sort((a, b) => worth(b) - worth(a));
  items.filter((item) => item.asked).forEach(keep);
  ranked.filter((item) => item.kind === "rejected").slice(0, 3).forEach(keep);
  for (const item of ranked) if (kept.size < budget || ranked.length < 1.3 * budget) keep(item);

  for (const item of items) {
    if (item.kind !== "word" || !kept.has(item)) continue;
    const hidden = item.children.filter((child) => !kept.has(child));
    const others = hidden.flatMap(flatten).length;
    if (opened.has(item.word) || others === 1 && !hidden[0].repeat) hidden.forEach(keep);
    item.children = item.children.filter((child) => kept.has(child))
      .sort((a, b) => Number(a.kind === "rejected") - Number(b.kind === "rejected") || worth(b) - worth(a));
    if (hidden.some((child) => !kept.has(child))) item.more = { kind: "more", word: item.word, children: [], forms: [], others };
  }
}
