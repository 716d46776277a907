// Remembers the address, scroll position and focus for each entry of the browser's history, so that the Back button
// returns to the same spot.

import { byId } from "./dom.js";

/**
 * @typedef {{name: string, nth: number}} Focus The nth control of that name.
 * @typedef {{address: string, scroll: number, focus?: Focus}} Place
 */

const kept = 200;
/** @type {Map<string, Place>} */
const places = new Map(JSON.parse(sessionStorage.getItem("places") ?? "[]"));

/**
 * Names a control by its tag and its word, address or text. Unlike the element itself, these stay the same when the
 * view is drawn again.
 */
const nameOf = (/** @type {Element} */ control) =>
  `${control.tagName} ${control.getAttribute("data-word") ?? control.getAttribute("href") ?? (control.matches("button") ? control.textContent : "")}`;

/** @param {string} name */
const controlsNamed = (name) => [...byId("view").querySelectorAll("a, button, input, select, summary")].filter((control) => nameOf(control) === name);

/**
 * @param {string} entry
 * @param {string} address
 * @param {Element | null} focused
 */
export function leave(entry, address, focused) {
  const name = focused ? nameOf(focused) : "";
  const nth = controlsNamed(name).findIndex((control) => control === focused);
  places.delete(entry);
  places.set(entry, { address, scroll: scrollY, focus: nth < 0 ? undefined : { name, nth } });
  sessionStorage.setItem("places", JSON.stringify([...places].slice(-kept)));
}

/** @param {string} entry */
export const addressOf = (entry) => places.get(entry)?.address;

/**
 * @param {string} entry
 * @param {boolean} withFocus
 */
export function restore(entry, withFocus) {
  const { scroll = 0, focus } = places.get(entry) ?? {};
  const control = focus && withFocus && controlsNamed(focus.name)[focus.nth];
  if (control instanceof HTMLElement || control instanceof SVGElement) control.focus(); // this scrolls a wide drawing to it
  scrollTo(0, scroll);
}
