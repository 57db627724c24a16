/** @import { Geometry } from "../../board/geometry.js" */
/** @import { Setup } from "../setup.js" */

import { COVERED } from "../../generated/constants.js";
import { Signal } from "../../signal.js";
import { boardOf } from "../setup.js";

const MOST_UNDOS = 500;

/**
 * The cells of one grid on another, each at the coordinates that it had.
 * @param {Readonly<Uint8Array>} cells @param {Geometry} from @param {Geometry} to
 */
export const refitted = (cells, from, to) =>
  new Uint8Array(to.size).map((_, cell) => {
    const old = from.cell(...to.spot(cell));
    return old === null ? COVERED : cells[old];
  });

/** The position on the analysis board, and those that undo and redo lead to. */
export class Draft {
  /** Tells whether a whole position replaced the last, as against an edit. @type {Signal<boolean>} */
  changed = new Signal();

  #now;
  /** @type {Setup[]} */
  #past = [];
  /** @type {Setup[]} */
  #future = [];

  /** @param {Setup} setup */
  constructor(setup) {
    this.#now = setup;
  }

  get now() {
    return this.#now;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** @param {Setup} setup */
  replace(setup) {
    this.#record(setup, true);
  }

  /** The player's own, even if it is the one that was assumed. @param {number | null} mines */
  setTotal(mines) {
    this.#record({ ...this.#now, mines, isTotalAssumed: false }, false);
  }

  /** @param {number[]} cells @param {number} code */
  write(cells, code) {
    const written = this.#now.cells.slice();
    for (const cell of cells) written[cell] = code;
    this.rewrite(written);
  }

  /** @param {Uint8Array} cells all of them */
  rewrite(cells) {
    this.#record({ ...this.#now, cells }, false);
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** @param {Setup} setup @param {boolean} whole */
  #record(setup, whole) {
    const old = this.#now;
    const isAlike = setup.picture === old.picture && !setup.isTotalAssumed === !old.isTotalAssumed;
    if (
      isAlike &&
      boardOf(setup) === boardOf(old) &&
      setup.cells.every((code, cell) => code === old.cells[cell])
    )
      return;
    this.#past = [...this.#past.slice(1 - MOST_UNDOS), old];
    this.#future = [];
    this.#now = setup;
    this.changed.emit(whole);
  }

  /** @param {Setup[]} from @param {Setup[]} to */
  #travel(from, to) {
    const setup = from.pop();
    if (!setup) return;
    to.push(this.#now);
    this.#now = setup;
    this.changed.emit(false);
  }
}
