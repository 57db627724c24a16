/** @import { Settings } from "../settings.js" */
import { drawIcons } from "../art/icons.js";
import { byId, make } from "../ui/dom.js";
import { BareBoard } from "./board.js";

const ZOOMS = [
  ["zoomOut", "minus", "Zoom out"],
  ["zoomToFit", "fit", "Show the whole board"],
  ["zoomIn", "plus", "Zoom in"],
];

/** The map and zoom buttons of a board that does not fit. */
function navigator() {
  const buttons = ZOOMS.map(([command, icon, title]) => {
    const button = make("button", { type: "button", className: "quiet round", title, ariaLabel: title });
    Object.assign(button.dataset, { command, icon });
    return button;
  });
  const parts = [make("canvas", { id: "map" }), make("div", {}, ...buttons)];
  return make("div", { id: "navigator", className: "card", hidden: true }, ...parts);
}

/** @param {string} label how to use the board, for a screen reader */
export const boardCanvas = (label) =>
  make("canvas", { id: "board", tabIndex: 0, role: "application", ariaLabel: label });

/** The page must hold an empty `#stage`. @param {string} label @param {Settings} settings */
export function mountBoard(label, settings) {
  const canvas = boardCanvas(label);
  byId("stage").prepend(canvas, navigator());
  drawIcons();
  return new BareBoard(canvas, settings);
}
