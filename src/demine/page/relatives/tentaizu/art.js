/** The night sky's colours, and what stands in a cell, within the circle of radius 1 about the origin. */

/** @import { Theme } from "../../art/themes.js" */
/** @import { Standing } from "./chart.js" */
import { write } from "../../art/digits.js";
import { disc } from "../../art/symbols.js";
import { themeFor } from "../../art/themes.js";
import { STAR } from "./chart.js";

/** @typedef {CanvasRenderingContext2D} Pen */

const GROUND = { land: "#1b2656", plate: "#0a1030" };
const STAR_PATH = new Path2D(STAR);
const TURN = 2 * Math.PI;

export const GOLD = "#ffd75e";
export const UNMARKED = "#27357a";
export const SETTLED = "#121a45";

/** It is night in every theme. @type {Theme} */
export const NIGHT = {
  ...themeFor("dark"),
  ground: { playing: GROUND, won: GROUND, lost: GROUND },
  pointer: "#bfe3ff",
};

/** @param {Pen} pen @param {number} glow from 0 to 1 */
export function drawStar(pen, glow) {
  const halo = pen.createRadialGradient(0, 0, 0.15, 0, 0, 1);
  halo.addColorStop(0, `rgb(255 215 94 / ${0.35 + 0.45 * glow})`);
  halo.addColorStop(1, "rgb(255 215 94 / 0)");
  pen.fillStyle = halo;
  pen.fillRect(-1, -1, 2, 2);
  pen.scale(0.62, 0.62);
  const face = pen.createRadialGradient(0, 0, 0, 0, 0, 1);
  face.addColorStop(0, "#fffdf0");
  face.addColorStop(0.75, GOLD);
  pen.fillStyle = pen.strokeStyle = face;
  pen.lineJoin = "round";
  pen.lineWidth = 0.14;
  pen.fill(STAR_PATH);
  pen.stroke(STAR_PATH);
}

/** @param {Pen} pen */
export const drawEmpty = (pen) => disc(pen, "#7f8ccb", 0, 0, 0.11);

/** The outline of a mark that a hint proposes. @param {Pen} pen @param {boolean} isStar */
export function drawProposal(pen, isStar) {
  pen.lineJoin = "round";
  pen.strokeStyle = isStar ? GOLD : NIGHT.pointer;
  if (isStar) {
    pen.scale(0.62, 0.62);
    pen.lineWidth = 0.12;
    pen.stroke(STAR_PATH);
    return;
  }
  pen.lineWidth = 0.08;
  pen.beginPath();
  pen.arc(0, 0, 0.22, 0, TURN);
  pen.stroke();
}

/** A number that is met is dim and ringed, and one that cannot be met lies on red. @param {Pen} pen @param {number} number @param {Standing} standing */
export function drawNumber(pen, number, standing) {
  const isBroken = standing === "exceeded" || standing === "starved";
  if (isBroken) disc(pen, "#c8323f", 0, 0, 0.76);
  if (standing === "met") {
    pen.strokeStyle = "#5fc9b566";
    pen.lineWidth = 0.05;
    pen.beginPath();
    pen.arc(0, 0, 0.74, 0, TURN);
    pen.stroke();
  }
  pen.scale(0.82, 0.82);
  write(pen, String(number), standing === "met" ? "#5aa9a6" : "#f4f6ff", false);
}

/** Faint far stars. They follow from a cell's place alone. @param {Pen} pen @param {number} cell */
export function drawDust(pen, cell) {
  /** @param {number} salt */
  const scatter = (salt) => Math.abs(Math.sin(cell * 12.9898 + salt * 78.233) * 43758.5453) % 1;
  for (let speck = 0; speck < 12; speck += 4) {
    const [x, y] = [1.9 * scatter(speck) - 0.95, 1.9 * scatter(speck + 1) - 0.95];
    disc(
      pen,
      `rgb(214 226 255 / ${0.2 + 0.6 * scatter(speck + 2)})`,
      x,
      y,
      0.012 + 0.022 * scatter(speck + 3),
    );
  }
}
