/** @import { ShownPosition } from "../generated/types.js" */

/**
 * A position being set up, which need not be possible. It is never changed in place.
 * @typedef {{grid: string, mines: number | null, cells: Readonly<Uint8Array>}} Setup
 */

/** @param {Setup} setup */
export const boardOf = ({ grid, mines }) => `${grid}/${mines ?? "?"}`;

/** @param {Setup} setup @returns {ShownPosition} */
export const positionOf = (setup) => ({ board: boardOf(setup), cells: [...setup.cells] });

/** @param {{board: string, cells: ArrayLike<number>}} position @returns {Setup} */
export function setupOf({ board, cells }) {
  const [grid, mines] = board.split("/");
  return { grid, mines: mines === "?" ? null : Number(mines), cells: Uint8Array.from(cells) };
}
