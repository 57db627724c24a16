/** A cell's code is its number, or one of these. */

export const WRONG_FLAG = 249;
export const MINE = 250;
/** Safe, but showing no number. Only a position that was set up has these. */
export const BLANK = 251;
export const FATAL_MINE = 252;
export const COVERED = 253;
export const FLAG = 254;
export const QUESTION = 255;

/** @param {number} code */
export const isNumber = (code) => code < 100;

/** Whether a cell is covered and bears no flag. @param {number} code */
export const isUnflagged = (code) => code === COVERED || code === QUESTION;

/** @param {{status: string}} state */
export const isOver = (state) => state.status === "won" || state.status === "lost";
