/** @import { BoardView } from "../../board/view.js" */
/** @import { Intent } from "../../input/gestures.js" */

import { COVERED } from "../../generated/constants.js";
import { isNumber } from "../../net/protocol.js";
import { Signal } from "../../signal.js";

/** How far a held mouse must go, in cells, to be dragging the field and not just a hasty click. */
const DRAG_CELLS = 1.3;

/** Turns the gestures of mouse, touch and keyboard into cells of the window. */
export class FieldGestures {
  interrupted = new Signal();
  /** @type {Signal<{cell: number, chord: boolean}>} */
  played = new Signal();
  /** @type {Signal<number>} */
  flagged = new Signal();

  #view;
  #cells;

  /** @param {BoardView} view @param {Readonly<Uint8Array>} cells */
  constructor(view, cells) {
    this.#view = view;
    this.#cells = cells;
    addEventListener("blur", () => this.interrupted.emit());
    this.#bindDragging();
  }

  /** @param {number | null} cell */
  point(cell) {
    this.#view.highlight("hovered", cell === null || this.isNumber(cell) ? [] : [cell]);
  }

  /** @param {number | null} cell @param {Intent} intent */
  press(cell, intent) {
    const geometry = this.#view.camera?.geometry;
    const chords = intent === "chord" || this.isNumber(cell);
    const held = cell === null || !geometry ? [] : [cell, ...(chords ? geometry.neighbors(cell) : [])];
    this.#view.highlight(
      "pressed",
      held.filter((each) => this.#cells[each] === COVERED),
    );
  }

  release() {
    this.press(null, "click");
  }

  /** @param {number | null} cell @param {Intent} intent */
  async play(cell, intent) {
    if (cell !== null) this.played.emit({ cell, chord: intent === "chord" || this.isNumber(cell) });
  }

  /** @param {number | null} cell */
  flag(cell) {
    if (cell !== null && !this.isNumber(cell)) this.flagged.emit(cell);
  }

  /** @param {number | null} cell */
  isNumber(cell) {
    return cell !== null && isNumber(this.#cells[cell]);
  }

  /** A field with no edge is crossed so often that a plain drag moves it. */
  #bindDragging() {
    const view = this.#view;
    /** @type {MouseEvent | null} */
    let from = null;
    let isDragging = false;
    view.canvas.addEventListener("mousedown", (event) => {
      from = event.buttons === 1 && !event.altKey ? event : null;
      isDragging = false;
    });
    addEventListener("mousemove", (event) => {
      if (event.buttons !== 1) from = null;
      if (!from || !view.camera) return;
      const { density, scale } = view.camera;
      const [dx, dy] = [(event.clientX - from.clientX) * density, (event.clientY - from.clientY) * density];
      if (!isDragging && Math.hypot(dx, dy) < DRAG_CELLS * scale) return;
      [from, isDragging] = [event, true];
      this.interrupted.emit();
      view.moveCamera((camera) => camera.pan(dx, dy));
    });
  }
}
