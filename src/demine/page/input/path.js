/** @import { BoardView } from "../board/view.js" */
import { PATH_PIXELS_A_CELL } from "../generated/constants.js";

const LEAST_GAP_MS = 8;
/** Between two clicks. Beyond this every other point is dropped, which keeps the message short. */
const MOST_POINTS = 1000;
/** What five letters can hold. */
const LARGEST = 2 ** 24 - 1;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** @typedef {[ms: number, x: number, y: number]} PathPoint */

/** Base 64 VLQ, as in source maps. @param {number} number */
function written(number) {
  let bits = 2 * Math.min(Math.abs(number), LARGEST) + Number(number < 0);
  let text = "";
  for (; bits >= 32; bits >>= 5) text += LETTERS[32 + (bits & 31)];
  return text + LETTERS[bits];
}

/** The way that the mouse has come since the last click. It goes with the next, and is saved with that move. */
export class MousePath {
  #view;
  #clock;
  /** @type {PathPoint[]} */
  #points = [];
  /** @type {PointerEvent | null} */
  #pointer = null;

  /** @param {BoardView} view @param {() => number | null} clock the game's, or null while it stands still */
  constructor(view, clock) {
    this.#view = view;
    this.#clock = clock;
    for (const type of /** @type {const} */ (["pointermove", "pointerdown", "pointerup"]))
      addEventListener(type, (event) => this.#note(event), { passive: true });
  }

  /** The path to a click on a cell, unless it was a finger or the keyboard's cursor that chose it. @param {number} cell */
  take(cell) {
    const [points, pointer, clock] = [this.#points, this.#pointer, this.#clock()];
    this.#points = [];
    const camera = this.#view.camera;
    if (!pointer || !camera || this.#view.standIn || this.#view.highlights.cursor.length) return undefined;
    const place = camera.toBoard(this.#view.locate(pointer));
    if (camera.geometry.cellAt(place) !== cell) return undefined;
    const click = this.#pointAt(clock ?? 0, place);
    // Each reply sets the page's clock right, so it can step back past a point.
    const way = [...points.filter(([ms]) => clock !== null && ms < click[0]), click];
    let [text, last] = ["", [way[0][0], 0, 0]];
    for (const point of way) {
      text += point.map((part, axis) => written(part - last[axis])).join("");
      last = point;
    }
    return text;
  }

  forget() {
    this.#points = [];
  }

  /** @param {PointerEvent} event */
  #note(event) {
    this.#pointer = event.pointerType === "mouse" ? event : null;
    const [ms, camera, last] = [this.#clock(), this.#view.camera, this.#points.at(-1)];
    if (!this.#pointer || ms === null || !camera || (last && ms - last[0] < LEAST_GAP_MS)) return;
    const point = this.#pointAt(ms, camera.toBoard(this.#view.locate(event)));
    if (point[1] === last?.[1] && point[2] === last[2]) return;
    if (this.#points.push(point) > MOST_POINTS) this.#points = this.#points.filter((_, i) => i % 2 === 0);
  }

  /** @param {number} ms @param {[number, number]} place on the board as it is shown @returns {PathPoint} */
  #pointAt(ms, place) {
    const [x, y] = place.map((units) => Math.floor(units * PATH_PIXELS_A_CELL));
    return this.#view.camera?.geometry.isTurned ? [Math.round(ms), y, x] : [Math.round(ms), x, y];
  }
}
