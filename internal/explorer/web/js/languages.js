// Switching between the built-in lexicons.

import { get, lexicon, url } from "./api.js";
import { h } from "./dom.js";
import { menu } from "./menu.js";
import { select } from "./parts.js";
import { currentAddress } from "./router.js";

/**
 * A rule or affix belongs to one language. So switching language on its page leads to the list of all rules or affixes.
 */
const lists = new Map([["/rule", "/rules"], ["/affix", "/affixes"]]);
/** The parameters of an address that would make no sense in another language. */
const ownSettings = ["name", "rule", "threshold", "open", "boxes"];

/**
 * Returns the address of this view in another language.
 * @param {string} code
 */
function inLanguage(code) {
  const { pathname, searchParams } = new URL(currentAddress(), location.href);
  for (const name of ownSettings) searchParams.delete(name);
  return url(lists.get(pathname) ?? pathname, { ...Object.fromEntries(searchParams), lang: code });
}

export function languageMenu() {
  const picker = select(lexicon.languages.map(({ code, name }) => [code, name]), lexicon.language);
  Object.assign(picker, { id: "language", ariaLabel: "Language" });
  return menu(picker, (code, byKey) => location.assign(inLanguage(code) + (byKey ? "#language" : "")));
}

/**
 * Returns links to this view in each language that the server has. They are shown if the address names a language that
 * it lacks.
 */
export async function otherLanguages() {
  const { name, language, languages } = await get("lexicon", { lang: "" });
  return h("ul", { class: "inline lead" }, (languages.length > 0 ? languages : [{ code: language, name }]).map(({ code, name }) =>
    h("li", {}, h("a", { href: inLanguage(code) }, name))));
}
