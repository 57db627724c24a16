/** Pages of puzzles for a printer, with their solutions after them. */

/** @import { Geometry } from "../../board/geometry.js" */
/** @import { PrintablePuzzle as Printable } from "../../generated/types.js" */
import { make, makeSvg } from "../../ui/dom.js";
import { capital, plural } from "../../ui/words.js";
import { STAR } from "./chart.js";

const MARGIN = 0.05;
/** The longest side, in cells, at which six puzzles on a page, or two, leave room for a pencil. */
const [SMALL, MIDDLING] = [10, 16];

/** @param {Printable} puzzle @param {Geometry} geometry @param {boolean} isSolved */
function diagram({ numbers, stars }, geometry, isSolved) {
  const parts = numbers.flatMap(
    /** @returns {SVGElement[]} */ (number, cell) => {
      const { inradius } = geometry.tiles[geometry.tile[cell]];
      const transform = `translate(${geometry.x[cell]} ${geometry.y[cell]}) scale(${inradius})`;
      const box = makeSvg("polygon", {
        points: geometry.corners(cell).join(" "),
        class: number === null ? "" : "clue",
      });
      // Set large and scaled down, since browsers have a smallest font size.
      if (number !== null)
        return [box, makeSvg("text", { transform: `${transform} scale(0.012)`, y: 35 }, String(number))];
      return isSolved && stars.includes(cell)
        ? [box, makeSvg("path", { transform: `${transform} scale(0.75)`, d: STAR })]
        : [box];
    },
  );
  const viewBox = [-MARGIN, -MARGIN, geometry.width + 2 * MARGIN, geometry.height + 2 * MARGIN].join(" ");
  return makeSvg("svg", { viewBox }, ...parts);
}

/** @param {Printable[]} puzzles all of one board @param {Geometry} geometry */
export function sheet(puzzles, geometry) {
  const side = Math.max(geometry.width, geometry.height);
  const [puzzlesAPage, solutionsAPage] = side <= SMALL ? [6, 12] : side <= MIDDLING ? [2, 6] : [1, 2];
  const { total } = puzzles[0];
  const task = total === null ? "Find all the stars." : `Find ${plural(total, "star")} in each sky.`;
  const rules = `${task} A number counts the stars in the cells that touch it, at a side or a corner, and is never a star itself.`;

  /** @param {string} title @param {string} words @param {number} each @param {boolean} isSolved */
  function pages(title, words, each, isSolved) {
    const figures = puzzles.map((puzzle, index) => {
      const seed = isSolved ? "" : make("small", {}, `seed ${puzzle.seed}`);
      const caption = make(
        "figcaption",
        {},
        make("b", {}, String(index + 1)),
        capital(puzzle.difficulty),
        seed,
      );
      return make("figure", {}, caption, diagram(puzzle, geometry, isSolved));
    });
    return Array.from({ length: Math.ceil(figures.length / each) }, (_, page) => {
      const some = make("div", { className: `of-${each}` }, ...figures.slice(page * each, (page + 1) * each));
      return make("section", {}, make("h2", {}, title), make("p", {}, words), some);
    });
  }

  return [
    ...pages("Star Chart", rules, puzzlesAPage, false),
    ...pages("Solutions", "", solutionsAPage, true),
  ];
}
