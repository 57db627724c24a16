/** @import { Point } from "../board/polygon.js" */
/** @import { BoardView } from "../board/view.js" */
/** @import { Settings } from "../settings.js" */
/** @import { Gestures } from "./gestures.js" */
import { traitsOf } from "../board/traits.js";

/** How far a finger can stray, in CSS pixels, and still be tapping. */
export const SLOP = 10;
const BARREL = 2;
const VIBRATION_MS = 12;

/** Fingers and pens: tap, hold, drag and pinch. */
export class Touch {
  #view;
  #gestures;
  #settings;
  /** @type {Map<number, PointerEvent>} where each finger last moved the board from */
  #fingers = new Map();
  /** @type {{cell: number | null, timer: number, held?: boolean} | null} a touch that may yet be a tap or a hold */
  #tap = null;
  #dragging = false;

  /** @param {BoardView} view @param {Gestures} gestures @param {Pick<Settings, "values">} settings */
  constructor(view, gestures, settings) {
    this.#view = view;
    this.#gestures = gestures;
    this.#settings = settings;
    const { canvas } = view;
    canvas.addEventListener("pointerdown", (event) => this.#down(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#up(event));
    canvas.addEventListener("pointercancel", (event) => this.#up(event));
    // Otherwise a tap that ends the game would go on to click whatever appears under the finger.
    canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    gestures.interrupted.listen(() => this.#abandon());
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.pointerType === "mouse") return;
    // This also keeps the browser from repeating the touch as mouse events.
    event.preventDefault();
    // A pen's barrel button is its right button, and its eraser plays nothing.
    if (event.button === BARREL) this.#gestures.flag(this.#view.cellAt(event));
    if (event.button > 0) return;
    this.#view.canvas.setPointerCapture(event.pointerId);
    this.#fingers.set(event.pointerId, event);
    this.#abandon();
    this.#dragging = this.#fingers.size > 1;
    if (this.#dragging) return;
    const cell = this.#view.cellAt(event);
    const { holdMs, tapFlags } = this.#settings.values;
    const timer = setTimeout(() => {
      // A finger often rests before it turns a solid, so there a hold opens nothing until it is lifted.
      if (this.#tap && this.#view.standIn && (tapFlags || this.#gestures.isNumber(cell))) {
        this.#tap.held = true;
        this.#gestures.press(cell, "either");
      } else this.#act(cell, !tapFlags);
      this.#vibrate(cell);
    }, holdMs);
    this.#tap = { cell, timer };
    this.#gestures.point(cell);
    if (!tapFlags || this.#gestures.isNumber(cell)) this.#gestures.press(cell, "either");
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const last = this.#fingers.get(event.pointerId);
    if (!last) return;
    if (!this.#dragging && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < SLOP)
      return;
    this.#dragging = true;
    this.#abandon();
    const before = this.#grip();
    this.#fingers.set(event.pointerId, event);
    const { middle, spread } = this.#grip();
    this.#view.moveCamera((camera) => {
      if (before.spread && spread) camera.zoom(spread / before.spread, before.middle);
      camera.pan(middle[0] - before.middle[0], middle[1] - before.middle[1]);
    });
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (!this.#fingers.delete(event.pointerId)) return;
    if (this.#tap && event.type === "pointerup") {
      const [{ cell }, flags] = [this.#tap, this.#settings.values.tapFlags && !this.#tap.held];
      if (flags && !this.#gestures.isNumber(cell)) this.#vibrate(cell);
      this.#act(cell, flags);
    }
    this.#abandon();
  }

  /** A number cannot be flagged, so either gesture chords it. @param {number | null} cell @param {boolean} flag */
  #act(cell, flag) {
    if (flag && !this.#gestures.isNumber(cell)) this.#gestures.flag(cell);
    else this.#gestures.play(cell, "either");
    this.#abandon();
    // A finger cannot hover, so neighbours that are hard to find stay lit until the next touch.
    const geometry = this.#view.camera?.geometry;
    if (geometry && !traitsOf(geometry).evident) this.#gestures.point(cell);
  }

  /** For a flag or a hold, either of which the finger hides. @param {number | null} cell */
  #vibrate(cell) {
    if (cell !== null && this.#settings.values.vibration && navigator.userActivation?.hasBeenActive)
      navigator.vibrate?.(VIBRATION_MS);
  }

  #abandon() {
    if (!this.#tap) return;
    clearTimeout(this.#tap.timer);
    this.#tap = null;
    this.#gestures.release();
    this.#gestures.point(null);
  }

  /** The point between the first two fingers, and how far apart they are. */
  #grip() {
    const [a, b = a] = [...this.#fingers.values()].map((finger) => this.#view.locate(finger));
    /** @type {Point} */
    const middle = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
    return { middle, spread: Math.hypot(a[0] - b[0], a[1] - b[1]) };
  }
}
