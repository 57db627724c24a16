/** What stands on a cell. Everything is drawn within the circle of radius 1 about the origin. */

/** @import { Theme } from "./themes.js" */
import { BLANK, FATAL_MINE, FLAG, MINE, QUESTION, WRONG_FLAG } from "../net/protocol.js";
import { write } from "./digits.js";

/** @typedef {CanvasRenderingContext2D} Pen */

const GREY_FLAG = { cloth: "#85858c", fold: "#6b6b72", pole: "#55555c" };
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
  fill(pen, cloth, "M-.28-.66C.02-.62 .3-.42 .64-.27C.3-.12 .04 .08-.28 .14Z");
  fill(pen, fold, "M-.28-.16C.05-.16 .35-.22 .64-.27C.3-.12 .04 .08-.28 .14Z");
  stroke(pen, pole, 0.14, "M-.3-.64V.52");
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
  around(pen, 8, () => fill(pen, "#ffd34e", "M-.08 0 .06-.56 .35-.84 .36-.42 0 .08Z"));
  disc(pen, "#ffd34e", 0, 0, 0.58);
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
      return stroke(pen, "#c22a22", 0.14, "M.2 .22 .62 .64M.62 .22 .2 .64");
    case BLANK:
      return stroke(pen, theme.digits[7], 0.16, "M-.26 0H.26");
    case QUESTION:
      return write(pen, "?", theme.flag.pole, blocky);
    case MINE:
      if (floral) return flower(pen, PETALS[variety % PETALS.length]);
      return mine(pen, theme.ink);
    case FATAL_MINE:
      if (floral) return flower(pen, "#ffffff");
      burst(pen);
      pen.scale(0.8, 0.8);
      return mine(pen, "#1c1a20");
    default:
      return write(pen, String(code), theme.digits[(code - 1) % theme.digits.length], blocky);
  }
}
