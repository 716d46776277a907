// Notices when the server stops answering, tells the user, and polls until it is back.

import { byId, fill, h } from "./dom.js";

/** The error message for a request that got no answer. */
export const outage = "The server does not answer. Is wordkin serve still running?";

/** Fires "away" whenever a request gets no answer, and "back" when the server answers again. */
export const connection = new EventTarget();

const retryAfter = 1000;
let away = false;

export function noteOutage() {
  if (!away) watch();
  connection.dispatchEvent(new Event("away"));
}

async function watch() {
  away = true;
  fill(byId("outage"), h("p", { class: "failed" }, outage));
  do await new Promise((resume) => setTimeout(resume, retryAfter));
  while (!(await fetch("/web/icon.svg").catch(() => false)));
  away = false;
  fill(byId("outage"));
  connection.dispatchEvent(new Event("back"));
}

/**
 * Resolves when the server is back, and rejects if the wait is called off.
 * @param {AbortSignal} [signal]
 */
export const serverBack = (signal) => new Promise((resolve, reject) => {
  signal?.throwIfAborted();
  signal?.addEventListener("abort", () => reject(signal.reason));
  connection.addEventListener("back", resolve, { once: true, signal });
});
