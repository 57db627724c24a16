/** Ties the words of a reason to the board. */

/** @import { Annotations } from "../board/annotations.js" */
/** @import { Geometry } from "../board/geometry.js" */
import { make } from "./dom.js";

/**
 * @typedef {object} Step
 * @property {string} text
 * @property {number[]} clues
 * @property {number[]} safe
 * @property {number[]} mines
 * @property {{cells: number[], mines: number | string}[]} [groups]
 */

const COORDINATES = /\((\d+), ?(\d+)\)/g;
/** I and O would pass for digits. */
const LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ";

/** @param {number} index @returns {string} */
const nameFor = (index) =>
  (index < LETTERS.length ? "" : nameFor(Math.floor(index / LETTERS.length) - 1)) +
  LETTERS[index % LETTERS.length];

/**
 * A text with a letter in place of each cell's coordinates, and the letters to draw on the board.
 * @param {string} text @param {Geometry} geometry
 * @param {(cells: number[]) => void} point told when the pointer enters or leaves a letter
 */
export function lettered(text, geometry, point) {
  /** @type {Map<number, string>} */
  const names = new Map();
  /** @type {(Node | string)[]} */
  const nodes = [];
  let end = 0;
  for (const { 0: written, 1: x, 2: y, index } of text.matchAll(COORDINATES)) {
    const cell = geometry.cell(Number(x), Number(y));
    const name = names.get(cell) ?? nameFor(names.size);
    names.set(cell, name);
    const chip = make("b", { className: "cell-name", role: "img", title: geometry.label(cell) }, name);
    chip.ariaLabel = chip.title;
    chip.onpointerenter = () => point([cell]);
    chip.onpointerleave = () => point([]);
    nodes.push(text.slice(end, index), chip);
    end = index + written.length;
  }
  return { nodes: [...nodes, text.slice(end)], names };
}

/** A text as a screen reader should say it. @param {string} text @param {Geometry} geometry */
export const spoken = (text, geometry) =>
  text.replace(COORDINATES, (_, x, y) => geometry.label(geometry.cell(Number(x), Number(y))));

/**
 * One step, with all that it and the steps before it have settled.
 * @param {readonly Step[]} steps @param {number} index
 * @returns {Annotations}
 */
export function stepAnnotations(steps, index) {
  const soFar = steps.slice(0, index + 1);
  const { clues, groups = [] } = steps[index];
  return {
    clues,
    safe: soFar.flatMap((step) => step.safe),
    mines: soFar.flatMap((step) => step.mines),
    groups: groups.map(({ cells, mines }) => ({ cells, label: String(mines) })),
  };
}
