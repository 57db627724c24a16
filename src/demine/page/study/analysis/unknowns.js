/** Shows what a screenshot left unknown, which outlasts the picture in a link or a text. */

/** @import { Look } from "../../board/scene.js" */
/** @import { BareBoard } from "../../frame/board.js" */
/** @import { Setup } from "../setup.js" */
/** @import { Draft } from "./draft.js" */
import { DOUBTFUL, OUT_OF_SIGHT } from "../../generated/constants.js";
import { byId, setShown, setText } from "../../ui/dom.js";
import { plural } from "../../ui/words.js";
import { assumedTotal, isPartial, isUnknown } from "../setup.js";

const [DARK, YELLOW] = ["#1d1d1d", "#ffd21f"];

/** These two draw in a square from -1 to 1. @param {CanvasRenderingContext2D} pen */
function drawStripes(pen) {
  pen.fillStyle = "#8d9299";
  pen.fillRect(-1, -1, 2, 2);
  pen.beginPath();
  pen.rect(-1, -1, 2, 2);
  pen.clip();
  pen.beginPath();
  for (let x = -3; x <= 1; x++) {
    pen.moveTo(x - 1, 2);
    pen.lineTo(x + 3, -2);
  }
  pen.strokeStyle = "#c3c7cc";
  pen.lineWidth = 0.3;
  pen.stroke();
}

/** A dashed frame and a question mark. @param {CanvasRenderingContext2D} pen */
function drawDoubt(pen) {
  pen.lineWidth = 0.18;
  pen.strokeStyle = YELLOW;
  pen.strokeRect(-0.91, -0.91, 1.82, 1.82);
  pen.setLineDash([0.26, 0.26]);
  pen.strokeStyle = DARK;
  pen.strokeRect(-0.91, -0.91, 1.82, 1.82);
  pen.fillStyle = YELLOW;
  pen.fillRect(-1, -1, 0.7, 0.85);
  // Browsers will not set type that is less than a pixel tall.
  pen.scale(0.01, 0.01);
  pen.font = "800 85px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.fillStyle = DARK;
  pen.fillText("?", -65, -26);
}

/** @param {Setup} setup @param {Look["cell"]} [under] draws the cell itself @returns {Look | undefined} */
export function unknownsLook({ cells }, under) {
  if (!under && !cells.some(isUnknown)) return undefined;
  return {
    cell(pen, frame, cell, x, y, usual) {
      if (under && cells[cell] !== OUT_OF_SIGHT) under(pen, frame, cell, x, y, usual);
      else usual();
      if (!isUnknown(cells[cell])) return;
      const { geometry, scale } = frame.camera;
      const radius = geometry.tiles[geometry.tile[cell]].inradius * scale;
      pen.save();
      pen.transform(radius, 0, 0, radius, x, y);
      (cells[cell] === DOUBTFUL ? drawDoubt : drawStripes)(pen);
      pen.restore();
    },
  };
}

/** @param {Draft} draft @param {BareBoard} board */
export function bindUnknowns(draft, board) {
  /** @type {Record<number, string | undefined>} */
  const names = { [DOUBTFUL]: "in doubt", [OUT_OF_SIGHT]: "out of sight" };
  board.nameOf = (cell) => names[draft.now.cells[cell]];

  function show() {
    const { cells, mines, picture } = draft.now;
    const doubts = cells.filter((code) => code === DOUBTFUL).length;
    const isCut = isPartial(draft.now);
    const isAssumed = assumedTotal(draft.now) !== null;
    // With the picture at hand, the bar under it says so.
    setShown(byId("doubts"), doubts > 0 && !picture);
    setText(
      byId("doubts"),
      `${plural(doubts, "cell")} in doubt. A cell marked ? proves nothing until you put a tile on it.`,
    );
    setShown(byId("partial"), isCut);
    setShown(byId("assumed"), isAssumed);
    setText(byId("assumed-words"), `A total of ${mines} is assumed.`);
    setText(byId("total-name"), isAssumed ? "Mines, assumed" : "Mines");
    byId("total", HTMLInputElement).disabled = isCut;
  }
  draft.changed.listen(show);
  show();
}
