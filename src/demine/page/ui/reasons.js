/** Ties the words of a reason to the board. */

/** @import { Annotations } from "../board/annotations.js" */
/** @import { Geometry } from "../board/geometry.js" */
import { groupInk } from "../art/marks.js";
import { make } from "./dom.js";

/** @typedef {{name: string, cells: number[], fewest: number, most: number}} Group */

/**
 * @typedef {object} Step
 * @property {string} text
 * @property {number[]} clues
 * @property {number[]} safe
 * @property {number[]} mines
 * @property {boolean} [uses_mine_count]
 * @property {Group[]} [groups]
 */

const COORDINATES = /\((\d+), ?(\d+)(?:, ?(\d+))?\)/g;
const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"];
const REFERENCES = new RegExp(`${COORDINATES.source}|\\b(${ORDINALS.join("|")})\\b(?: group\\b)?`, "g");
/** I and O would pass for digits. */
const LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ";

/** @param {number} index @returns {string} */
const nameFor = (index) =>
  (index < LETTERS.length ? "" : nameFor(Math.floor(index / LETTERS.length) - 1)) +
  LETTERS[index % LETTERS.length];

/** Short enough for a tag, and not to be taken for a count of mines. @param {string} ordinal */
const placeOf = (ordinal) =>
  ORDINALS.includes(ordinal) ? `${ORDINALS.indexOf(ordinal) + 1}${ordinal.slice(-2)}` : "";

/**
 * A text with a letter in place of each cell's coordinates, and the letters to draw on the board.
 * The name of a group takes the colour of its outline.
 * @param {string} text @param {Geometry} geometry
 * @param {(cells: number[]) => void} point told when the pointer enters or leaves a letter
 * @param {readonly Group[]} [groups]
 * @param {Map<number, string>} [names] the letters of an earlier text, to keep and add to
 */
export function lettered(text, geometry, point, groups = [], names = new Map()) {
  /** @param {string} name @param {number[]} cells */
  function chip(name, cells) {
    const element = make("b", { className: "cell-name" }, name);
    element.onpointerenter = () => point(cells);
    element.onpointerleave = () => point([]);
    return element;
  }

  /** @param {number} cell */
  function cellChip(cell) {
    if (!names.has(cell)) names.set(cell, nameFor(names.size));
    const label = geometry.label(cell);
    return Object.assign(chip(names.get(cell) ?? "", [cell]), {
      role: "img",
      title: label,
      ariaLabel: label,
    });
  }

  /** @param {string} words @param {string} name */
  function groupChip(words, name) {
    const index = groups.findIndex((group) => group.name === name);
    if (index < 0) return words;
    const element = chip(words, groups[index].cells);
    element.classList.add("group");
    element.style.background = groupInk(index);
    return element;
  }

  /** @type {(Node | string)[]} */
  const nodes = [];
  let end = 0;
  for (const { 0: written, 1: x, 2: y, 3: z, 4: group, index } of text.matchAll(REFERENCES)) {
    const cell = x ? geometry.cell(Number(x), Number(y), Number(z ?? 0)) : null;
    const reference = cell === null ? groupChip(written, group) : cellChip(cell);
    nodes.push(text.slice(end, index), reference);
    end = index + written.length;
  }
  return { nodes: [...nodes, text.slice(end)], names };
}

/** A text as a screen reader should say it. @param {string} text @param {Geometry} geometry */
export const spoken = (text, geometry) =>
  text.replace(COORDINATES, (written, x, y, z) => {
    const cell = geometry.cell(Number(x), Number(y), Number(z ?? 0));
    return cell === null ? written : geometry.label(cell);
  });

/**
 * One step, with all that it and the steps before it have settled.
 * @param {readonly Step[]} steps @param {number} index
 * @returns {Annotations}
 */
export function stepAnnotations(steps, index) {
  const soFar = steps.slice(0, index + 1);
  const { clues, groups = [], uses_mine_count } = steps[index];
  return {
    clues,
    // The total speaks of the whole board.
    spotlight: !uses_mine_count,
    safe: soFar.flatMap((step) => step.safe),
    mines: soFar.flatMap((step) => step.mines),
    groups: groups.map(({ cells, name, fewest, most }) => ({
      cells,
      label: name ? placeOf(name) : fewest === most ? String(most) : "",
    })),
  };
}
