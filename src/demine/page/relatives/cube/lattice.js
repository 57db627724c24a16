/** The lattice in space. Its start is at the bottom, left and front, and its goal in the opposite corner. */

import { CUBE } from "../../generated/relatives.js";
import { Stance } from "../../solid/orbit.js";
import { dot } from "../../solid/vector.js";

export const { GOAL } = CUBE;
export const NODES = Array.from({ length: GOAL + 1 }, (_, node) => node);

/** From here no node hides another, and a storey's height keeps the three decks apart. */
const STANCE = new Stance(27, 21);
const STOREY = 1.3;
/** The length of a beam, in the picture's units. */
const BEAM = 100;

/** @typedef {{name: string, key: string, codes: string[], step: number[]}} Way a step is in columns, rows and layers */

/** Keys go by place, whatever they print. @type {Way[]} */
export const WAYS = [
  { name: "Right", key: "→", codes: ["ArrowRight", "KeyD"], step: [1, 0, 0] },
  { name: "Left", key: "←", codes: ["ArrowLeft", "KeyA"], step: [-1, 0, 0] },
  { name: "Farther", key: "W", codes: ["KeyW", "PageUp"], step: [0, 1, 0] },
  { name: "Nearer", key: "S", codes: ["KeyS", "PageDown"], step: [0, -1, 0] },
  { name: "Up", key: "↑", codes: ["ArrowUp"], step: [0, 0, 1] },
  { name: "Down", key: "↓", codes: ["ArrowDown"], step: [0, 0, -1] },
];

/** @param {number} node */
export const spotOf = (node) => [node % 3, Math.floor(node / 3) % 3, Math.floor(node / 9)];

/** Null beyond the lattice. @param {number} node @param {Way} way */
export function ahead(node, { step }) {
  const [x, y, z] = spotOf(node).map((at, axis) => at + step[axis]);
  return Math.min(x, y, z) < 0 || Math.max(x, y, z) > 2 ? null : x + 3 * y + 9 * z;
}

/** @param {number} from @param {number} to */
export const wayBetween = (from, to) => WAYS.find((way) => ahead(from, way) === to);

/** Where a spot is in the picture, about its middle. @param {number[]} spot */
export function project([column, row, layer]) {
  const point = [column - 1, (1 - layer) * STOREY, row - 1];
  return [STANCE.right, STANCE.down].map((direction) => BEAM * dot(point, direction));
}

/** @param {number} node */
export const placeOf = (node) => project(spotOf(node));

/** @param {number} node */
export function nameOf(node) {
  const [column, row, layer] = spotOf(node);
  return `${["bottom", "middle", "top"][layer]} deck, ${["front", "middle", "back"][row]} ${["left", "centre", "right"][column]}`;
}
