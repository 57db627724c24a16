/** @import { Look } from "../../board/scene.js" */
/** @import { ReadBoard, Side } from "../../generated/types.js" */
/** @import { Setup } from "../setup.js" */
import { penOf } from "../../board/sprites.js";
import { COVERED, DOUBTFUL, OUT_OF_SIGHT } from "../../generated/constants.js";
import { make } from "../../ui/dom.js";

/** @type {Side[]} */
export const SIDES = ["left", "top", "right", "bottom"];
/** The longest side of the copy that is kept of a board, in pixels. Undo keeps one for each screenshot. */
const LONGEST_COPY = 2048;
/** The small tile that says what was read, as a part of its cell. */
const BADGE = 0.42;
/** In CSS pixels. A smaller cell has no room for both its picture and a badge. */
const SMALLEST_WITH_BADGE = 16;

/** A screenshot and what was read in it. Its cells are numbered as on the analysis board. */
export class Picture {
  #copy;
  /** The column and row of the first cell that is in sight. */
  #left = 0;
  #top = 0;
  #width = 0;
  #height = 0;
  /** @type {Map<number, number[]>} */
  #alike = new Map();

  /**
   * Each side that is cut gets one more line, which stands for what is out of sight.
   * @param {File} file @param {ReadBoard} reading @param {CanvasImageSource} image
   */
  constructor(file, reading, image) {
    /** @readonly */ this.file = file;
    /** @readonly */ this.reading = reading;
    const [left, top, right, bottom] = SIDES.map((side) => Number(reading.cut.includes(side)));
    [this.#left, this.#top] = [left, top];
    [this.#width, this.#height] = [left + reading.width + right, top + reading.height + bottom];
    /** The best guess at each cell. @readonly */
    this.guesses = new Uint8Array(this.#width * this.#height).fill(OUT_OF_SIGHT);
    for (const [place, code] of reading.cells.entries()) this.guesses[this.#cellAt(place)] = code;
    for (const group of reading.groups) {
      const cells = group.map((place) => this.#cellAt(place));
      for (const cell of cells) this.#alike.set(cell, cells);
    }
    const [x, y, farX, farY] = reading.box;
    const shrink = Math.min(1, LONGEST_COPY / Math.max(farX - x, farY - y));
    const [width, height] = [farX - x, farY - y].map((length) => Math.ceil(length * shrink));
    this.#copy = make("canvas", { width, height });
    const pen = penOf(this.#copy);
    pen.fillStyle = "#ffffff";
    pen.fillRect(0, 0, width, height);
    pen.drawImage(image, x, y, farX - x, farY - y, 0, 0, width, height);
  }

  /** @returns {Setup} */
  get setup() {
    const cells = this.guesses.slice();
    for (const place of this.reading.doubtful) cells[this.#cellAt(place)] = DOUBTFUL;
    const mines = this.reading.cut.length ? null : this.reading.total;
    return {
      grid: `${this.#width}x${this.#height}`,
      mines,
      cells,
      isTotalAssumed: mines !== null,
      picture: this,
    };
  }

  /** The cells that are in sight, as they stand now. @param {Readonly<Uint8Array>} cells */
  inSight(cells) {
    return Uint8Array.from(this.reading.cells, (_, place) => cells[this.#cellAt(place)]);
  }

  /** What a cell is taken for. @param {Readonly<Uint8Array>} cells @param {number} cell */
  codeOf(cells, cell) {
    return cells[cell] === DOUBTFUL ? this.guesses[cell] : cells[cell];
  }

  /** The cells that look like one, and are taken for the same. @param {Readonly<Uint8Array>} cells @param {number} cell */
  alike(cells, cell) {
    const code = this.codeOf(cells, cell);
    return (this.#alike.get(cell) ?? [cell]).filter((other) => this.codeOf(cells, other) === code);
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} cell @param {number} x @param {number} y @param {number} side */
  drawCell(pen, cell, x, y, side) {
    const [width, height] = [this.#copy.width / this.reading.width, this.#copy.height / this.reading.height];
    const [column, row] = [(cell % this.#width) - this.#left, Math.floor(cell / this.#width) - this.#top];
    pen.drawImage(this.#copy, column * width, row * height, width, height, x, y, side, side);
  }

  /**
   * Draws the picture, with a small tile in each cell's corner for what was read there. An empty cell gets none.
   * @param {Readonly<Uint8Array>} cells @param {(code: number) => CanvasImageSource | null} tileOf
   * @returns {Look["cell"]}
   */
  painter(cells, tileOf) {
    return (pen, { camera: { scale, density } }, cell, x, y) => {
      const code = this.codeOf(cells, cell);
      this.drawCell(pen, cell, Math.round(x - scale / 2), Math.round(y - scale / 2), scale);
      if (code === 0 && cells[cell] !== DOUBTFUL) return;
      if (scale < SMALLEST_WITH_BADGE * density && code === COVERED) return;
      const side = Math.round(scale * (code === COVERED && cells[cell] !== DOUBTFUL ? 0.6 * BADGE : BADGE));
      const tile = tileOf(code);
      if (tile) pen.drawImage(tile, x + scale / 2 - side, y + scale / 2 - side, side, side);
    };
  }

  /** @param {number} place among the cells that are in sight */
  #cellAt(place) {
    const { width } = this.reading;
    return (this.#top + Math.floor(place / width)) * this.#width + this.#left + (place % width);
  }
}
