/** @import { ShownMove } from "../generated/types.js" */
/** @import { Settings } from "../settings.js" */
/** @import { Change, GameSession } from "./session.js" */

import { FLAG } from "../generated/constants.js";
import { isOver } from "../net/protocol.js";
import { Signal } from "../signal.js";
import { chance } from "../ui/percent.js";

export const MOVES_A_SECOND = [0.5, 1, 2, 3, 5, 10, 20, 50, Infinity];

const INVITATION = "Ready to play from here";

/** @param {ShownMove} move @param {boolean} flagged */
function describe({ kind, risk, exact, wave }, flagged) {
  if (wave) return `One generation: ${wave.marks.length} marked, ${wave.opens.length} opened`;
  if (kind !== "open") return flagged ? "Flagged a certain mine" : "Removed a flag in its way";
  if (risk === undefined) return "Opened a safe cell";
  // A no-guess game has no odds.
  return risk === null ? "Guessed" : `Guessed, at ${exact === false ? "about " : ""}${chance(risk)} risk`;
}

/** "Watch the computer play": asks the server for one move after another. */
export class Watch {
  changed = new Signal();

  #session;
  #settings;
  #open = false;
  #running = false;
  #unanswered = 0;
  #commentary = INVITATION;
  /** @type {string | undefined} */
  #bot;
  #askedAt = 0;
  #timer = 0;

  /** @param {GameSession} session @param {Settings} settings */
  constructor(session, settings) {
    this.#session = session;
    this.#settings = settings;
    settings.changed.listen(() => this.#pace());
  }

  /** @param {Change} change */
  follow({ state, fresh, move }) {
    if (fresh) this.#commentary = INVITATION;
    // Whoever named a bot on the command line came to watch it.
    if (state.bot && state.bot !== this.#bot) this.#open = true;
    this.#bot = state.bot;
    if (move?.by === "computer" && move.cell !== null) {
      this.#commentary = describe(move, this.#session.cells[move.cell] === FLAG);
    }
    // A new game, or a move of the player's own, takes the game back from the computer.
    if (fresh || isOver(state) || move?.by === "player") this.#running = false;
    this.#pace();
  }

  /** Whether its controls are shown. */
  get open() {
    return this.#open;
  }

  get running() {
    return this.#running;
  }

  get commentary() {
    return this.#commentary;
  }

  get rate() {
    return MOVES_A_SECOND[this.#settings.values.watchSpeed] ?? 1;
  }

  async toggle() {
    if (this.#running) this.#running = false;
    else {
      await this.#prepare();
      this.#running = true;
    }
    this.#pace();
  }

  async step() {
    this.#running = false;
    await this.#prepare();
    await this.#ask();
  }

  close() {
    this.#open = false;
    this.#running = false;
    this.#pace();
  }

  /** Bring the session to where a move can be made. */
  async #prepare() {
    const session = this.#session;
    this.#open = true;
    this.#pace();
    if (session.state && isOver(session.state)) await session.start({ type: "new" });
    if (session.state?.paused) await session.act({ type: "resume" });
  }

  async #ask() {
    this.#unanswered++;
    this.#askedAt = performance.now();
    if (!(await this.#session.act({ type: "step" }))) this.#running = false;
    this.#unanswered--;
    this.#pace();
  }

  #pace() {
    clearTimeout(this.#timer);
    if (this.#running && !this.#unanswered && !this.#session.state?.paused) {
      const delay = this.#askedAt + 1000 / this.rate - performance.now();
      this.#timer = setTimeout(() => this.#ask(), delay);
    }
    this.changed.emit();
  }
}
