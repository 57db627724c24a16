/** What follows from a chart's numbers and marks. */

/** @import { Geometry } from "../../board/geometry.js" */
/** @import { StarChartView as Chart } from "../../generated/types.js" */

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
