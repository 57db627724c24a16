/** Questions about a cell's code and a game's state. */

import { COVERED, MAX_NUMBER, QUESTION } from "../generated/constants.js";

/** @param {number} code */
export const isNumber = (code) => code <= MAX_NUMBER;

/** Whether a cell is covered and bears no flag. @param {number} code */
export const isUnflagged = (code) => code === COVERED || code === QUESTION;

/** @param {{status: string}} state */
export const isOver = (state) => state.status === "won" || state.status === "lost";
