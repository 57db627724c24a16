/** @import { BoardView } from "../board/view.js" */
import { traitsOf } from "../board/traits.js";
import { Signal } from "../signal.js";

/** How often the line between two points of a drag is looked at, in units. */
const STRIDE = 0.25;

/** Turns the gestures of mouse, touch and keyboard into cells, and leaves their meaning to the page. */
export class CellGestures {
  interrupted = new Signal();
  /** A click, tap or key on one cell, or a drag over many. @type {Signal<number[]>} */
  chosen = new Signal();
  /** @type {Signal<number>} */
  flagged = new Signal();

  /** Whether a drag takes every cell on its way, and not only the last. */
  paints = false;
  /** Gives the cell that a click on another would act on, if any. Only that is lit. @type {((cell: number) => number | null) | null} */
  aim = null;

  #view;
  #showsNumber;
  /** @type {number[]} */
  #stroke = [];

  /** @param {BoardView} view @param {(cell: number) => boolean} showsNumber */
  constructor(view, showsNumber) {
    this.#showsNumber = showsNumber;
    this.#view = view;
    addEventListener("blur", () => this.interrupted.emit());
  }

  /** @param {number | null} cell */
  point(cell) {
    const geometry = this.#view.camera?.geometry;
    const lit = this.aim && cell !== null ? this.aim(cell) : cell;
    this.#view.highlight("hovered", lit === null ? [] : [lit]);
    if (this.aim) return;
    const counts =
      geometry && cell !== null && (!traitsOf(geometry).evident || (!this.paints && this.#showsNumber(cell)));
    this.#view.highlight("neighbors", counts ? geometry.neighbors(cell) : []);
  }

  /** @param {number | null} cell */
  press(cell) {
    if (!this.paints) this.#stroke = cell === null ? [] : [cell];
    else if (cell !== null && cell !== this.#stroke.at(-1)) this.#stroke.push(...this.#wayTo(cell));
    this.#view.highlight(this.paints ? "computer" : "pressed", [...new Set(this.#stroke)]);
  }

  release() {
    this.#stroke = [];
    this.press(null);
  }

  /** @param {number | null} cell */
  async play(cell) {
    const cells = [...new Set(cell === null ? this.#stroke : [...this.#stroke, cell])];
    if (cells.length && !this.#view.approach(cells[0])) this.chosen.emit(cells);
  }

  /** @param {number | null} cell */
  flag(cell) {
    if (cell !== null && !this.#view.approach(cell)) this.flagged.emit(cell);
  }

  /** Nothing is chorded here, so a number is a cell like any other. */
  isNumber() {
    return false;
  }

  /** A quick drag reports only some of the cells that it crosses. @param {number} to */
  #wayTo(to) {
    const [geometry, from] = [this.#view.camera?.geometry, this.#stroke.at(-1)];
    // Where the edges join, a leap across the board may be one step over the seam.
    if (!geometry || from === undefined || geometry.neighbors(from).includes(to)) return [to];
    const [dx, dy] = [geometry.x[to] - geometry.x[from], geometry.y[to] - geometry.y[from]];
    const steps = Math.ceil(Math.hypot(dx, dy) / STRIDE);
    const way = Array.from({ length: steps }, (_, i) =>
      geometry.cellAt([geometry.x[from] + (dx * i) / steps, geometry.y[from] + (dy * i) / steps]),
    );
    return [...way.filter((cell) => cell !== null), to];
  }
}
