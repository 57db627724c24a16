/** What the server says. A cell's code is its number, or one of these. */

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

/** @param {State} state */
export const isOver = (state) => state.status === "won" || state.status === "lost";

/**
 * @typedef {object} Result
 * @property {number} ms
 * @property {number} bbbv
 * @property {number} solved_bbbv
 * @property {number | null} bbbv_per_second
 * @property {number} clicks
 * @property {boolean} no_flags
 * @property {string | null} seed
 * @property {number | null} rank
 * @property {boolean} is_best
 * @property {number | null} previous_best_ms
 */

/**
 * @typedef {object} State
 * @property {string | number} game
 * @property {string} board
 * @property {string} grid
 * @property {number} mines
 * @property {string} rules
 * @property {string} first_click
 * @property {string} player
 * @property {string | null} trouble why saving is failing
 * @property {"ready" | "playing" | "won" | "lost"} status
 * @property {number} mines_left
 * @property {number} flags
 * @property {number} clock_ms
 * @property {boolean} running
 * @property {boolean} paused
 * @property {boolean} awaiting_go
 * @property {boolean} can_undo
 * @property {string[]} unranked
 * @property {Result | null} result
 */

/** @typedef {{kind: string, cell: number | null, by: "player" | "computer", risk?: number, exact?: boolean}} Move */
/** @typedef {{cells?: string, changes?: number[], move?: Move}} Cells */
/** @typedef {{type: "view" | "update", ack?: number} & State & Cells} Update */
/** @typedef {{type: "error", ack?: number, message: string}} Refusal */
/** @typedef {Update | Refusal} Reply */
/** @typedef {{type: string, [field: string]: unknown}} Request */

/**
 * @typedef {object} Options
 * @property {{name: string, levels: Record<string, string>}[]} shapes
 * @property {string[]} first_clicks
 * @property {number} max_cells
 * @property {string} version
 */

/** @typedef {{board: string, rules: string, first_click: string}} Category */
/** @typedef {{id: number, player: string, ms: number, bbbv: number, ended: number, no_flags: boolean}} Best */
/** @typedef {Best & {status: string, solved_bbbv: number, unranked: string[]}} PastGame */

/**
 * @typedef {object} Scores
 * @property {Best[]} best
 * @property {number} played
 * @property {number} won
 * @property {number | null} win_rate
 * @property {number} streak
 * @property {number} best_streak
 * @property {PastGame[]} history
 * @property {boolean} more
 * @property {Category[]} categories
 */
