// A menu whose choice leads to another page.

import { attempt, h } from "./dom.js";

/**
 * Makes a select element safe to use with the keyboard. A closed select fires "change" at every arrow key and letter,
 * and we must not leave the page each time. So those keys only browse: Enter chooses, and leaving the menu restores its
 * value. A choice from the open menu acts at once.
 * @param {HTMLSelectElement} select
 * @param {(value: string, byKey: boolean) => unknown} choose
 */
export function menu(select, choose) {
  const inForce = select.value;
  const prompt = h("small", { class: "prompt", role: "status" });
  let inKey = false;
  let byKey = false;

  function reset() {
    select.value = inForce;
    prompt.textContent = "";
  }

  for (const type of ["keydown", "keypress"]) {
    select.addEventListener(type, () => {
      inKey = byKey = true;
      setTimeout(() => (inKey = false)); // the browser changes the menu while it handles this event
    });
  }
  select.addEventListener("pointerdown", () => (byKey = false));
  select.addEventListener("change", () => {
    if (inKey) prompt.textContent = select.value === inForce ? "" : "Press Enter to choose it";
    else attempt(() => choose(select.value, byKey));
  });
  select.addEventListener("keydown", (event) => {
    if (event.key === "Escape") reset();
    if (event.key !== "Enter" || select.value === inForce) return;
    event.preventDefault();
    attempt(() => choose(select.value, true));
  });
  select.addEventListener("blur", reset);
  addEventListener("pageshow", reset); // the Back button may restore the page with the changed menu
  return h("span", { class: "menu" }, select, prompt);
}
