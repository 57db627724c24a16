/** The buggy, the moles and the garden. A square reaches from -1 to 1. */

/** @import { Theme } from "../../art/themes.js" */
import { write } from "../../art/digits.js";
import { disc, stroke } from "../../art/symbols.js";

/** @typedef {CanvasRenderingContext2D} Pen */
/** Whether the square in a direction is of the same kind. @typedef {(dx: number, dy: number) => boolean} Joins */

const DAY = {
  stone: ["#b3b0a8", "#dcdad3"],
  leaves: ["#1f5527", "#2f7136", "#4a9147"],
  water: ["#4aa3dd", "#b9e2fa"],
  soil: ["#8a5c38", "#ad7a4c", "#3a2416"],
};
const NIGHT = {
  stone: ["#2c2f36", "#42464f"],
  leaves: ["#12301f", "#1f5034", "#35754c"],
  water: ["#1b5a92", "#62a6d9"],
  soil: ["#54392a", "#74523a", "#120b08"],
};
const BLOOMS = ["#f0609b", "#ffd34e", "#ffffff", "#b48af0"];
const [FUR, SKIN, INK] = ["#6b5a66", "#f7a9b0", "#26222b"];

/** @param {Theme} theme */
const colorsOf = (theme) => (theme.name === "dark" ? NIGHT : DAY);

/** @param {Pen} pen @param {string} color @param {[number, number, number, number]} box @param {number | number[]} radius */
function slab(pen, color, box, radius) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.roundRect(...box, radius);
  pen.fill();
}

/** @param {Pen} pen @param {string} color @param {number} x @param {number} y @param {number} wide @param {number} tall */
function oval(pen, color, x, y, wide, tall) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.ellipse(x, y, wide, tall, 0, 0, 2 * Math.PI);
  pen.fill();
}

/** A patch that runs on into its like. @param {Pen} pen @param {string} color @param {Joins} joins @param {number} margin */
function patch(pen, color, joins, margin) {
  const [left, top, right, bottom] = [joins(-1, 0), joins(0, -1), joins(1, 0), joins(0, 1)];
  const [x, y, toX, toY] = [left, top, right, bottom].map((joined) => (joined ? 1.02 : 1 - margin));
  const corners = [left || top, top || right, right || bottom, bottom || left];
  slab(
    pen,
    color,
    [-x, -y, x + toX, y + toY],
    corners.map((joined) => (joined ? 0 : 0.5)),
  );
}

/** @type {Record<string, (pen: Pen, theme: Theme, joins: Joins, variety: number) => void>} */
export const OBSTACLES = {
  H(pen, theme, joins, variety) {
    const [shade, leaf, light] = colorsOf(theme).leaves;
    patch(pen, shade, joins, 0.02);
    patch(pen, leaf, joins, 0.14);
    pen.rotate(variety);
    for (const [x, y] of [
      [-0.4, -0.3],
      [0.38, -0.28],
      [0, 0.42],
    ]) {
      disc(pen, shade, x, y, 0.24);
      disc(pen, light, x, y - 0.06, 0.22);
    }
  },
  T(pen, theme) {
    const [shade, leaf, light] = colorsOf(theme).leaves;
    for (const [color, radius] of /** @type {const} */ ([
      [shade, 0.42],
      [leaf, 0.34],
    ])) {
      for (let i = 0; i < 7; i++)
        disc(pen, color, 0.54 * Math.cos(i * 0.9), 0.54 * Math.sin(i * 0.9), radius);
    }
    disc(pen, light, -0.08, -0.1, 0.5);
    for (const [x, y] of [
      [-0.4, 0.2],
      [0.1, -0.4],
      [0.42, 0.3],
    ])
      disc(pen, "#ef4b3c", x, y, 0.13);
  },
  "~"(pen, theme, joins, variety) {
    const [water, ripple] = colorsOf(theme).water;
    patch(pen, water, joins, 0);
    pen.translate((variety % 3) * 0.15 - 0.15, (variety % 4) * 0.2 - 0.3);
    stroke(pen, ripple, 0.08, "M-.45 0q.15-.16.3 0t.3 0t.3 0");
  },
  F(pen, theme, joins, variety) {
    const { soil, leaves } = colorsOf(theme);
    patch(pen, soil[0], joins, 0.04);
    [
      [-0.4, -0.38],
      [0.42, -0.3],
      [-0.02, 0.42],
    ].forEach(([x, y], index) => {
      disc(pen, leaves[2], x, y + 0.06, 0.38);
      const bloom = BLOOMS[(variety + index) % BLOOMS.length];
      for (let i = 0; i < 5; i++)
        disc(pen, bloom, x + 0.17 * Math.cos(i * 1.257), y + 0.17 * Math.sin(i * 1.257), 0.12);
      disc(pen, "#e8890c", x, y, 0.09);
    });
  },
};

