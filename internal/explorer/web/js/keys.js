// Handles the keys that are pressed outside text fields. Any key that could begin a word starts a search in the
// header's field. That is why commands use digits and Ctrl+Z, and no letters.

import { attempt, byId } from "./dom.js";

const onApple = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** The key for undo, as the page shows it. */
export const undoKey = onApple ? "⌘Z" : "Ctrl+Z";

/** @param {KeyboardEvent} event */
const inField = ({ target }) => target instanceof Element && target.closest("input:not([type=checkbox], [type=range]), select, dialog");

/**
 * Returns the name under which a key press is looked up in the commands: the key itself, or undoKey. Any other shortcut
 * gives "", and is left to the browser.
 * @param {KeyboardEvent} event
 */
function nameOf(event) {
  const { key, code, ctrlKey, metaKey, altKey, shiftKey } = event;
  if (event.getModifierState("AltGraph") || !(ctrlKey || metaKey || altKey)) return key;
  // A Russian keyboard has no Z. Its users undo with the key that is where Z would be.
  const isZ = /^[a-z]$/i.test(key) ? key.toLowerCase() === "z" : code === "KeyZ" && /^\p{L}$/u.test(key);
  return isZ && !altKey && !shiftKey ? undoKey : "";
}

/**
 * Binds keys to commands until the user leaves the view. A key that is held down counts once.
 * @param {Record<string, () => unknown>} commands by digit, or by undoKey
 * @param {AbortSignal} signal
 */
export function onCommands(commands, signal) {
  document.addEventListener("keydown", (event) => {
    const command = commands[nameOf(event)];
    if (!command || inField(event)) return;
    event.preventDefault();
    if (!event.repeat) attempt(command);
  }, { signal });
}

/**
 * Lets "/", or just typing, start a search. It listens on the window, which events reach last, so a view's own commands
 * get each key first.
 */
export function findOnTyping() {
  addEventListener("keydown", (event) => {
    const key = nameOf(event);
    if (event.defaultPrevented || inField(event) || !/^(\S|Dead|Process)$/u.test(key)) return;
    if (key === "/") event.preventDefault();
    // The browser then puts the letter into the field, with any accent or input method.
    const input = /** @type {HTMLInputElement} */ (byId("find").querySelector("input"));
    input.focus();
    input.select();
  });
}
