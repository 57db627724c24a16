/** @import { BoardView } from "../board/view.js" */
/** @import { Gestures, Intent } from "./gestures.js" */

// Values of MouseEvent.button, and bits of MouseEvent.buttons.
const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const [LEFT_HELD, RIGHT_HELD] = [1, 2];

const PIXELS_A_LINE = 32;

/** The buttons and the wheel. Mouse events, unlike pointer events, report a second button's press. */
export class Mouse {
  #view;
  #gestures;
  /** @type {Intent | "drag" | null} what the next release will end */
  #gesture = null;
  /** @type {MouseEvent | null} */
  #last = null;
  #isFinger = false;

  /** @param {BoardView} view @param {Gestures} gestures */
  constructor(view, gestures) {
    this.#view = view;
    this.#gestures = gestures;
    view.canvas.addEventListener("mousedown", (event) => this.#down(event));
    view.canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    addEventListener("mousemove", (event) => this.#isFinger || this.#move(event));
    addEventListener("mouseup", (event) => this.#up(event));
    addEventListener("contextmenu", (event) => {
      if (event.target === view.canvas || this.#startedOnBoard) event.preventDefault();
    });
    addEventListener("mousedown", (event) => {
      this.#startedOnBoard = event.target === view.canvas;
    });
    // A tap on a button is repeated as a mouse's move, which must not pass for a pointer lying there.
    for (const type of /** @type {const} */ (["pointerdown", "pointermove"]))
      addEventListener(type, ({ pointerType }) => {
        this.#isFinger = pointerType === "touch";
      });
    view.canvas.addEventListener("pointerdown", ({ pointerType }) => {
      if (pointerType !== "mouse") this.#last = null;
    });
    document.documentElement.addEventListener("mouseleave", () => {
      this.#last = null;
      if (!view.highlights.cursor.length) gestures.point(null);
      this.refresh();
    });
    gestures.interrupted.listen(() => this.#end());
  }

  /** Windows opens its menu on release, which can be off the board. */
  #startedOnBoard = false;

  /** The cell under the pointer. */
  get cell() {
    return this.#last && this.#view.cellAt(this.#last);
  }

  /** Look again at what is under the pointer, which can change while it lies still. */
  refresh() {
    const { cell } = this;
    if (this.#last && !this.#view.highlights.cursor.length) this.#gestures.point(cell);
    if (this.#gesture && this.#gesture !== "drag") this.#gestures.press(cell, this.#gesture);
  }

  /** @param {MouseEvent} event */
  #down(event) {
    // No scrolling by the middle button, and no selecting.
    event.preventDefault();
    this.#view.canvas.focus({ preventScroll: true });
    this.#last = event;
    const { button, buttons } = event;
    const both = (buttons & (LEFT_HELD | RIGHT_HELD)) === (LEFT_HELD | RIGHT_HELD);
    if (button > RIGHT) return;
    if (both || button === MIDDLE || (button === LEFT && event.shiftKey)) this.#gesture = "chord";
    else if (button === RIGHT || event.ctrlKey) this.#gestures.flag(this.cell);
    else this.#gesture = event.altKey ? "drag" : "click";
    this.refresh();
  }

  /** @param {MouseEvent} event */
  #move(event) {
    const last = this.#last;
    this.#last = event;
    // The release happened where the page could not see it.
    if (this.#gesture && !event.buttons) this.#end();
    if (this.#gesture === "drag" && last) {
      const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
      this.#view.moveCamera((camera) => camera.pan(dx * camera.density, dy * camera.density));
    }
    this.refresh();
  }

  /** @param {MouseEvent} event */
  #up(event) {
    const gesture = this.#gesture;
    if (!gesture || event.button > RIGHT) return;
    this.#last = event;
    if (gesture !== "drag") this.#gestures.play(this.cell, gesture);
    this.#end();
  }

  #end() {
    this.#gesture = null;
    this.#gestures.release();
  }

  /** A touchpad's pinch arrives as the wheel with Ctrl. @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_A_LINE;
    const [dx, dy] = event.shiftKey && !event.deltaX ? [event.deltaY, 0] : [event.deltaX, event.deltaY];
    this.#view.moveCamera((camera) => {
      if (event.ctrlKey || event.metaKey) {
        const notch = Math.min(Math.max(dy * unit, -25), 25);
        camera.zoom(Math.exp(-notch / 100), this.#view.locate(event));
      } else camera.pan(-dx * unit * camera.density, -dy * unit * camera.density);
    });
    this.refresh();
  }
}