/** @param {Pen} pen @param {Theme} theme */
export function paving(pen, theme) {
  const [mortar, stone] = colorsOf(theme).stone;
  slab(pen, mortar, [-0.96, -0.96, 1.92, 1.92], 0.16);
  slab(pen, stone, [-0.86, -0.86, 1.72, 1.66], 0.12);
  stroke(pen, mortar, 0.05, "M-.86-.4h.22l.1-.2v-.26M.86.36H.68l-.1.22v.22");
}

/** @param {Pen} pen @param {Theme} theme */
export function hole(pen, theme) {
  const [soil, light, depth] = colorsOf(theme).soil;
  oval(pen, soil, 0, 0.3, 0.78, 0.5);
  oval(pen, light, 0, 0.22, 0.74, 0.44);
  oval(pen, depth, 0, 0.2, 0.5, 0.26);
}

/** A hole that has been driven flat. @param {Pen} pen @param {Theme} theme */
export function filledHole(pen, theme) {
  disc(pen, `${colorsOf(theme).soil[1]}50`, 0, 0, 0.76);
}

/** @param {Pen} pen @param {Theme} theme */
export function scar(pen, theme) {
  stroke(pen, theme.fatal, 0.13, "M.5-.78l.28.28M.78-.78l-.28.28");
}

/** It looks out of a hole. @param {Pen} pen */
export function mole(pen) {
  slab(pen, FUR, [-0.44, -0.72, 0.88, 1.08], [0.44, 0.44, 0.2, 0.2]);
  oval(pen, "#a897a1", 0, -0.06, 0.27, 0.2);
  slab(pen, "#ffffff", [-0.08, 0, 0.16, 0.16], 0.03);
  oval(pen, SKIN, 0, -0.14, 0.15, 0.11);
  for (const side of [-1, 1]) {
    disc(pen, "#ffffff", side * 0.19, -0.36, 0.1);
    disc(pen, INK, side * 0.18, -0.35, 0.06);
    oval(pen, SKIN, side * 0.42, 0.3, 0.19, 0.13);
  }
}

/** @param {Pen} pen */
export function spare(pen) {
  disc(pen, "#00000030", 0, 0.07, 0.56);
  disc(pen, "#ffffff", 0, 0, 0.56);
  stroke(pen, "#d9480f", 0.17, "M-.26.26 .08-.08");
  disc(pen, "#d9480f", 0.13, -0.13, 0.24);
  stroke(pen, "#ffffff", 0.15, "M.15-.15 .33-.33");
}

/** @param {Pen} pen @param {Theme} theme @param {number} number */
export function reading(pen, theme, number) {
  write(pen, String(number), theme.digits[(number || 8) - 1], theme.relief === "bevel");
}

/**
 * Its roof shows the number of the square under it.
 * @param {Pen} pen @param {Theme} theme @param {number} heading in radians @param {number} number @param {boolean} isArmed
 */
export function buggy(pen, theme, heading, number, isArmed) {
  pen.save();
  pen.rotate(heading);
  for (const x of [-0.74, 0.18]) slab(pen, INK, [x, -0.82, 0.48, 1.64], 0.16);
  pen.fillStyle = isArmed ? "#ffd34e" : "#aab2bd";
  pen.fill(new Path2D("M.6-.16 1.04-.38V.38L.6.16Z"));
  slab(pen, "#b93a0a", [-0.86, -0.66, 1.64, 1.32], 0.36);
  slab(pen, "#ff7a29", [-0.8, -0.6, 1.52, 1.2], 0.32);
  for (const y of [-0.38, 0.38]) disc(pen, "#fff3b0", 0.58, y, 0.1);
  pen.restore();
  disc(pen, theme.ground.playing.land, 0, 0, 0.52);
  pen.scale(0.64, 0.64);
  reading(pen, theme, number);
}

/** @param {Pen} pen @param {number} time from 0 to 1 */
export function blast(pen, time) {
  pen.globalAlpha = 1 - time ** 2;
  for (let i = 0; i < 9; i++) {
    const reach = 0.5 + 1.2 * Math.sqrt(time);
    disc(
      pen,
      i % 2 ? "#ffd34e" : "#e8392c",
      reach * Math.cos(i * 0.7),
      reach * Math.sin(i * 0.7),
      0.3 - 0.2 * time,
    );
  }
}
