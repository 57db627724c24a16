/** What hints and odds put on a cell, within the circle of radius 1 about the origin. Each has its own shape. */

import { DEEP_GROUP_INKS, INKS, SYMBOL_PATHS } from "../generated/constants.js";
/** @import { Pen } from "./symbols.js" */
/** @import { Theme } from "./themes.js" */
import { disc, flower, mine, stroke } from "./symbols.js";

/** @param {number} index */
export const groupInk = (index) => DEEP_GROUP_INKS[index % DEEP_GROUP_INKS.length];

const WHITE = "#ffffff";
export const FONT =
  '-apple-system, "Segoe UI", Roboto, Inter, "Noto Sans", "Liberation Sans", system-ui, sans-serif';

/** @param {Pen} pen @param {string} color @param {number} radius */
function badge(pen, color, radius) {
  disc(pen, WHITE, 0, 0, radius + 0.09);
  disc(pen, color, 0, 0, radius);
}

/** @param {Pen} pen @param {string} text @param {string} color @param {number} size @param {number} room */
function letter(pen, text, color, size, room) {
  // Browsers have a smallest font size, so the text is set large and scaled down.
  pen.scale(size / 100, size / 100);
  pen.font = `700 100px ${FONT}`;
  pen.fillStyle = color;
  pen.textAlign = "center";
  pen.fillText(text, 0, 36, (100 * room) / size);
}

/** Paler for safer, so that the order survives in grey. @param {number} risk */
export const heat = (risk) => `hsl(${56 - 52 * risk} 100% ${94 - 20 * Math.sqrt(risk) - 6 * risk}%)`;

/** @satisfies {Record<string, (pen: Pen, theme: Theme) => void>} */
export const MARKS = {
  safe(pen) {
    badge(pen, INKS.safe, 0.6);
    stroke(pen, WHITE, 0.18, "M-.29 .02-.08 .24 .3-.21");
  },
  mine(pen, theme) {
    pen.fillStyle = "#ffa79c";
    pen.beginPath();
    pen.roundRect(-0.64, -0.64, 1.28, 1.28, 0.36);
    pen.fill();
    pen.scale(0.7, 0.7);
    if (theme.hazard === "flower") flower(pen, theme.fatal);
    else mine(pen, INKS.text);
  },
  wrongFlag(pen) {
    pen.translate(0.38, 0.38);
    badge(pen, INKS.text, 0.44);
    stroke(pen, WHITE, 0.14, "M-.17-.17 .17 .17M.17-.17-.17 .17");
  },
  start(pen) {
    badge(pen, INKS.safe, 0.68);
    pen.fillStyle = WHITE;
    pen.fill(new Path2D(SYMBOL_PATHS.start));
  },
};

/** A risk as a figure on a chip. @param {Pen} pen @param {string} text @param {number} risk */
export function drawRisk(pen, text, risk) {
  pen.fillStyle = heat(risk);
  pen.beginPath();
  pen.roundRect(-0.8, -0.56, 1.6, 1.08, 0.36);
  pen.fill();
  pen.translate(0, -0.02);
  letter(pen, text, INKS.text, text.length > 2 ? 0.84 : 0.94, 1.46);
}

/** A risk as the dark share of a dial, where a figure would be too small. @param {Pen} pen @param {number} risk */
export function drawDial(pen, risk) {
  disc(pen, heat(risk), 0, 0, 0.78);
  pen.fillStyle = INKS.text;
  pen.beginPath();
  pen.moveTo(0, 0);
  pen.arc(0, 0, 0.66, -Math.PI / 2, (2 * risk - 0.5) * Math.PI);
  pen.fill();
}

/** A few letters on a tag. @param {Pen} pen @param {string} text @param {string} color */
export function drawTag(pen, text, color) {
  const half = 0.52 + 0.33 * text.length;
  pen.beginPath();
  pen.roundRect(-half, -0.85, 2 * half, 1.7, 0.85);
  pen.strokeStyle = WHITE;
  pen.lineWidth = 0.28;
  pen.stroke();
  pen.fillStyle = color;
  pen.fill();
  letter(pen, text, WHITE, 1.3, 2 * half - 0.3);
}
