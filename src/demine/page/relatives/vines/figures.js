/** The folk and things of the field, each as layers in a box of 100 by 100. They face right. */

/** @typedef {{path: Path2D, fill: string, outlined: boolean}[]} Figure */

const INK = "#33261a";

/** @param {number} x @param {number} y @param {number} across @param {number} [down] */
const oval = (x, y, across, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0z`;

/** @param {[fill: string, path: string, detail?: "detail"][]} layers @returns {Figure} */
const figure = (...layers) =>
  layers.map(([fill, path, detail]) => ({ path: new Path2D(path), fill, outlined: !detail }));

export const FARMER = figure(
  ["#6b4423", "M35 84h12v10H35zM53 84h15v10H53z"],
  ["#d8452f", "M27 72q0-22 23-22t23 22z"],
  ["#f6c79a", oval(27, 73, 6) + oval(73, 73, 6)],
  ["#3569b5", "M39 55h22v11l5 4v16H34V70l5-4z"],
  ["#f6c79a", oval(50, 39, 18, 17)],
  ["#f4f1ea", "M33 44q9 4 13 2t8-1 6 1 7-2q-2 16-16 16T33 44z"],
  [INK, oval(47, 39, 2.4) + oval(60, 39, 2.4), "detail"],
  ["#f0c64e", "M17 29q6-7 17-8 2-15 16-15t16 15q11 1 17 8-33 7-66 0z"],
  ["#b5472c", "M35 17q15 4 30 0l1 5q-16 4-32 0z", "detail"],
);

export const RABBIT = figure(
  ["#ffffff", oval(14, 66, 9)],
  ["#d9d0c8", "M66 42Q55 10 64 6q12 4 11 36z"],
  ["#f5efe8", "M18 74q-2-30 28-28 14 1 22 10l4 22q9 2 7 9H27q-9-2-9-13z"],
  ["#f5efe8", "M61 45Q38 20 45 12q14 1 25 27 19 0 23 17-2 12-20 12-17-3-12-23z"],
  ["#f2a3ae", `M49 18q9 5 15 22-13-11-15-22z${oval(91, 55, 3.5, 3)}`, "detail"],
  [INK, oval(77, 50, 3), "detail"],
  ["#d9d0c8", "M28 82q-3-18 12-18 11 2 9 15 9 1 8 7H31z", "detail"],
);

export const CARROT = figure(
  ["#4c9e3a", "M58 38Q50 14 62 6q7 10 5 22Q78 16 92 22 86 38 68 44z"],
  ["#f08a24", "M12 90q10-38 32-54 12-6 22 4t2 22Q50 82 12 90z"],
  ["#c8650f", "M36 52l9 8-2 3-9-8zM48 66l6 6-2 2-6-6zM26 70l6 5-2 2-6-5z", "detail"],
);

export const SEED = figure(
  ["#5cb544", "M50 46Q28 46 22 22q24-2 28 16 4-24 30-24-4 30-30 32z"],
  ["#c98b3f", "M50 40q22 16 22 32-2 18-22 18T28 72q0-16 22-32z"],
  ["#ecc07c", "M44 56q-9 10-8 20h5q-1-9 3-20z", "detail"],
);

export const SPOILT_SEED = figure(
  ["#e0b070", "M44 20Q14 42 16 62q3 20 26 20l-7-15 9-11-8-13z"],
  ["#e0b070", "M58 20q28 22 26 42-3 20-28 20l-6-14 9-12-8-13z"],
);

/**
 * @param {CanvasRenderingContext2D} pen @param {Figure} layers
 * @param {number} x its middle @param {number} y @param {number} size @param {boolean} [facesLeft]
 */
export function drawFigure(pen, layers, x, y, size, facesLeft = false) {
  pen.save();
  pen.translate(x, y);
  pen.scale((facesLeft ? -size : size) / 100, size / 100);
  pen.translate(-50, -50);
  pen.strokeStyle = INK;
  pen.lineJoin = "round";
  pen.lineWidth = 3.2;
  for (const { path, fill, outlined } of layers) {
    pen.fillStyle = fill;
    pen.fill(path);
    if (outlined) pen.stroke(path);
  }
  pen.restore();
}

/** Dark enough to bear white letters. */
const COLORS = ["#1f66c9", "#b4308a", "#c2500a", "#6d43c8", "#08787f", "#8a6400", "#c62f3e", "#3f5468"];

/** @param {number} player */
export const colorOf = (player) => COLORS[player % COLORS.length];
