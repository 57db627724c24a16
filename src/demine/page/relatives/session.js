/** A related game that one player has alone: its connection, clock, result and new games. */

/** @import { Refusal, RelativeCommand, Relatives, RelativeView } from "../generated/types.js" */
/** @import { Mood } from "../art/themes.js" */
/** @import { Field } from "./chooser.js" */
/** @import { Help } from "./help.js" */
/** @import { Counter, Shell } from "./shell.js" */
import { fragmentFields, showFragment } from "../addresses.js";
import { Connection } from "../net/connection.js";
import { call } from "../net/transport.js";
import { confirmFirst } from "../ui/confirm.js";
import { isDialogOpen, onSightChange } from "../ui/dialog.js";
import { byId, messageOf, setShown, setText } from "../ui/dom.js";
import { notice, showLink, toast } from "../ui/notices.js";
import { say } from "../ui/speech.js";
import { showWait } from "../ui/waiting.js";
import { capital } from "../ui/words.js";
import { chooser } from "./chooser.js";

/** @typedef {RelativeCommand & {game?: string}} Command */

const TICK_MS = 100;
const DEALING = "Dealing a game…";

/** @typedef {keyof Relatives} GameName */
/** @template {GameName} Name @typedef {Relatives[Name]["options"]} Options */
/** @template {GameName} Name @typedef {Relatives[Name]["move"]} Move */
/**
 * @template {GameName} Name
 * @typedef {Omit<RelativeView, "options" | "view"> & {options: Options<Name>, view: Relatives[Name]["view"]}} State
 */
/**
 * The form of a new game. Each field names one of the game's options, and offers only values that it can have.
 * @template {GameName} Name
 * @typedef {{[Key in keyof Options<Name>]: Field<Options<Name>, Key, Options<Name>[Key]>}[keyof Options<Name>][]} Fields
 */

/**
 * What a game's page brings.
 * @template {GameName} Name
 * @typedef {object} Game
 * @property {() => Fields<Name> | Promise<Fields<Name>>} fields its options
 * @property {(state: State<Name>, before: State<Name> | null) => unknown} show is awaited; `before` is null for another game
 * @property {(state: State<Name>) => Counter[]} counters
 * @property {boolean} timed whether the clock, and pausing, are shown
 * @property {(state: State<Name>) => {label: string, options: Partial<Options<Name>>} | null} [sequel] in place of "New game"
 */

/** @param {RelativeView["outcome"]} outcome @returns {Mood} */
export const moodOf = (outcome) => (outcome ? (outcome.won ? "won" : "lost") : "playing");

/** @template {GameName} Name the game's, which chooses its types */
export class RelativeSession {
  /** @type {State<Name> | null} */
  state = null;

  #shell;
  /** @type {Game<Name> | null} */
  #game = null;
  /** @type {Connection<Command, State<Name> | Refusal> | null} */
  #connection = null;
  #receivedAt = 0;
  #showing = Promise.resolve();
  #unshown = 0;
  #wasRefused = false;
  #choose = chooser((options, seed) => this.#send({ type: "new", options, seed }));

  /** @param {Shell} shell */
  constructor(shell) {
    this.#shell = shell;
  }

