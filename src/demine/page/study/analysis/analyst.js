/** @import { Findings as Found, ShownPosition } from "../../generated/types.js" */
/** @import { Prior } from "../link.js" */
import { CANCELLED } from "../../generated/constants.js";
import { call } from "../../net/transport.js";
import { Signal } from "../../signal.js";
import { messageOf } from "../../ui/dom.js";
import { countWait } from "../../ui/waiting.js";

/** An analysis that is quicker than this is shown whole, so that the page does not flicker with every edit. */
const PATIENCE_MS = 200;
const COUNTING_MS = 1000;
const PARTS = /** @type {const} */ (["odds", "reasons", "play"]);

/**
 * What is known so far about the latest position. The parts arrive one by one.
 * @typedef {Found & {error?: string, done?: boolean}} Findings
 */

/** Asks the server about a position, and tells only of the latest. */
export class Analyst {
  /** @type {Signal<Findings>} */
  found = new Signal();
  /** @type {Signal<string>} how long a slow analysis has taken so far */
  waited = new Signal();
  /** Give up the rest of the latest analysis. */
  stop = () => {};

  #request = new AbortController();

  /** @param {ShownPosition} position @param {Prior} prior */
  async study(position, prior) {
    this.#request.abort();
    this.#request = new AbortController();
    const { signal } = this.#request;
    /** @type {Findings} */
    let findings = {};
    let slow = false;
    const tell = () => !signal.aborted && this.found.emit(findings);
    // Stopping keeps what was found, whereas another position drops it.
    const stopping = new AbortController();
    this.stop = () => stopping.abort();
    signal.addEventListener("abort", this.stop);
    const stopCounting = countWait((seconds) => this.waited.emit(seconds), this.stop, COUNTING_MS);
    const timer = setTimeout(() => {
      slow = true;
      tell();
    }, PATIENCE_MS);
    for (const part of PARTS) {
      const asked = call("analysis.study", { part, position, prior }, { signal: stopping.signal });
      const news = await asked.catch((error) => ({
        error: stopping.signal.aborted ? CANCELLED : messageOf(error),
      }));
      findings = { ...findings, ...news };
      if (stopping.signal.aborted || !findings.odds || part === PARTS.at(-1)) break;
      if (slow) tell();
    }
    clearTimeout(timer);
    stopCounting();
    findings = { ...findings, done: true };
    tell();
  }
}
