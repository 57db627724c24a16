/** @import { Theme } from "../../art/themes.js" */
/** @import { Frame } from "../../board/painter.js" */
import { write } from "../../art/digits.js";
import { disc, stroke } from "../../art/symbols.js";
import { THEMES } from "../../generated/constants.js";
import { Figure } from "./figure.js";

const INK = "#2c2a33";
/** The face is white in every theme, so it takes the digits of a light one. */
const DIGITS = THEMES[0].digits;
/** The ground that a detector covers, by how many cells that is. */
const REACH = {
  4: "M-.9-2.9H.9V-.9H2.9V.9H.9V2.9H-.9V.9H-2.9V-.9H-.9Z",
  8: "M-2.6-2.9H2.6Q2.9-2.9 2.9-2.6V2.6Q2.9 2.9 2.6 2.9H-2.6Q-2.9 2.9-2.9 2.6V-2.6Q-2.9-2.9-2.6-2.9Z",
};

/** @param {CanvasRenderingContext2D} pen @param {string} color @param {string} path @param {number} [edge] its dark outline */
export function shape(pen, color, path, edge = 0.09) {
  pen.fillStyle = color;
  pen.fill(new Path2D(path));
  if (edge) stroke(pen, INK, edge, path);
}

/** The colour of a trail on open ground. @param {Theme} theme */
export const trailColor = (theme) => `${theme.pointer}48`;

/** A figure in a hard hat, whose face is the dial of its detector. */
export class Walker extends Figure {
  /** Null once the walk is over, when it smiles instead. @type {number | null} */
  reading = 0;

  /** @param {CanvasRenderingContext2D} pen @param {Frame} frame @param {4 | 8} ways */
  paint(pen, { camera }, ways) {
    const { reading } = this;
    this.draw(pen, camera, () => {
      if (reading !== null) {
        // Beyond the board there is nothing to detect, and nothing that is drawn again.
        const [[x, y], { width, height }] = [this.point(camera), camera.geometry];
        pen.save();
        pen.beginPath();
        pen.rect(-2 * x, -2 * y, 2 * width, 2 * height);
        pen.clip();
        shape(pen, reading ? "#ffb0202e" : "#ffffff1c", REACH[ways], 0);
        stroke(pen, reading ? "#ffb020" : "#ffffff90", 0.09, REACH[ways]);
        pen.restore();
      }
      stroke(pen, INK, 0.28, "M-.52 .9h.26M.26 .9h.26");
      disc(pen, INK, 0, 0.1, 0.84);
      disc(pen, "#ffffff", 0, 0.1, 0.75);
      shape(pen, "#ffc629", "M-.86-.44H.86L.7-.58C.6-1.22-.6-1.22-.7-.58Z");
      stroke(pen, "#d9930d", 0.12, "M0-.92V-.66");
      if (reading === null) {
        stroke(pen, INK, 0.2, "M-.28-.04v.04M.28-.04v.04");
        stroke(pen, INK, 0.11, "M-.34 .32Q0 .68 .34 .32");
      } else {
        pen.translate(0, 0.2);
        pen.scale(0.74, 0.74);
        write(pen, String(reading), reading ? DIGITS[reading - 1] : DIGITS[7], false);
      }
    });
  }
}
