/** Asking for the odds, and putting them into words. */

/** @import { CardOdds as Odds, CluesProblem as Problem, Relatives } from "../../generated/types.js" */
import { percent } from "../../board/annotations.js";
import { messageOf } from "../../ui/dom.js";
import { ask } from "../questions.js";
import { BOMB, cardName } from "./layout.js";

/** @typedef {Relatives["flip"]["questions"]["odds"]["takes"]} Question */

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
    const answer = await ask("flip", "odds", question).catch(messageOf);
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
