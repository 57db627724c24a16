/** @import { Racer } from "../generated/types.js" */
import { setIcon } from "../art/icons.js";
import { make } from "../ui/dom.js";

/** The golden angle, which keeps those who joined one after another far apart in colour. */
const HUE_STEP = 137.5;

/** Give an element, and all within it, a racer's colour. @template {HTMLElement} T @param {T} element @param {number} id */
export function coloured(element, id) {
  element.classList.add("coloured");
  element.style.setProperty("--hue", String((id * HUE_STEP) % 360));
  return element;
}

/** A disc in a racer's colour, with their initial. Of "Guest 12", that is the number. @param {Pick<Racer, "id" | "name" | "pace">} racer */
export function badge({ id, name, pace }) {
  const disc = coloured(make("span", { className: "badge", ariaHidden: "true" }), id);
  if (pace) setIcon(disc, "robot");
  else disc.append(name.match(/^Guest \d*?(\d{1,2})$/)?.[1] ?? [...name][0].toUpperCase());
  return disc;
}

/** @param {string} text */
export const tag = (text) => make("span", { className: "tag" }, text);
