/** What the server tells of a puzzle. */

/** @import { Geometry } from "../../board/geometry.js" */
/** @import { Group, Reason } from "../../generated/types.js" */

/**
 * @typedef {object} Puzzle
 * @property {string} grid
 * @property {(number | null)[]} numbers
 * @property {number | null} total
 * @property {string} difficulty
 * @property {number[]} stars
 */

/**
 * One stage of a hint.
 * @typedef {object} Stage
 * @property {string} text
 * @property {Reason} parts
 * @property {number[]} region
 * @property {number[]} clues
 * @property {Group[]} groups
 * @property {number[]} stars
 * @property {number[]} empty
 * @property {number[]} wrong
 * @property {boolean} is_last
 */

/**
 * @typedef {object} Progress
 * @property {string | null} board null for a typed puzzle
 * @property {number[]} empty
 * @property {boolean} can_undo
 * @property {Stage | null} hint
 * @property {number[] | null} solution
 */

/** Its `stars` are the ones that are marked. @typedef {Puzzle & Progress} Chart */

/** @typedef {"open" | "met" | "exceeded" | "starved"} Standing */

/**
 * How a number stands with the marks around it. A starved one has too few cells left.
 * @param {Chart} chart @param {Geometry} geometry @param {number} cell
 * @returns {Standing}
 */
export function standingOf({ numbers, stars, empty }, geometry, cell) {
  const number = numbers[cell] ?? 0;
  const around = geometry.neighbors(cell).filter((other) => numbers[other] === null);
  const found = around.filter((other) => stars.includes(other)).length;
  if (found >= number) return found > number ? "exceeded" : "met";
  return around.filter((other) => !empty.includes(other)).length < number ? "starved" : "open";
}

/**
 * The shortest lines that join all the stars, in the order in which they grow from the first.
 * @param {readonly number[]} stars @param {Geometry} geometry
 */
export function constellation(stars, { x, y }) {
  /** @param {[number, number]} line */
  const length = ([from, to]) => Math.hypot(x[from] - x[to], y[from] - y[to]);
  /** @type {[number, number][]} */
  const lines = [];
  /** @type {[number, number][]} the shortest line to each star that is not joined yet */
  let offers = stars.slice(1).map((star) => [stars[0], star]);
  while (offers.length) {
    const next = offers.reduce((best, line) => (length(line) < length(best) ? line : best));
    lines.push(next);
    offers = offers
      .filter((line) => line !== next)
      .map((line) => (length([next[1], line[1]]) < length(line) ? [next[1], line[1]] : line));
  }
  return lines;
}

/** A five-pointed star of radius 1 about the origin, as a path. */
export const STAR = `M${Array.from({ length: 10 }, (_, corner) => {
  const [radius, angle] = [corner % 2 ? 0.46 : 1, (corner * Math.PI) / 5];
  return [radius * Math.sin(angle), 0.08 - radius * Math.cos(angle)].map((n) => n.toFixed(3));
}).join(" ")}Z`;
