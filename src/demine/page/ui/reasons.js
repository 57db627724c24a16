/** Ties the words of a reason to the board. */

/** @import { Annotations } from "../board/annotations.js" */
/** @import { Geometry } from "../board/geometry.js" */
/** @import { CellName, GroupName, Reason, Step } from "../generated/types.js" */
import { groupInk } from "../art/marks.js";
import { INKS } from "../generated/constants.js";
import { make } from "./dom.js";

/** @typedef {Pick<Step, "clues" | "safe" | "mines" | "groups"> & Partial<Step>} Marked what a step draws */

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string | undefined>} */
const ENDINGS = { one: "st", two: "nd", few: "rd" };
/** I and O would pass for digits. */
const LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ";
/** Punctuation after a letter, which a browser would let begin a line. */
const STOP = /^[.,:;]/;

/** @param {number} index @returns {string} */
const nameFor = (index) =>
  (index < LETTERS.length ? "" : nameFor(Math.floor(index / LETTERS.length) - 1)) +
  LETTERS[index % LETTERS.length];

/** Short enough for a tag, and not to be taken for a count of mines. @param {number} number */
const ordinal = (number) => `${number}${ENDINGS[ORDINALS.select(number)] ?? "th"}`;

/** One reason after another. @param {Reason} first @param {Reason} second @returns {Reason} */
export const strung = (first, second) => (first.length ? [...first, " ", ...second] : second);

/**
 * A reason with a letter in place of each cell's coordinates, and the letters to draw on the board.
 * The name of a group takes the colour of its outline.
 * @param {Reason} reason @param {Geometry} geometry
 * @param {(cells: number[]) => void} point told when the pointer enters or leaves a letter
 * @param {Step["groups"]} [groups] those that are outlined
 * @param {Map<number, string>} [names] the letters of an earlier reason, to keep and add to
 */
export function lettered(reason, geometry, point, groups = [], names = new Map()) {
  /** @param {string} name @param {number[]} cells */
  function chip(name, cells, ink = INKS.text) {
    const element = make("b", { className: "cell-name" }, name);
    element.style.background = ink;
    element.onpointerenter = () => point(cells);
    element.onpointerleave = () => point([]);
    return element;
  }

  /** @param {CellName} part */
  function cellChip({ cell }) {
    if (!names.has(cell)) names.set(cell, nameFor(names.size));
    const label = geometry.label(cell);
    return Object.assign(chip(names.get(cell) ?? "", [cell]), {
      role: "img",
      title: label,
      ariaLabel: label,
    });
  }

  /** @param {GroupName} part */
  function groupChip({ text, place, cells }) {
    const element = chip(text, cells, groups[place] && groupInk(place));
    element.classList.add("group");
    return element;
  }

  const nodes = reason.map((part, place) => {
    if (typeof part === "string")
      return place && typeof reason[place - 1] !== "string" ? part.replace(STOP, "") : part;
    const name = "cell" in part ? cellChip(part) : groupChip(part);
    const next = reason[place + 1];
    const stop = typeof next === "string" && next.match(STOP)?.[0];
    return stop ? make("span", { className: "unbroken" }, name, stop) : name;
  });
  return { nodes, names };
}

/** With its cells as coordinates, for when there is no board to letter. @param {Reason} reason */
export const plain = (reason) => reason.map((part) => (typeof part === "string" ? part : part.text)).join("");

/** A reason as a screen reader should say it. @param {Reason} reason @param {Geometry} geometry */
export const spoken = (reason, geometry) =>
  reason
    .map((part) => (typeof part === "string" ? part : "cell" in part ? geometry.label(part.cell) : part.text))
    .join("");

/**
 * One step, with all that it and the steps before it have settled.
 * @param {readonly Marked[]} steps @param {number} index
 * @returns {Annotations}
 */
export function stepAnnotations(steps, index) {
  const soFar = steps.slice(0, index + 1);
  const { clues, groups, uses_mine_count } = steps[index];
  return {
    clues,
    // The total speaks of the whole board.
    spotlight: !uses_mine_count,
    safe: soFar.flatMap((step) => step.safe),
    mines: soFar.flatMap((step) => step.mines),
    groups: groups.map(({ cells, name, fewest, most }, place) => ({
      cells,
      label: name ? ordinal(place + 1) : fewest === most ? String(most) : "",
    })),
  };
}
