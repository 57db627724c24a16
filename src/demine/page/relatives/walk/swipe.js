/** @import { Point } from "../../board/polygon.js" */
/** @import { BareBoard } from "../../frame/board.js" */
import { SLOP } from "../../input/touch.js";

/** In CSS pixels. */
const SHORTEST_SWIPE = 24;

/**
 * Make one finger's drag a swipe. Two fingers still pan and zoom.
 * @param {BareBoard} board @param {HTMLElement} boardArea @param {(line: Point) => void} swiped
 */
export function bindSwipe({ view, gestures }, boardArea, swiped) {
  /** @type {PointerEvent | null} where the only finger came down */
  let first = null;

  /** Ahead of the board's own listeners. @param {"down" | "move" | "up" | "cancel"} phase @param {(event: PointerEvent) => void} listener */
  const on = (phase, listener) => boardArea.addEventListener(`pointer${phase}`, listener, { capture: true });
  /** @param {PointerEvent} event @returns {Point | null} */
  const lineTo = ({ pointerId, clientX, clientY }) =>
    pointerId === first?.pointerId ? [clientX - first.clientX, clientY - first.clientY] : null;

  on("down", (event) => {
    first = event.pointerType !== "mouse" && event.isPrimary && event.target === view.canvas ? event : null;
  });
  on("move", (event) => {
    const line = lineTo(event);
    if (!line) return;
    event.stopPropagation();
    if (Math.hypot(...line) >= SLOP) gestures.interrupted.emit();
  });
  on("up", (event) => {
    const line = lineTo(event);
    first = null;
    if (line && Math.hypot(...line) >= SHORTEST_SWIPE) swiped(line);
  });
  on("cancel", () => {
    first = null;
  });
}
