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
 * @property {number | null} id in the history, once the game is saved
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
 * @property {{needless: boolean, safe: number[], text: string} | null} blunder why a merciful or strict game was lost
 */

/**
 * One stage of a hint.
 * @typedef {object} Hint
 * @property {number} stage from 1
 * @property {number} stages
 * @property {boolean} last
 * @property {string} kind
 * @property {string} text
 * @property {number[]} region
 * @property {number[]} clues
 * @property {number[]} safe
 * @property {number[]} mines
 * @property {number[]} wrong_flags
 * @property {number | null} move
 * @property {import("../ui/reasons.js").Step[]} steps
 * @property {string} preface about the steps that are left out
 * @property {{safe: number[], mines: number[]}} [earlier] what they settled
 */

/**
 * @typedef {object} OddsReport
 * @property {"odds"} type
 * @property {undefined} [ack]
 * @property {string | number} game
 * @property {boolean} exact
 * @property {number[]} safe
 * @property {number[]} mines
 * @property {number[]} cells
 * @property {number[]} risks
 * @property {number | null} rest
 * @property {boolean} proven_only
 */

/**
 * @typedef {object} State
 * @property {string | number} game
 * @property {string} board
 * @property {string} grid
 * @property {number} mines
 * @property {string} rules
 * @property {string} first_click
 * @property {string} mode
 * @property {string | null} difficulty
 * @property {string | null} daily its date
 * @property {boolean} shared
 * @property {Category} category
 * @property {number | null} relocated_from
 * @property {Category & {difficulty: string | null}} usual what the player last chose
 * @property {number | null} start the cell that must be opened first
 * @property {Hint | null} hint
 * @property {boolean} thinking
 * @property {boolean} overlay
 * @property {string} [bot] who plays in place of the computer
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

/** @typedef {{risk?: number | null, exact?: boolean, wave?: {marks: number[], opens: number[]}}} ByComputer */
/** @typedef {{kind: string, cell: number | null, by: "player" | "computer"} & ByComputer} Move */
/** @typedef {{cells?: string, changes?: number[], move?: Move, code?: string}} Cells */
/** @typedef {{type: "view" | "update", ack?: number} & State & Cells} Update */
/** @typedef {{type: "error", ack?: number, message: string}} Refusal */
/** @typedef {Update | OddsReport | Refusal} Reply */
/** @typedef {{type: string, [field: string]: unknown}} Request */

/**
 * @typedef {object} Shape
 * @property {string} name
 * @property {string} title
 * @property {number} dimensions
 * @property {boolean} takes_mask
 * @property {Record<string, string>} levels
 * @property {{name: string, levels: Record<string, string>}[]} neighborhoods
 */

/**
 * @typedef {object} Options
 * @property {Shape[]} shapes
 * @property {string[]} first_clicks
 * @property {{name: string, first_clicks: string[]}[]} modes
 * @property {string[]} difficulties
 * @property {number} max_code
 * @property {number} max_file
 * @property {string} version
 */

/** @typedef {{board: string, rules: string, first_click: string, mode: string}} Category */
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
