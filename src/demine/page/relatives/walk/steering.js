/** @import { Point } from "../../board/polygon.js" */
/** @import { BareBoard } from "../../frame/board.js" */
/** @import { Shell } from "../shell.js" */
import { freeKey } from "../../input/keyboard.js";
import { inTurn } from "../turns.js";
import { directionsOf, wayOf } from "./directions.js";
import { mountPad } from "./pad.js";
import { bindSwipe } from "./swipe.js";

/** A held key walks no faster than the eye can follow. */
const REPEAT_MS = 110;
/** The board would play these at its own cursor, which a walker has no use for. */
const CURSOR_KEYS = new Set([" ", "enter", "f", "m"]);

/** @typedef {{kind: "step", dx: number, dy: number}} Step in the grid's columns and rows */

/**
 * @typedef {object} Rules
 * @property {4 | 8} ways
 * @property {() => number | null} at the walker's cell by the latest reply, or null while it cannot walk
 * @property {(step: Step, to: number, shifted: boolean) => unknown} step
 *   sends it, and gives the promise of the reply
 * @property {(to: number) => boolean} [isSafe] whether that neighbour is surely harmless, so that a held key may go on
 * @property {(cell: number) => unknown} [choose] sees a click or tap first, and gives something truthy to keep it
 * @property {(key: string) => unknown} [act] Space, Enter, F or M
 */

/** Turns keys, clicks, taps, swipes and the pad into steps. */
export class Steering {
  /** While this is off, the keys are the board's again, and move its cursor. */
  hasKeys = true;

  #shell;
  #view;
  #gestures;
  #rules;
  #steppedAt = 0;

  /** @param {Shell} shell @param {BareBoard} board @param {Rules} rules */
  constructor(shell, board, rules) {
    this.#shell = shell;
    this.#view = board.view;
    this.#gestures = board.gestures;
    this.#rules = rules;
    /** The game's to fill. @readonly */
    this.padMiddle = mountPad(shell.tools, rules.ways, (way) => inTurn(() => this.#go(way)));
    bindSwipe(board, shell.boardArea, (line) => inTurn(() => this.#go(wayOf(rules.ways, line))));
    addEventListener("keydown", (event) => this.#key(event), { capture: true });
    board.gestures.chosen.listen(([cell]) => this.choose(cell));
    // The pointer lights the cell that a click would step on.
    board.gestures.aim = (cell) => (this.hasKeys ? this.#ahead(this.#wayTo(cell)) : cell);
  }

  /** For a game with no other use for a long touch. The right button still does nothing. */
  acceptSlowTaps() {
    /** @type {number | null} */
    let held = null;
    this.#gestures.flagged.listen((cell) => {
      held = cell;
    });
    this.#gestures.interrupted.listen(() => {
      held = null;
    });
    const { canvas } = this.#view;
    canvas.addEventListener("pointerdown", () => {
      held = null;
    });
    // Only on release, since the finger may yet swipe.
    canvas.addEventListener("pointerup", ({ pointerType }) => {
      if (held !== null && pointerType !== "mouse") this.choose(held);
      held = null;
    });
  }

  /** Step towards a cell from where earlier moves end, so that a double click is one step. @param {number} cell */
  choose(cell) {
    inTurn(() => this.#rules.choose?.(cell) || this.#go(this.#wayTo(cell)));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const key = freeKey(event);
    if (!this.hasKeys || key === null) return;
    const way = directionsOf(this.#rules.ways).find(({ codes }) => codes.includes(event.code))?.way;
    if (!way && !CURSOR_KEYS.has(key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) inTurn(() => (way ? this.#go(way, event.shiftKey) : this.#rules.act?.(key)));
    else if (way && !event.shiftKey && this.#shell.isIdle()) inTurn(() => this.#run(way));
  }

  /** @param {Point} way */
  #run(way) {
    const to = this.#ahead(way);
    const isDue = performance.now() - this.#steppedAt >= REPEAT_MS;
    return isDue && to !== null && this.#rules.isSafe?.(to) && this.#go(way);
  }

  /** @param {Point | undefined} way */
  #go(way, shifted = false) {
    const to = this.#ahead(way);
    if (!way || to === null) return;
    const [dx, dy] = this.#onGrid(way);
    this.#steppedAt = performance.now();
    this.#view.highlight("hovered", []);
    this.#view.highlight("cursor", []);
    return this.#rules.step({ kind: "step", dx, dy }, to, shifted);
  }

  /** @param {Point} way @returns {Point} */
  #onGrid([x, y]) {
    return this.#view.camera?.geometry.isTurned ? [y, x] : [x, y];
  }

  /** @param {Point | undefined} way */
  #ahead(way) {
    const [at, geometry] = [this.#rules.at(), this.#view.camera?.geometry];
    if (!way || at === null || !geometry) return null;
    const [[column, row, layer], [dx, dy]] = [geometry.spot(at), this.#onGrid(way)];
    return geometry.cell(column + dx, row + dy, layer);
  }

  /** @param {number} cell */
  #wayTo(cell) {
    const [at, geometry] = [this.#rules.at(), this.#view.camera?.geometry];
    if (at === null || !geometry) return undefined;
    return wayOf(this.#rules.ways, [geometry.x[cell] - geometry.x[at], geometry.y[cell] - geometry.y[at]]);
  }
}