  /** Call it once, after the game has added its own commands. @param {Game<Name> & Help} game */
  start(game) {
    const shell = this.#shell;
    this.#game = game;
    const again = () => this.again();
    shell.addCommands({ choose: () => this.#offer(), again }, { n: "choose", f2: "again" });
    if (game.timed)
      shell.addCommands(
        { pause: () => this.#signal(this.state?.paused ? "resume" : "pause") },
        { p: "pause" },
      );
    setShown(byId("choose"), true);
    setShown(byId("pause"), game.timed);
    shell.bindScores({
      fetchTables: async () => {
        const isOurs = (/** @type {{category: string}} */ table) =>
          +(table.category === this.state?.category);
        return (await call("relatives.scores", { name: shell.name })).sort((a, b) => isOurs(b) - isOurs(a));
      },
      ours: () => ({ id: this.state?.game ?? "", player: this.state?.player ?? "" }),
    });
    /** @type {Help["keys"]} */
    const keys = [...game.keys, ["New game", "F2, N"]];
    shell.open({ howTo: game.howTo, keys: game.timed ? [...keys, ["Pause", "P"]] : keys });
    shell.isIdle = () => this.state !== null && !this.#connection?.waiting && !this.#unshown;

    let answered = () => {};
    showWait(
      new Promise((resolve) => {
        answered = () => resolve(null);
      }),
      DEALING,
    );
    this.#connection = new Connection(
      { room: shell.name },
      (reply) => {
        answered();
        if (reply.type === "view") this.#receive(reply);
        else if (!reply.ack) toast(reply.message);
      },
      showLink,
    );
    addEventListener("hashchange", () => this.#followLink());
    onSightChange(() => this.#tellIfSeen());
    if (game.timed) setInterval(() => this.state?.running && this.#showCounters(), TICK_MS);
  }

  /** The view, while moves can be made in it. */
  get inPlay() {
    return this.state && !this.state.outcome && !this.state.paused ? this.state.view : null;
  }

  /** Make a move, and say whether it was taken. A refusal is shown. @param {Move<Name>} move */
  async play(move) {
    if (!this.state || !this.inPlay) return false;
    return this.#tell({ type: "move", game: this.state.game, move });
  }

  /** Start another game. A refusal is shown. @param {Partial<Options<Name>> | null} [options] @param {string | null} [seed] */
  restart(options = null, seed = null) {
    return this.#tell({ type: "new", options, seed });
  }

  /** What the result's button does. A game under way is never ended by one key. */
  again() {
    if (this.#isUnderWay) this.#offer();
    else if (this.state) this.restart(this.state.outcome && this.#game?.sequel?.(this.state)?.options);
  }

  /**
   * Ask before a step that costs something.
   * @param {string} question @param {string} cost @param {string} verb @param {() => unknown} act
   */
  confirm(question, cost, verb, act) {
    confirmFirst(question, cost, verb, async () => {
      // The question paused the game, which takes no move until it runs again.
      if (this.#game?.timed) await this.#tellIfSeen();
      act();
    });
  }

  /** Make a move that gives help, asking first if that leaves the game unranked. @param {Move<Name>} move @param {string} verb @param {string} cost */
  async playForHelp(move, verb, cost) {
    if (!this.state?.ranked || !this.inPlay) await this.play(move);
    else this.confirm(`${verb}?`, cost, verb, () => this.play(move));
  }

  /** @param {Command} request */
  #send(request) {
    const connection = this.#connection;
    if (!connection) return Promise.resolve("The game has not started.");
    const doing = request.type === "new" ? DEALING : "Thinking…";
    return showWait(connection.send(request), doing, () => connection.send({ type: "cancel" }));
  }

  /** @param {Command} request */
  async #tell(request) {
    const refusal = await this.#send(request);
    if (refusal !== null) toast(refusal);
    else if (this.#wasRefused) notice("toast", null);
    this.#wasRefused = refusal !== null;
    return refusal === null;
  }

  /** @param {"pause" | "resume"} type */
  #signal(type) {
    return this.state && this.#tell({ type, game: this.state.game });
  }

  #tellIfSeen() {
    return this.#connection?.setHidden(this.#isUnseen);
  }

  get #isUnseen() {
    // With no clock to stop yet, the board stays in sight behind a dialog.
    return (
      document.hidden ||
      (isDialogOpen() && !!this.#game?.timed && !!(this.state?.running || this.state?.paused))
    );
  }

  get #isUnderWay() {
    return !!this.state?.started && !this.state.outcome;
  }

  /** @param {string} [seed] */
  async #offer(seed = "") {
    if (!this.state || !this.#game) return;
    const ended = this.state.outcome ? `The last game's seed was ${this.state.seed}.` : "";
    const note = this.#isUnderWay ? "This ends the game in progress." : ended;
    // The form treats every game's options alike.
    const fields = /** @type {Field[]} */ (/** @type {unknown} */ (await this.#game.fields()));
    this.#choose(fields, this.state.options, seed, note);
  }

  /** Do what `#seed=N` in the address asks for, once. */
  #followLink() {
    const seed = fragmentFields().get("seed");
    if (seed === null || !this.state) return;
    showFragment("");
    if (!this.#isUnderWay) this.restart(null, seed);
    else if (seed !== this.state.seed) this.#offer(seed);
  }

  /** @param {State<Name>} state */
  #receive(state) {
    const before = this.state?.game === state.game ? this.state : null;
    const isFirst = !this.state;
    this.#shell.state = this.state = state;
    this.#receivedAt = performance.now();
    this.#unshown++;
    this.#showing = this.#showing
      .then(() => this.#game?.show(state, before))
      .then(() => this.#showFrame(state, before))
      .catch((error) => {
        toast(messageOf(error));
        reportError(error);
      })
      .finally(() => this.#unshown--);
    if (isFirst) this.#followLink();
    // A game that opens in the background, or whose clock starts behind a dialog, hears of no change.
    const begins = !before || (state.running && !before.running);
    if (begins) this.#tellIfSeen();
  }

  /** @param {State<Name>} state @param {State<Name> | null} before */
  #showFrame(state, before) {
    const { outcome } = state;
    this.#showCounters();
    notice("trouble", state.trouble && capital(state.trouble));
    setShown(byId("paused"), state.paused);
    byId("pause", HTMLButtonElement).disabled = !!outcome;
    setShown(byId("unranked"), !state.ranked);
    setShown(byId("result"), !!outcome);
    if (!outcome) return;
    const { won, title, text, place } = outcome;
    const standing = place === 1 ? "Your best" : place && `Number ${place} among your best`;
    const remark = [text, standing || (!state.ranked && "Unranked")].filter(Boolean).join(" · ");
    byId("result").dataset.outcome = place === 1 && won ? "best" : won ? "won" : "lost";
    setText(byId("verdict"), title);
    setText(byId("remark"), remark);
    setText(byId("again"), this.#game?.sequel?.(state)?.label ?? "New game");
    if (!before?.outcome) say(`${title}. ${remark}`);
  }

  #showCounters() {
    const [state, game] = [this.state, this.#game];
    if (!state || !game) return;
    const counters = game.counters(state);
    if (game.timed) {
      const ms = state.ms + (state.running ? performance.now() - this.#receivedAt : 0);
      const left =
        state.deadline_ms === null ? null : Math.max(0, Math.ceil((state.deadline_ms - ms) / 1000));
      const label = left === null ? "Seconds" : "Seconds left";
      counters.push({ label, icon: "clock", value: left ?? Math.floor(ms / 1000) });
    }
    this.#shell.showCounters(counters);
  }
}
