/** @import { Settings } from "../settings.js" */
/** @import { Change, GameSession } from "./session.js" */
import { isOver } from "../net/protocol.js";
import { Signal } from "../signal.js";
import { byId, setShown, setText } from "../ui/dom.js";
import { say } from "../ui/speech.js";
import { hasOneTry } from "./session.js";

/**
 * Something that costs a game its ranking.
 * @typedef {object} Help
 * @property {string} name
 * @property {string} label of the button that says yes
 * @property {() => unknown} give
 * @property {string} [cost] if it does worse than unrank the game
 * @property {boolean} [routine] whether it needs no question where there are more tries
 * @property {boolean} [mayBeSlip] whether asking twice may be an accident, as with a held key, and so is no yes
 */

/** Asks before help unranks a game: the first time for each cost, and always on a board with one try. */
export class Consent {
  changed = new Signal();

  #session;
  #settings;
  /** @type {Help | null} */
  #offered = null;

  /** @param {GameSession} session @param {Settings} settings */
  constructor(session, settings) {
    this.#session = session;
    this.#settings = settings;
  }

  /** @param {Change} change */
  follow({ fresh, move, state, before }) {
    if (fresh || move || (state.paused && !before?.paused)) this.decline();
    setShown(byId("ends-try"), this.#isInOneTry);
  }

  get asking() {
    return this.#offered !== null;
  }

  /** Whether the one ranked try at a board is under way. */
  get #isInOneTry() {
    const { state, untouched } = this.#session;
    return !!state && hasOneTry(state) && !untouched && !isOver(state) && !state.unranked.length;
  }

  /** Start another game, but ask first if that ends a board's one ranked try. @param {Help} start */
  requestStart(start) {
    if (this.#isInOneTry) this.request({ ...start, cost: "end this game" });
    else start.give();
  }

  /** Give some help, or ask first. Asking for the same help again says yes. @param {Help} help */
  request(help) {
    const { state } = this.#session;
    if (!state) return;
    const atStake = !isOver(state) && !state.unranked.length;
    const oneTry = hasOneTry(state);
    const { knowsHelpUnranks, knowsHelpForfeits } = this.#settings.values;
    const knowsCost = this.#session.untouched ? knowsHelpUnranks : knowsHelpForfeits;
    if (this.#offered?.name === help.name) {
      if (!help.mayBeSlip) this.accept();
    } else if (!atStake || (!oneTry && (help.routine || knowsCost))) {
      this.decline();
      help.give();
    } else {
      const words = `${help.name} will ${help.cost ?? "make this game unranked"}.`;
      const cost = this.#session.untouched
        ? "It is still kept in your history."
        : "It will count as not won.";
      const remark = oneTry ? "Only your first try at this board is ranked." : cost;
      setText(byId("consent-question"), words);
      setText(byId("consent-remark"), remark);
      setText(byId("accept"), help.label);
      say(`${words} ${remark} Ask again to go on, or press Escape.`);
      this.#offered = help;
      this.changed.emit();
    }
  }

  accept() {
    const help = this.#offered;
    this.decline();
    const forfeit = this.#session.untouched ? {} : { knowsHelpForfeits: true };
    if (!help?.cost) this.#settings.update({ knowsHelpUnranks: true, ...forfeit });
    help?.give();
  }

  decline() {
    if (!this.#offered) return;
    this.#offered = null;
    this.changed.emit();
  }
}
