// Starts the page, and says which view each path shows. The variable views in explorer.go must list the same paths.

import { ApiError, connect, lexicon, url } from "./api.js";
import { attempt, byId, fill, h, messageOf } from "./dom.js";
import { findOnTyping } from "./keys.js";
import { languageMenu, otherLanguages } from "./languages.js";
import { keepUnsaved } from "./outbox.js";
import { go, route } from "./router.js";
import { looksLikeRegex, suggest } from "./suggest.js";
import { affix, affixes } from "./views/affixes.js";
import { corrections } from "./views/corrections.js";
import { family } from "./views/family.js";
import { forms } from "./views/forms.js";
import { home } from "./views/home.js";
import { neighbours } from "./views/neighbours.js";
import { pair } from "./views/pair.js";
import { review } from "./views/review.js";
import { rule, rules } from "./views/rules.js";
import { search } from "./views/search.js";
import { familyUrl } from "./words.js";

async function start() {
  const finder = suggest("Find a word", (word, suggested) =>
    go(!suggested && looksLikeRegex(word) ? url("/search", { q: word, regex: true }) : familyUrl(word)));
  fill(byId("find"), finder.element, h("kbd", { "aria-hidden": "true" }, "/"));
  findOnTyping();
  const chosenByKey = location.hash === "#language";
  if (lexicon.languages.length > 0) byId("find").before(languageMenu());
  else fill(byId("lexicon-name"), lexicon.name);
  for (const link of document.querySelectorAll("header a")) link.setAttribute("href", url(link.getAttribute("href") ?? "/"));
  document.body.classList.add(lexicon.direction);
  keepUnsaved();
  await route({
    "/": home,
    "/search": search,
    "/family": family,
    "/forms": forms,
    "/neighbours": neighbours,
    "/pair": pair,
    "/rules": rules,
    "/rule": rule,
    "/affixes": affixes,
    "/affix": affix,
    "/review": review,
    "/corrections": corrections,
  });
  if (chosenByKey) document.getElementById("language")?.focus();
}

/**
 * Says why the page cannot start. If the address names an unknown language, it offers the known ones.
 * @param {unknown} error
 */
async function refuse(error) {
  const languages = error instanceof ApiError && error.status === 404 && await otherLanguages();
  fill(byId("view"), h("section", { class: "empty" }, h("h1", {}, messageOf(error)), languages));
}

attempt(() => connect().then(start, refuse));
