/** @import { ShownPosition } from "../generated/types.js" */
/** @import { Picture } from "./screenshot/picture.js" */
import { COVERED, DOUBTFUL, OUT_OF_SIGHT } from "../generated/constants.js";

/**
 * A position being set up, which need not be possible. It is never changed in place.
 * @typedef {object} Setup
 * @property {string} grid
 * @property {number | null} mines
 * @property {Readonly<Uint8Array>} cells
 * @property {boolean} [isTotalAssumed] whether it comes from a screenshot, and not from the player
 * @property {Picture} [picture] the screenshot that it was read in
 */

/** @param {Setup} setup */
export const boardOf = ({ grid, mines }) => `${grid}/${mines ?? "?"}`;

/** @param {Setup} setup @returns {ShownPosition} */
export const positionOf = (setup) => ({
  board: boardOf(setup),
  cells: [...setup.cells],
  is_total_assumed: !!setup.isTotalAssumed,
});

/** Whether a cell is one that a screenshot did not show clearly, or at all. @param {number} code */
export const isUnknown = (code) => code === DOUBTFUL || code === OUT_OF_SIGHT;

/** The cells as the board draws them. @param {Setup} setup */
export const drawnCells = ({ cells }) => cells.map((code) => (isUnknown(code) ? COVERED : code));

/** Whether the board goes on out of sight, so that a total is of no use. @param {Setup} setup */
export const isPartial = ({ cells }) => cells.includes(OUT_OF_SIGHT);

/** @param {Setup} setup */
export const hasTotal = (setup) => setup.mines !== null && !isPartial(setup);

/** The total, if it is used and only assumed. @param {Setup} setup */
export const assumedTotal = (setup) => (hasTotal(setup) && setup.isTotalAssumed ? setup.mines : null);

/** @param {{board: string, cells: ArrayLike<number>, is_total_assumed?: boolean}} position @returns {Setup} */
export function setupOf({ board, cells, is_total_assumed: isTotalAssumed = false }) {
  const [grid, mines] = board.split("/");
  return { grid, mines: mines === "?" ? null : Number(mines), cells: Uint8Array.from(cells), isTotalAssumed };
}
