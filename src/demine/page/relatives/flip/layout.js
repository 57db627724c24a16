/** Where things lie on the board: five cards a row, with the clues to their right and below. */

import { FLIP } from "../../generated/relatives.js";
import { plural } from "../../ui/words.js";

export const GRID = "6x6";
export const { SIDE, CARDS, BOMB, VALUES } = FLIP;
export const CELLS = (SIDE + 1) ** 2;

/** @typedef {[total: number, bombs: number]} Clue */

/**
 * The rows are lines 0 to 4, and the columns 5 to 9. The last corner is neither a card nor a line.
 * @param {number} cell @returns {{card?: number, line?: number}}
 */
export function placeOf(cell) {
  const [row, column] = [Math.floor(cell / (SIDE + 1)), cell % (SIDE + 1)];
  if (row < SIDE) return column < SIDE ? { card: row * SIDE + column } : { line: row };
  return column < SIDE ? { line: SIDE + column } : {};
}

/** @param {number} line */
export const cardsOf = (line) =>
  Array.from({ length: SIDE }, (_, i) => (line < SIDE ? line * SIDE + i : i * SIDE + line - SIDE));

/** @param {number} line */
export const lineName = (line) => `${line < SIDE ? "row" : "column"} ${(line % SIDE) + 1}`;

/** @param {number} card */
export const cardName = (card) => `${lineName(Math.floor(card / SIDE))}, ${lineName(SIDE + (card % SIDE))}`;

/** @param {number} value */
export const valueName = (value) => (value === BOMB ? "bomb" : String(value));

/** @param {Clue} clue */
export const clueWords = ([total, bombs]) => `total ${total}, ${plural(bombs, "bomb")}`;
