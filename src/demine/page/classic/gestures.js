/** @import { BoardView } from "../board/view.js" */
/** @import { Intent } from "../input/gestures.js" */
/** @import { Settings } from "../settings.js" */
/** @import { Change, GameSession } from "./session.js" */
import { traitsOf } from "../board/traits.js";
import { MousePath } from "../input/path.js";
import { isNumber, isOver, isUnflagged } from "../net/protocol.js";
import { Signal } from "../signal.js";

/** What mouse, touch and keyboard have in common: pointing at cells, pressing them and playing them. */
export class GameGestures {
  /** Whatever is being held must be let go without effect. */
  interrupted = new Signal();
  /** @type {Signal<boolean>} */
  pressing = new Signal();

  #session;
  #view;
  #settings;
  #path;
  /** @type {number[] | null} the cells held down, while a press is on the board */
  #held = null;
  /** @type {Set<number[]>} those of each click that is not answered yet */
  #awaited = new Set();

  /** @param {GameSession} session @param {BoardView} view @param {Settings} settings */
  constructor(session, view, settings) {
    this.#session = session;
    this.#view = view;
    this.#settings = settings;
    this.#path = new MousePath(view, () => (session.state?.running ? session.clockMs : null));
    addEventListener("blur", () => this.interrupted.emit());
  }

  /** @param {Change} change */
  follow({ fresh, ours, state }) {
    if ((fresh && !ours) || state.paused) this.interrupted.emit();
    if (fresh) this.#path.forget();
    if (fresh || !this.#live) this.point(null);
  }

  /** Whether the board would answer to a press. */
  get #live() {
    const { state } = this.#session;
    return !!state && !isOver(state) && !state.paused && !state.awaiting_go && !this.#view.camera?.distant;
  }

  /** The NetLogo model has neither question marks nor chords. */
  get #classic() {
    return this.#session.state?.rules !== "netlogo";
  }

  /** @param {number | null} cell */
  point(cell) {
    const geometry = this.#view.camera?.geometry;
    const { outlineOnSquares, outlineOnOthers } = this.#settings.values;
    const outlined = geometry && traitsOf(geometry).familiar ? outlineOnSquares : outlineOnOthers;
    const there = cell !== null && this.#live;
    this.#view.highlight("hovered", there && !isNumber(this.#session.cells[cell]) ? [cell] : []);
    this.#view.highlight("neighbors", there && outlined && geometry ? geometry.neighbors(cell) : []);
  }

  /** Hold down the cells that a release here would play. @param {number | null} cell @param {Intent} intent */
  press(cell, intent) {
    this.#held = cell === null ? null : this.#covers(cell, intent);
    this.#showPressed();
  }

  release() {
    this.press(null, "click");
  }

  /** @param {number | null} cell @param {Intent} intent */
  async play(cell, intent) {
    if (cell === null || this.#view.approach(cell)) return;
    const covers = this.#covers(cell, intent);
    // Nothing changes on the screen until the reply: a browser would hold the reply back to draw that first.
    this.#awaited.add(covers);
    const path = this.#path.take(cell);
    if (intent === "chord") await this.#session.act({ type: "chord", cell, path });
    else await this.#session.act({ type: "open", cell, or_chord: this.#chordsNumbers(intent), path });
    this.#awaited.delete(covers);
    this.#showPressed();
  }

  /** @param {number | null} cell */
  flag(cell) {
    if (cell === null || this.#view.approach(cell)) return;
    // The right button on a number is the start of a chord, not a click of its own.
    if (this.#session.idle && this.isNumber(cell)) return;
    const type = this.#settings.values.questionMarks && this.#classic ? "mark" : "flag";
    this.#session.act({ type, cell, path: this.#path.take(cell) });
  }

  /** @param {number | null} cell */
  isNumber(cell) {
    return cell !== null && isNumber(this.#session.cells[cell]);
  }

  #showPressed() {
    const presses = this.#held ? [this.#held, ...this.#awaited] : [...this.#awaited];
    this.#view.highlight("pressed", presses.flat());
    this.pressing.emit(presses.length > 0 && this.#live);
  }

  /** @param {Intent} intent */
  #chordsNumbers(intent) {
    return intent !== "click" || this.#settings.values.clickChords;
  }

  /** @param {number} cell @param {Intent} intent */
  #covers(cell, intent) {
    const geometry = this.#view.camera?.geometry;
    if (!geometry || !this.#live) return [];
    const chord = intent === "chord" || (this.isNumber(cell) && this.#chordsNumbers(intent));
    const cells = chord && this.#classic ? [cell, ...geometry.neighbors(cell)] : [cell];
    return cells.filter((covered) => isUnflagged(this.#session.cells[covered]));
  }
}
