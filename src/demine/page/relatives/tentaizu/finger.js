/** @import { BareBoard } from "../../frame/board.js" */
import { SLOP } from "../../input/touch.js";

/** While the whole board is in view there is nothing to pan, so one finger sweeps as the mouse does. @param {BareBoard} board */
export function sweepByFinger({ view, gestures }) {
  /** @type {{start: PointerEvent, isSweeping: boolean} | null} */
  let touch = null;
  const end = () => {
    if (touch?.isSweeping) gestures.release();
    touch = null;
  };
  view.canvas.addEventListener("pointerdown", (start) => {
    end();
    if (start.pointerType !== "mouse" && start.isPrimary && !view.camera?.zoomedIn)
      touch = { start, isSweeping: false };
  });
  view.canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId !== touch?.start.pointerId) return;
    const { start } = touch;
    if (!touch.isSweeping) {
      if (Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < SLOP) return;
      touch.isSweeping = true;
      gestures.press(view.cellAt(start));
    }
    gestures.press(view.cellAt(event));
  });
  view.canvas.addEventListener("pointerup", () => {
    if (touch?.isSweeping) gestures.play(null);
    end();
  });
  view.canvas.addEventListener("pointercancel", end);
  // A hold has made its mark already.
  gestures.flagged.listen(end);
}
