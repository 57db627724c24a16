/** @import { Shape } from "../generated/types.js" */
import { choice, make } from "../ui/dom.js";
import { blankSketch, drawSketch, geometryOf, isTiling } from "./sketch.js";

/** @type {Record<string, number | undefined>} */
const ROW_KEYS = { ArrowUp: -1, ArrowDown: 1 };

/** @param {Shape} shape */
function card({ name, title, levels, takes_mask }) {
  const svg = blankSketch();
  const [grid] = Object.values(levels)[0].split("/");
  geometryOf(grid).then((geometry) => geometry && drawSketch(svg, geometry, isTiling(geometry, takes_mask)));
  return choice("shape", name, false, svg, make("span", {}, title));
}

/**
 * Make an element a group of radio buttons named `shape`, each with a picture. Gives the function that picks one.
 * @param {HTMLElement} gallery
 */
export function shapeGallery(gallery) {
  const inputs = () => [...gallery.querySelectorAll("input")];

  // Radio buttons know only before and after, but these stand in rows.
  gallery.onkeydown = (event) => {
    const [rows, style] = [ROW_KEYS[event.key], getComputedStyle(gallery)];
    if (!rows || style.gridAutoFlow !== "row") return;
    event.preventDefault();
    const from = inputs().findIndex(({ checked }) => checked);
    const next = inputs()[from + rows * style.gridTemplateColumns.split(" ").length];
    next?.focus();
    next?.click();
  };

  /** @param {Shape[]} shapes @param {Shape | undefined} picked */
  return (shapes, picked) => {
    if (!gallery.hasChildNodes()) gallery.append(...shapes.map(card));
    const input = inputs()[picked ? shapes.indexOf(picked) : 0];
    for (const each of inputs()) each.checked = each.autofocus = each === input;
    // Once its dialog is open.
    requestAnimationFrame(() => input.scrollIntoView({ block: "nearest", inline: "center" }));
  };
}
