/** @import { ClassicCommand, Dismissal, OddsReport, RaceCommand, RaceNews, Refusal, ShownMove, State as Update, View } from "../generated/types.js" */
/** @import { Address } from "../net/connection.js" */
import { CANCELLED, NO_GUESS, PLAIN } from "../generated/constants.js";
import { Connection } from "../net/connection.js";
import { isNumber } from "../net/protocol.js";
import { Signal } from "../signal.js";

/** The latest view, with every update since. @typedef {Omit<View, "type">} State */
/** @typedef {View | Update | OddsReport | RaceNews | Dismissal | Refusal} Reply */
/** @typedef {ClassicCommand | RaceCommand} Command */
/** @typedef {(isCancelled: boolean) => void} HeldRequest */

/**
 * @typedef {object} Change
 * @property {Readonly<State>} state
 * @property {Readonly<State> | null} before
 * @property {boolean} fresh whether this is another game than before
 * @property {boolean} greeting whether the page has just connected
 * @property {boolean} ours whether this page asked for it
 * @property {number[]} changed the cells whose code changed within one game
 * @property {number[]} opened those of them that now show a number
 * @property {boolean} covered whether any number was covered again
 * @property {ShownMove} [move]
 */

/** The requests that can unrank a game. */
const HELP = new Set(["step", "undo", "hint", "overlay", "analyse", "share"]);

/** Whether only the first try at the board is ranked. @param {Readonly<State>} state */
export const hasOneTry = (state) => !!state.daily || state.shared;

/** Mines are laid at the first click, and in the fair modes they may be laid again. @param {Command} command @param {Readonly<State>} state */
const mayBeSlow = ({ type }, { status, mode }) =>
  type === "step" ||
  ((type === "open" || type === "chord") && (status === "ready" || (mode !== PLAIN && mode !== NO_GUESS)));

/** @param {string} base64 */
function decode(base64) {
  const text = atob(base64);
  const codes = new Uint8Array(text.length);
  for (let i = 0; i < codes.length; i++) codes[i] = text.charCodeAt(i);
  return codes;
}

/** The page's copy of the game in progress. Only the application's replies change it. */
export class GameSession {
  /** @type {Signal<Change>} */
  changed = new Signal();
  /** @type {Signal<string>} */
  failed = new Signal();
  /** @type {Signal<{online: boolean, waiting: number}>} */
  connectionChanged = new Signal();
  /** @type {Signal<OddsReport>} */
  odds = new Signal();
  /** @type {Signal<RaceNews | Dismissal>} */
  raceNews = new Signal();
  /** @type {Signal<{reply: Promise<unknown>, type: Command["type"]}>} a request that may be slow was sent */
  awaited = new Signal();

  /** @type {State | null} */
  #state = null;
  #cells = new Uint8Array();
  #clockReadAt = 0;
  #code = "";
  /** @type {number | null} */
  #offlineSince = null;
  /** @type {HeldRequest[] | null} requests that wait to learn which game they are for */
  #held = null;
  /** @type {Connection<Command & {game?: string}, Reply>} */
  #connection;
  #follow;

