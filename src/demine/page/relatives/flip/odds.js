/** Asking for the odds, and putting them into words. */

/** @import { Clue } from "./layout.js" */
import { percent } from "../../board/annotations.js";
import { call } from "../../net/transport.js";
import { messageOf } from "../../ui/dom.js";
import { BOMB, cardName } from "./layout.js";

/**
 * @typedef {object} Odds
 * @property {number[][]} chances of a bomb, a 1, a 2 and a 3, for each card
 * @property {number} boards
 * @property {number[]} levels
 * @property {number | null} best
 * @property {number[]} useless
 */
/** @typedef {{problem: string, lines: number[]}} Problem */
/** @typedef {{clues: Clue[], cards: (number | null)[], level: number | null, threes?: number | null}} Question */

/** Passes on the answer to the latest question only. */
export class OddsRequest {
  isWaiting = false;
  #asked = "null";
  #listener;

  /** @param {(answer: Odds | Problem) => void} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** Null withdraws the last question. @param {Question | null} question */
  async ask(question) {
    const asked = JSON.stringify(question);
    if (asked === this.#asked) return;
    this.#asked = asked;
    this.isWaiting = question !== null;
    if (!question) return;
    const answer = await call("relatives.ask", { name: "flip", question: "odds", keywords: question }).catch(
      messageOf,
    );
    if (asked !== this.#asked) return;
    this.isWaiting = false;
    // So that the same question is tried again.
    if (typeof answer === "string") this.#asked = "";
    this.#listener(typeof answer === "string" ? { problem: answer, lines: [] } : answer);
  }
}

/** @param {Odds} odds */
export function adviceOf({ best, chances }) {
  if (best === null) return "Every 2 and 3 is turned.";
  const risk = chances[best][BOMB];
  return `Best card: ${cardName(best)}, ${risk ? `${percent(risk, true)} risk` : "safe"}.`;
}
