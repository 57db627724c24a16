/** @import { Position, Step } from "../api.js" */
/** @import { Prior } from "../link.js" */
import { post } from "../../net/api.js";
import { Signal } from "../../signal.js";
import { messageOf } from "../../ui/dom.js";

/** An analysis that is quicker than this is shown whole, so that the page does not flicker with every edit. */
const PATIENCE_MS = 200;
const PARTS = ["odds", "reasons", "play"];

/**
 * What is known so far about the latest position. The parts arrive one by one.
 * @typedef {object} Findings
 * @property {{message: string, clues: number[], uses_mine_count: boolean}} [conflict]
 * @property {{safe: number[], mines: number[], probabilities: (number | null)[], exact: boolean} & Prior} [odds]
 * @property {{move: number | null, win_chance: number | null, is_possible: boolean}} [play]
 * @property {{steps: Step[], complete: boolean}} [reasons]
 * @property {string} [error]
 * @property {boolean} [done]
 */

/** Asks the server about a position, and tells only of the latest. */
export class Analyst {
  /** @type {Signal<Findings>} */
  found = new Signal();

  #request = new AbortController();

  /** @param {Position & Prior} position */
  async study(position) {
    this.#request.abort();
    this.#request = new AbortController();
    const { signal } = this.#request;
    /** @type {Findings} */
    let findings = {};
    let slow = false;
    const tell = () => !signal.aborted && this.found.emit(findings);
    const timer = setTimeout(() => {
      slow = true;
      tell();
    }, PATIENCE_MS);
    for (const part of PARTS) {
      const news = await post(`analysis/${part}`, position, signal).catch((error) => ({
        error: messageOf(error),
      }));
      findings = { ...findings, ...news };
      if (signal.aborted || !findings.odds || part === PARTS.at(-1)) break;
      if (slow) tell();
    }
    clearTimeout(timer);
    findings = { ...findings, done: true };
    tell();
  }
}
