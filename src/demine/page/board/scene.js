/** @import { Mood, Theme } from "../art/themes.js" */
/** @import { Frame } from "./painter.js" */
import { COVERED } from "../generated/constants.js";

/**
 * What the player, or the computer, is pointing at.
 * @typedef {object} Highlights
 * @property {number[]} pressed covered cells that are held down
 * @property {number[]} hovered
 * @property {number[]} neighbors
 * @property {number[]} cursor the keyboard's cell
 * @property {number[]} computer the cell of its last move
 */

/**
 * Everything that decides how a board looks.
 * @typedef {object} Scene
 * @property {Readonly<Uint8Array>} cells
 * @property {Theme} theme
 * @property {Mood} mood
 * @property {boolean} hidden
 * @property {boolean} tintOverflagged
 * @property {boolean} dimFinished
 * @property {Look | undefined} [look]
 */

/**
 * A related game's own art. The view redraws when it is given another one.
 * @typedef {object} Look
 * @property {(pen: CanvasRenderingContext2D, frame: Frame, cell: number, x: number, y: number, usual: () => void) => void} [cell]
 *   draws the cell whose centre is there, and calls `usual` if it wants the theme's tile
 * @property {(pen: CanvasRenderingContext2D, frame: Frame) => void} [over] draws above all the cells
 */

/** The part of a scene that only the game itself varies. */
export const UNAIDED = { hidden: false, tintOverflagged: false, dimFinished: false };

/** @returns {Highlights} */
export function noHighlights() {
  return { pressed: [], hovered: [], neighbors: [], cursor: [], computer: [] };
}

/** @param {Scene} scene @param {number} cell */
export const codeShown = (scene, cell) => (scene.hidden ? COVERED : scene.cells[cell]);
