// Saves a drawing as an SVG file that stands alone.

import { h, svg } from "../dom.js";
import { legend } from "./legend.js";

const painted = ["fill", "stroke", "stroke-dasharray", "stroke-linecap", "font-family", "font-style"];
const interactive = ["role", "tabindex", "aria-label", "aria-current", "data-word", "class"];

/**
 * Downloads a drawing with its legend. The file cannot use the page's style sheets, so each element's style is copied
 * into its attributes. The colours are those of the light theme, which suit a printed paper.
 * @param {SVGSVGElement} drawing
 * @param {string} name
 * @param {string} caption
 */
export function save(drawing, name, caption) {
  const [width, top] = [drawing.width.baseVal.value, drawing.height.baseVal.value + 12];
  const keys = legend(drawing, width, caption);
  const height = top + Number(keys.getAttribute("height"));
  const copy = svg("svg", { class: "tree printed", width, height, viewBox: `0 0 ${width} ${height}` },
    [...drawing.cloneNode(true).childNodes], svg("g", { transform: `translate(0 ${top})` }, [...keys.childNodes]));
  // Nothing in a file can be clicked, so nothing may look as if it could.
  for (const part of copy.querySelectorAll(".more rect, .label title")) part.remove();
  document.body.append(copy);
  for (const element of copy.querySelectorAll("rect, path, text, tspan")) {
    const style = getComputedStyle(element);
    for (const property of painted) element.setAttribute(property, style.getPropertyValue(property));
  }
  copy.remove();
  for (const link of copy.querySelectorAll("a")) link.replaceWith(svg("g", {}, [...link.childNodes]));
  for (const element of [copy, ...copy.querySelectorAll("*")]) for (const attribute of interactive) element.removeAttribute(attribute);

  const href = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" }));
  h("a", { href, download: `${name}.svg` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
