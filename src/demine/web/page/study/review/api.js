/** What the review routes say. */

/** @import { Bbbv } from "../../board/annotations.js" */
/** @import { Step } from "../api.js" */
import { ask } from "../../net/api.js";

/**
 * A game of the history, or one of a file's games, counted from 1.
 * @typedef {{game: string} | {file: File, pick: number}} Source
 */

/** @typedef {{preface: string, steps: Step[]}} Proof */

/**
 * coach/review/results.py explains the fields.
 * @typedef {Proof & {index: number, ms: number, think_ms: number, kind: string, cell: number, opened: number[],
 *   by: string, grade: string, text: string, technique: string | null, risk: number | null, exact: boolean,
 *   better: number | null, fatal: boolean, undone: boolean, wrong_flags: number[]}} Move
 */

/**
 * @typedef {object} Review
 * @property {string} status
 * @property {string} outcome
 * @property {string} verdict
 * @property {number | null} accuracy
 * @property {Record<string, number>} counts
 * @property {{guesses: number, survival: number | null, exact: boolean, text: string}} luck
 * @property {{use: string, ms: number, clicks: number}[]} time_spent
 * @property {number[]} thinks
 * @property {number | null} decisive
 * @property {Move[]} moves
 * @property {Record<string, string>} grade_names
 * @property {Record<string, string>} use_names
 * @property {string[]} mistakes the grades that count as such
 * @property {boolean} no_guess whether the game has no odds
 * @property {boolean} relocates whether a mine under the first click moved to the first free cell
 */

/**
 * The first five have an entry for each move, and `ends` says how much of the other two is done after it.
 * @typedef {{ms: number[], targets: (number | null)[], opened: number[], over: boolean[], ends: number[], cells: number[], looks: number[]}} Timeline
 */

/**
 * @typedef {{kind: "replay" | "layout" | "position", board: string, rules?: string, mode?: string, player?: string, program?: string,
 *   variant?: string, caveat?: string, ms?: number, date?: string | null}} About
 */

/**
 * @typedef {object} Opened
 * @property {About} about
 * @property {About[]} listed the first of the file's games
 * @property {number} count how many it has
 * @property {string} grid
 * @property {number[]} [cells] of a layout or a position
 * @property {{key: string, name: string, meaning: string, text: string}[]} [statistics]
 * @property {Bbbv} [bbbv]
 * @property {Timeline} [timeline]
 * @property {Review} [review]
 * @property {number[]} [mouse] ms, x, y, ms, x, y...
 */

/**
 * @param {string} route @param {Record<string, string>} query @param {BodyInit | null} body @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
async function askReview(route, query, body, signal) {
  return (
    await ask(`review/${route}?${new URLSearchParams(query)}`, { method: "POST", body, signal })
  ).json();
}

/** @param {string} route @param {Source} source @param {Record<string, string>} [query] @param {AbortSignal} [signal] */
export function askOf(route, source, query = {}, signal) {
  if ("game" in source) return askReview(route, { ...query, game: source.game }, null, signal);
  const { file, pick } = source;
  return askReview(route, { ...query, name: file.name, pick: String(pick) }, file, signal);
}

/** @param {string} route @param {string} board @param {Readonly<Uint8Array>} cells @param {Record<string, string>} [query] */
export const askAbout = (route, board, cells, query = {}) =>
  askReview(route, { ...query, board }, Uint8Array.from(cells));

/**
 * Run one piece of work at a time, and of those that come meanwhile only the last.
 * Giving up a request instead would restart the server's worker.
 */
export function latestOnly() {
  /** @type {(() => Promise<void>) | null} */
  let next = null;
  let busy = false;
  return async (/** @type {() => Promise<void>} */ work) => {
    next = work;
    if (busy) return;
    busy = true;
    try {
      while (next) {
        const current = next;
        next = null;
        await current();
      }
    } finally {
      busy = false;
    }
  };
}
