/** What stands on a cell. Everything is drawn within the circle of radius 1 about the origin. */

/** @import { Theme } from "./themes.js" */
import {
  BLANK,
  FATAL_MINE,
  FLAG,
  GREY_FLAG,
  INKS,
  QUESTION,
  SHOWN_MINE,
  SYMBOL_PATHS,
  WRONG_FLAG,
} from "../generated/constants.js";
import { write } from "./digits.js";

/** @typedef {CanvasRenderingContext2D} Pen */

const PETALS = ["#f0609b", "#9b6de0", "#ff8a4c", "#e84a5f"];

/** @param {Pen} pen @param {string} color @param {string} path */
function fill(pen, color, path) {
  pen.fillStyle = color;
  pen.fill(new Path2D(path));
}

/** @param {Pen} pen @param {string} color @param {number} width @param {string} path */
export function stroke(pen, color, width, path) {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.lineCap = pen.lineJoin = "round";
  pen.stroke(new Path2D(path));
}

/** @param {Pen} pen @param {string} color @param {number} x @param {number} y @param {number} radius */
export function disc(pen, color, x, y, radius) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** Draw the same thing at even turns. @param {Pen} pen @param {number} count @param {() => void} draw */
function around(pen, count, draw) {
  for (let i = 0; i < count; i++) {
    draw();
    pen.rotate((2 * Math.PI) / count);
  }
}

/** @param {Pen} pen @param {Theme["flag"]} colors */
function flag(pen, { cloth, fold, pole }) {
  fill(pen, "#00000030", "M-.62 .56a.34 .11 0 1 0 .68 0a.34 .11 0 1 0-.68 0");
  fill(pen, cloth, SYMBOL_PATHS.cloth);
  fill(pen, fold, SYMBOL_PATHS.fold);
  stroke(pen, pole, 0.14, SYMBOL_PATHS.pole);
}

/** @param {Pen} pen @param {string} color */
export function mine(pen, color) {
  around(pen, 4, () => {
    stroke(pen, color, 0.15, "M0 0V-.66");
    stroke(pen, color, 0.13, "M0 0 .42-.42");
  });
  disc(pen, color, 0, 0, 0.5);
  disc(pen, "#ffffff", -0.18, -0.18, 0.12);
}

/** @param {Pen} pen @param {string} color */
export function flower(pen, color) {
  around(pen, 5, () => {
    fill(pen, color, "M0 0C-.52-.3-.34-.78 0-.78S.52-.3 0 0");
    stroke(pen, "#ffffff70", 0.06, "M0-.3V-.52");
  });
  disc(pen, "#ffffff", 0, 0, 0.27);
  disc(pen, "#ffc629", 0, 0, 0.2);
}

/** @param {Pen} pen */
function burst(pen) {
  around(pen, 8, () => fill(pen, INKS.burst, "M-.08 0 .06-.56 .35-.84 .36-.42 0 .08Z"));
  disc(pen, INKS.burst, 0, 0, 0.58);
}

/**
 * @param {Pen} pen @param {number} code @param {Theme} theme
 * @param {number} variety picks among looks that mean the same
 */
export function drawSymbol(pen, code, theme, variety) {
  const blocky = theme.relief === "bevel";
  const floral = theme.hazard === "flower";
  switch (code) {
    case FLAG:
      return flag(pen, theme.flag);
    case WRONG_FLAG:
      pen.scale(0.92, 0.92);
      flag(pen, GREY_FLAG);
      return stroke(pen, INKS.cross, 0.14, SYMBOL_PATHS.cross);
    case BLANK:
      return stroke(pen, theme.digits[7], 0.16, SYMBOL_PATHS.blank);
    case QUESTION:
      return write(pen, "?", theme.flag.pole, blocky);
    case SHOWN_MINE:
      if (floral) return flower(pen, PETALS[variety % PETALS.length]);
      return mine(pen, theme.ink);
    case FATAL_MINE:
      if (floral) return flower(pen, "#ffffff");
      burst(pen);
      pen.scale(0.8, 0.8);
      return mine(pen, INKS.exploded);
    default:
      return write(pen, String(code), theme.digits[(code - 1) % theme.digits.length], blocky);
  }
}
