// Helpers that build elements and show messages. A string only ever becomes a text node or an attribute's value, and is
// never parsed as HTML, so no word of a lexicon can inject markup.

/** @typedef {Node | string | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => unknown)>} Attributes */

/**
 * Replaces an element's content.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(2).flatMap((child) => (child ? [child] : [])));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes one whose value is a function listens for the event of that name, such as click
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, (event) => attempt(() => value(event)));
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Builds an HTML element: h("a", { href: "/rules" }, "Rules"). A child that is false, null or "" is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Returns an element of index.html.
 * @param {string} id
 */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Opens a modal dialog, and removes it from the page when it is closed.
 * @param {string} title
 * @param {Child[]} content
 * @returns {{dialog: HTMLDialogElement, closed: Promise<string>}} closed gives the value of the button that closed it
 */
export function modal(title, ...content) {
  const dialog = h("dialog", { "aria-label": title }, h("h2", {}, title), ...content);
  document.body.append(dialog);
  dialog.showModal();
  const left = () => dialog.close();
  addEventListener("popstate", left);
  return {
    dialog,
    closed: new Promise((resolve) => dialog.addEventListener("close", () => {
      removeEventListener("popstate", left);
      dialog.remove();
      resolve(dialog.returnValue);
    })),
  };
}

let noticeTimer = 0;

/**
 * Shows a message, which screen readers announce too. News disappears after a few seconds. A failure stays until the
 * next message or view.
 * @param {string} message
 * @param {"news" | "failure"} [kind]
 */
export function notify(message, kind = "news") {
  clearTimeout(noticeTimer);
  fill(byId("notice"), message && h("p", { class: kind === "failure" && "failed" }, message,
    kind === "failure" && [" ", h("button", { class: "link", click: () => notify("") }, "Dismiss")]));
  if (message && kind === "news") noticeTimer = window.setTimeout(() => notify(""), 4000);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Runs an action of the user's, and shows a message if it fails. An aborted request is not a failure, since a newer one
 * has taken its place.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    notify(`That did not work. ${messageOf(error)}`, "failure");
  }
}

/**
 * Runs an action with some buttons switched off, so that pressing one again does nothing, and the user can see that.
 * @param {HTMLButtonElement[]} buttons
 * @param {() => Promise<unknown>} action
 */
export async function holding(buttons, action) {
  if (buttons.some((button) => button.ariaDisabled)) return;
  for (const button of buttons) button.ariaDisabled = "true"; // "disabled" would lose the focus
  await action().finally(() => buttons.forEach((button) => (button.ariaDisabled = null)));
}
