/** @import { Settings } from "../settings.js" */
/** @import { Table } from "../table.js" */
import { isOver } from "../net/protocol.js";
import { Signal } from "../signal.js";
import { byId, setText } from "./dom.js";
import { say } from "./speech.js";

/** @typedef {{name: string, label: string, give: () => unknown}} Help */

/** Asks before help unranks a game: the first time, and whenever there is only one try at the board. */
export class Consent {
  changed = new Signal();

  #table;
  #settings;
  /** @type {Help | null} */
  #offered = null;

  /** @param {Table} table @param {Settings} settings */
  constructor(table, settings) {
    this.#table = table;
    this.#settings = settings;
    table.changed.listen(({ fresh, move, state }) => (fresh || move || state.paused) && this.decline());
  }

  get asking() {
    return this.#offered !== null;
  }

  /** Give some help, or ask first. Asking for the same help again says yes. @param {Help} help */
  request(help) {
    const { state } = this.#table;
    if (!state) return;
    const atStake = !isOver(state) && !state.unranked.length;
    const oneTry = !!state.daily || state.shared;
    if (this.#offered?.name === help.name) this.accept();
    else if (!atStake || (this.#settings.values.knowsHelpUnranks && !oneTry)) {
      this.decline();
      help.give();
    } else {
      const words = `${help.name} will make this game unranked.`;
      const remark = oneTry
        ? "Only your first try at this board is ranked."
        : "It is still kept in your history.";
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
    this.#settings.update({ knowsHelpUnranks: true });
    help?.give();
  }

  decline() {
    if (!this.#offered) return;
    this.#offered = null;
    this.changed.emit();
  }
}
