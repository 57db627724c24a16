/** What can be said about a position by drawing on it. */

/**
 * @typedef {object} Annotations
 * @property {readonly number[]} [region] outlined as one area
 * @property {readonly number[]} [clues] ringed
 * @property {readonly number[]} [safe]
 * @property {readonly number[]} [mines]
 * @property {readonly number[]} [wrongFlags]
 * @property {readonly {cells: readonly number[], label?: string}[]} [groups] each outlined in its own way
 * @property {readonly number[]} [best] the move to make
 * @property {readonly number[]} [start] where a shared board begins
 * @property {ReadonlyMap<number, string>} [names] a letter or two by which words refer to a cell
 * @property {readonly number[]} [pointed] the cells of the words that are being pointed at
 * @property {boolean} [spotlight] whether to fade every cell that is neither mentioned nor beside a clue
 */

/**
 * @typedef {object} Odds
 * @property {ReadonlyMap<number, number>} risks of the cells to label. Exactly 0 and 1 mean certain
 * @property {boolean} exact
 * @property {number | null} [rest] the risk of every other covered cell
 */

/** A risk in whole percent, which rounding never turns into a certainty. @param {number} risk */
export function roundedRisk(risk) {
  if (risk > 0 && risk < 0.01) return "<1";
  if (risk < 1 && risk > 0.99) return ">99";
  return String(Math.round(100 * risk));
}

/** @param {number} risk @param {boolean} exact */
export const percent = (risk, exact) =>
  `${exact || risk === 0 || risk === 1 ? "" : "~"}${roundedRisk(risk)}%`;

/** Every cell that is drawn on. @param {Annotations} annotations */
export function mentioned({
  region,
  clues,
  safe,
  mines,
  wrongFlags,
  groups = [],
  best,
  start,
  names,
  pointed,
}) {
  const lists = [region, clues, safe, mines, wrongFlags, best, start, pointed, [...(names?.keys() ?? [])]];
  return new Set([...lists, ...groups.map(({ cells }) => cells)].flatMap((cells) => cells ?? []));
}
