// Shows the view that the address names, and keeps the two in step.

import { ApiError, lexicon, series, url } from "./api.js";
import { connection } from "./connection.js";
import { byId, fill, h, messageOf, notify } from "./dom.js";
import { addressOf, leave, restore } from "./place.js";
import { isolate, list, wordLink } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @import {Query} from "./api.js" */
/**
 * @typedef {{title: string, content: Child, shown?: () => void}} Page
 * @typedef {(parameters: URLSearchParams, signal: AbortSignal) => Promise<Page>} View The signal aborts when the user leaves.
 */

/** @type {Record<string, View>} */
let views = {};
const nextSignal = series();
// The ID of the history entry that is being shown, and its address with the latest settings.
let entry = "";
let address = "";
let rememberTimer = 0;
// Whether the address has changed and its view is not drawn yet.
let pending = false;

export const currentAddress = () => address || location.href;

/** @param {Record<string, View>} byPath */
export function route(byPath) {
  views = byPath;
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    notePlace();
    show();
  });
  addEventListener("pagehide", () => notePlace());
  connection.addEventListener("back", () => pending && show());
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const target = link?.getAttribute("href");
    if (!target?.startsWith("/") || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(target, link);
  });
  return show();
}

/** @param {Element | null} [focused] */
function notePlace(focused = document.activeElement) {
  if (!pending) leave(entry, address, focused);
}

/**
 * @param {string} target
 * @param {Element | null} [from] the link to come back to; not every browser focuses one that is clicked
 */
export function go(target, from) {
  notePlace(from);
  history.replaceState(entry, "", address);
  history.pushState(null, "", target);
  notify("");
  return show();
}

/** Draws the current view again, after a change to the lexicon. */
export function reload() {
  notePlace();
  return show();
}

/**
 * Writes a view's settings into its address, so that it can be bookmarked. It waits for a pause first, because browsers
 * limit how often an address may change, and dragging a slider would exceed that limit.
 * @param {Query} query
 */
export function remember(query) {
  address = url(location.pathname, query);
  clearTimeout(rememberTimer);
  rememberTimer = window.setTimeout(() => history.replaceState(entry, "", address), 100);
}

/**
 * Reads a yes-or-no setting as the API does.
 * @param {URLSearchParams} parameters
 * @param {string} name
 */
export const isOn = (parameters, name) => /^(1|t|true)$/i.test(parameters.get(name) ?? "");

async function show() {
  const signal = nextSignal();
  const main = byId("view");
  const focused = document.activeElement;
  clearTimeout(rememberTimer);
  entry = history.state ?? String(Math.random());
  address = addressOf(entry) ?? location.pathname + location.search;
  history.replaceState(entry, "", address);
  pending = true;
  main.ariaBusy = "true";
  const page = await views[location.pathname](new URLSearchParams(location.search), signal).catch(failure);
  if (signal.aborted) return;
  pending = false;
  document.title = `${page.title} · wordkin`;
  for (const link of document.querySelectorAll("header nav a")) {
    link.ariaCurrent = link.getAttribute("href")?.split("?")[0] === location.pathname ? "page" : null;
  }
  const typingElsewhere = document.activeElement !== focused && document.activeElement?.matches("header input");
  fill(main, page.content);
  if (!typingElsewhere) main.focus({ preventScroll: true });
  page.shown?.();
  main.ariaBusy = null;
  restore(entry, !typingElsewhere);
}

/**
 * Shows a waiting page when a view cannot be fetched. Otherwise the previous view would stay, and be mistaken for the
 * new one.
 */
function showOutage() {
  document.title = "Waiting for the server · wordkin";
  byId("view").ariaBusy = null;
  fill(byId("view"), h("section", { class: "empty" },
    h("h1", {}, "Waiting for the server"), h("p", { class: "lead" }, "This page will load by itself when wordkin serve is back.")));
}

connection.addEventListener("away", () => (pending || !address) && showOutage());

/**
 * @param {unknown} error
 * @returns {Page}
 */
function failure(error) {
  const near = error instanceof ApiError ? error.near : [];
  return {
    title: error instanceof ApiError && error.status === 404 ? "Not found" : "That did not work",
    content: h("section", { class: "empty" },
      h("h1", {}, isolate(messageOf(error))),
      near.length > 0 && h("p", { class: "lead" }, "Did you mean ", list(near.map((word) => wordLink(word))), "?"),
      h("p", {}, h("a", { href: url("/search", { q: error instanceof ApiError && error.word }) }, `Search ${lexicon.name}`))),
  };
}
