/** @import { BoardView } from "../board/view.js" */

const ZOOM_STEP = 1.4;

export const ZOOM_KEYS = /** @type {const} */ ({ "+": "zoomIn", "=": "zoomIn", "-": "zoomOut" });

/** @param {BoardView} view */
export function zoomCommands(view) {
  return {
    zoomIn: () => view.moveCamera((camera) => camera.zoom(ZOOM_STEP)),
    zoomOut: () => view.moveCamera((camera) => camera.zoom(1 / ZOOM_STEP)),
    zoomToFit: () => view.moveCamera((camera) => camera.zoom(0)),
  };
}

/**
 * Make the buttons run their `data-command`.
 * @param {Record<string, (key: string) => unknown>} commands @param {HTMLElement} board
 */
export function bindButtons(commands, board) {
  const named = new Map(Object.entries(commands));
  document.addEventListener("click", (event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (!button || button.closest(".sheet")) return;
    const menu = button.closest("dialog");
    menu?.close();
    // Otherwise Space, meant for the board, would press this button again.
    if (menu || event.detail > 0) board.focus();
    named.get(button.dataset.command ?? "")?.("");
  });
}
