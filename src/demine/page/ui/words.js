/** How the page words things. Names that the terminal shares come from app/words.py. */

/** @import { Offer, Shape } from "../generated/types.js" */
import { UNRANKED_NAMES } from "../generated/constants.js";

const COUNTS = new Intl.NumberFormat("en");

/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** With a capital and a full stop. @param {string} text */
export const sentence = (text) => capital(text).replace(/\.?$/, ".");

/** With its thousands set apart. @param {number} count */
export const numeral = (count) => COUNTS.format(count);

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} ms */
export const seconds = (ms) => `${(ms / 1000).toFixed(3)} s`;

/**
 * A table's words for a key whose type is any text, as a stored game's or a form's is. Otherwise index the
 * table, so that `tsc` checks that it has the key.
 * @param {Record<string, string>} table @param {string} key
 */
export const wordsFor = (table, key) => table[key] ?? key;

/** @param {readonly string[]} reasons */
export const whyUnranked = (reasons) => reasons.map((reason) => wordsFor(UNRANKED_NAMES, reason)).join(", ");

/**
 * The parts of a grid or a board, such as `hex+edges:5x3~f8fe/3`. Those that it leaves out are empty.
 * @param {string} board
 */
export function partsOf(board) {
  const [, kind = "", size = "", mask = "", mines = ""] =
    board.match(/^(?:(.*):)?([\dx]+)(?:~(\w+))?(?:\/(\d+)|\/\?)?$/) ?? [];
  const [shape, neighborhood = ""] = kind.split("+");
  return { kind, shape, neighborhood, sides: size.split("x"), mask, mines };
}

/** A board that names no shape is on the first with as many dimensions. @param {string} board @param {Offer | null} options */
export function shapeOf(board, options) {
  const { shape, sides } = partsOf(board);
  return options?.shapes.find(({ name, dimensions }) =>
    shape ? name === shape : dimensions === sides.length,
  );
}

/** @param {Shape | undefined} shape @param {string} neighborhood */
export const levelsOf = (shape, neighborhood) =>
  (shape?.neighborhoods.find(({ name }) => name === neighborhood) ?? shape)?.levels ?? {};