  /** @param {Address} address @param {(change: Change) => void} follow is told of each change before `changed` is */
  constructor(address, follow) {
    this.#follow = follow;
    this.#connection = new Connection(
      address,
      (reply, greeting) => this.#receive(reply, greeting),
      (online, waiting) => {
        this.#offlineSince = online ? null : (this.#offlineSince ?? performance.now());
        this.connectionChanged.emit({ online, waiting });
      },
    );
  }

  /** @returns {Readonly<State> | null} */
  get state() {
    return this.#state;
  }

  /** @returns {Readonly<Uint8Array>} */
  get cells() {
    return this.#cells;
  }

  /** Whether every request has been answered. */
  get idle() {
    return !this.#held && this.#connection.waiting === 0;
  }

  /** Whether nothing is open, and no click that could change that is on its way. */
  get untouched() {
    return this.idle && this.#state?.status === "ready";
  }

  /** The server stops its clock when the page is gone, so this one stops too. */
  get clockMs() {
    if (!this.#state) return 0;
    const elapsed = (this.#offlineSince ?? performance.now()) - this.#clockReadAt;
    return this.#state.clock_ms + (this.#state.running ? elapsed : 0);
  }

  /**
   * Act on the game in progress. A refusal is shown to the player.
   * @param {Command} command
   * @returns {Promise<boolean>} whether it was accepted
   */
  async act(command) {
    const { grid, game } = this.#state ?? {};
    const refusal = await this.#inTurn(async () => {
      // A click on one grid means nothing on another.
      if (!this.#state || ("cell" in command && this.#state.grid !== grid)) return null;
      const reply = this.#sendFor(game, command);
      if (mayBeSlow(command, this.#state)) this.awaited.emit({ reply, type: command.type });
      return reply;
    });
    if (refusal) this.failed.emit(refusal);
    return !refusal;
  }

  /**
   * Start another game. Moves made before it arrives are played in it.
   * @param {Command} request
   * @returns {Promise<string | null>} why it was refused, if it was
   */
  start(request) {
    return this.#inTurn(async () => {
      /** @type {HeldRequest[]} */
      const held = [];
      this.#held = held;
      const reply = this.#connection.send(request);
      this.awaited.emit({ reply, type: request.type });
      const refusal = await reply;
      this.#held = null;
      for (const retry of held) retry(refusal === CANCELLED);
      return refusal;
    });
  }

  /** Give up a slow request, and the moves that were meant for the game that it would have begun. */
  cancel() {
    this.#connection.send({ type: "cancel" });
  }

  /** @returns {Promise<{code: string} | {refusal: string}>} */
  async share() {
    this.#code = "";
    const game = this.#state?.game;
    const refusal = await this.#inTurn(() => this.#sendFor(game, { type: "share" }));
    // A reply can be lost with its connection, and a game can be replaced from another tab.
    return this.#code ? { code: this.#code } : { refusal: refusal ?? "no code came; try again" };
  }

  /** @param {boolean} isHidden whether the player cannot see the board */
  setHidden(isHidden) {
    this.#connection.setHidden(isHidden);
  }

  /**
   * A request goes to the game that has replaced the one it was made in, unless it would spend that game's one try.
   * @param {State["game"] | undefined} game @param {Command} request
   * @returns {Promise<string | null>}
   */
  #sendFor(game, request) {
    const state = this.#state;
    if (state && state.game !== game && hasOneTry(state) && HELP.has(request.type))
      return Promise.resolve(null);
    return this.#connection.send({ ...request, game: state?.game });
  }

  /**
   * @param {() => Promise<string | null>} send
   * @returns {Promise<string | null>}
   */
  #inTurn(send) {
    const held = this.#held;
    if (!held) return send();
    return new Promise((resolve) =>
      held.push((isCancelled) => resolve(isCancelled ? CANCELLED : this.#inTurn(send))),
    );
  }

  /** @param {Reply} reply @param {boolean} greeting */
  #receive(reply, greeting) {
    if (reply.type === "error") {
      if (!reply.ack) this.failed.emit(reply.message);
      return;
    }
    if (reply.type === "odds") {
      this.odds.emit(reply);
      return;
    }
    if (reply.type === "race" || reply.type === "dismissed") {
      if (reply.type === "dismissed") this.#connection.close();
      this.raceNews.emit(reply);
      return;
    }
    const { type, ack, cells, changes, move, code, ...news } = reply;
    if (code && ack) this.#code = code;
    const before = this.#state;
    const fresh = news.game !== before?.game;
    if (fresh) this.#cells = decode(cells ?? "");
    const { changed, covered } = fresh ? { changed: [], covered: false } : this.#update(reply);
    const opened = changed.filter((cell) => isNumber(this.#cells[cell]));
    const state = /** @type {State} */ ({ ...before, ...news });
    this.#state = state;
    this.#clockReadAt = performance.now();
    const ours = !greeting && !!ack;
    const change = { state, before, fresh, greeting, ours, changed, opened, covered, move };
    this.#follow(change);
    this.changed.emit(change);
  }

  /** @param {Update | View} update */
  #update({ cells, changes = [] }) {
    /** @type {number[]} */
    const changed = [];
    let covered = false;
    /** @param {number} code @param {number} cell */
    const set = (code, cell) => {
      if (this.#cells[cell] !== code) changed.push(cell);
      covered ||= isNumber(this.#cells[cell]) && !isNumber(code);
      this.#cells[cell] = code;
    };
    if (cells) decode(cells).forEach(set);
    for (let i = 0; i < changes.length; i += 2) set(changes[i + 1], changes[i]);
    return { changed, covered };
  }
}
