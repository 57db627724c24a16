/** What the page says about a chart. */

/** @import { Geometry } from "../../board/geometry.js" */
/** @import { StarChartView as Chart } from "../../generated/types.js" */
import { capital, plural } from "../../ui/words.js";
import { standingOf } from "./chart.js";

const STANDINGS = {
  open: "",
  met: ", with all its stars",
  exceeded: ", with too many stars",
  starved: ", with too little room",
};

/** @param {Chart} chart @param {number} cell */
const markOf = ({ solution, stars, empty }, cell) =>
  (solution ?? stars).includes(cell) ? "Star" : solution || empty.includes(cell) ? "Empty" : "Unmarked";

/** @param {Chart} chart @param {Geometry} geometry @param {number} cell */
export function describe(chart, geometry, cell) {
  const number = chart.numbers[cell];
  const standing = number === null || chart.solution ? "" : STANDINGS[standingOf(chart, geometry, cell)];
  return `${number ?? markOf(chart, cell)}${standing}, ${geometry.label(cell)}.`;
}

/** What a move has changed, if anything. @param {Chart} chart @param {Chart} before @param {Geometry} geometry */
export function news(chart, before, geometry) {
  const changed = [...chart.numbers.keys()].filter((cell) => markOf(chart, cell) !== markOf(before, cell));
  if (!changed.length) return "";
  const what =
    changed.length > 1 ? `${changed.length} marks changed.` : describe(chart, geometry, changed[0]);
  const broken = [...new Set(changed.flatMap((cell) => geometry.neighbors(cell)))].filter(
    (cell) =>
      chart.numbers[cell] !== null && ["exceeded", "starved"].includes(standingOf(chart, geometry, cell)),
  );
  return [what, ...broken.map((cell) => describe(chart, geometry, cell))].join(" ");
}

/** @param {Chart} chart */
export function caption({ total, stars, difficulty, solution }) {
  if (total !== null && !solution && stars.length >= total)
    return stars.length > total
      ? `Too many: there are only ${plural(total, "star")}`
      : "Not every star is in its place";
  return `${capital(difficulty)} · ${total === null ? "no total is given" : plural(total, "star")}`;
}
