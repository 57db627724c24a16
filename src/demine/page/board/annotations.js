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
 * @property {readonly number[]} [played] the move that was made
 * @property {readonly number[]} [blamed] the same, where it was a mistake or fatal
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

/**
 * The fewest clicks that clear a board: one for each opening, and one for each lone cell.
 * @typedef {{openings: {zeros: number[], border: number[]}[], lone: number[]}} Bbbv
 */

/** A risk in whole percent, which rounding never turns into a certainty. @param {number} risk @param {boolean} exact */
export function roundedRisk(risk, exact) {
  // A half goes up, even one that a float's error has missed.
  const whole = Math.round(100 * risk + 1e-9);
  if (risk === 0 || risk === 1) return String(whole);
  if (!exact) return `~${Math.min(Math.max(whole, 1), 99)}`;
  return risk < 0.01 ? "<1" : risk > 0.99 ? ">99" : String(whole);
}

/** @param {number} risk @param {boolean} exact */
export const percent = (risk, exact) => `${roundedRisk(risk, exact)}%`;

/** Every cell that is drawn on. @param {Annotations} annotations */
export function mentioned({ groups = [], names, spotlight: _, ...cellLists }) {
  const lists = [...Object.values(cellLists), [...(names?.keys() ?? [])]];
  return new Set([...lists, ...groups.map(({ cells }) => cells)].flatMap((cells) => cells ?? []));
}
