/** @import { Pen } from "../art/symbols.js" */
/** @import { Point, Polygon } from "../board/polygon.js" */
/** @import { Orbit } from "./orbit.js" */
/** @import { Vector } from "./vector.js" */
import { blankCanvas, penOf } from "../board/sprites.js";
import { AXES, along, dot, moved, signOf, spanOf } from "./vector.js";

const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/** A square on the canvas, about its middle. @param {Orbit} orbit @param {Vector} facing @param {number} side @returns {Polygon} */
export function square(orbit, facing, side) {
  const [u, v] = spanOf(facing);
  return CORNERS.map(([i, j]) => orbit.flatten(AXES.map((k) => ((i * u[k] + j * v[k]) * side) / 2)));
}

/** The outline of a box on the canvas, about its middle. @param {Orbit} orbit @param {Vector} size @returns {Polygon} */
export function silhouette(orbit, size) {
  const nearest = AXES.map((axis) => (signOf(orbit.stance.out[axis]) * size[axis]) / 2);
  // The corners that are one edge or two from the nearest take turns.
  return [[0], [0, 1], [1], [1, 2], [2], [2, 0]].map((flipped) =>
    orbit.flatten(nearest.map((at, axis) => (flipped.includes(axis) ? -at : at))),
  );
}

/** A polygon with softened corners, which may be as flat as a line. @param {Polygon} polygon @param {number} [radius] */
export function softened(polygon, radius = 0) {
  const path = new Path2D();
  /** @param {Point} from @param {Point} to @returns {Point} */
  const towards = ([x, y], [u, v]) => {
    const share = Math.min(0.5, radius / (Math.hypot(u - x, v - y) || 1));
    return [x + (u - x) * share, y + (v - y) * share];
  };
  polygon.forEach((corner, i) => {
    path.lineTo(...towards(corner, polygon[(i || polygon.length) - 1]));
    path.quadraticCurveTo(...corner, ...towards(corner, polygon[(i + 1) % polygon.length]));
  });
  path.closePath();
  return path;
}

/** The lines between the cells of a wall that crosses an axis. @param {Orbit} orbit @param {Vector} low @param {Vector} high @param {number} axis @param {number} at */
export function wall(orbit, low, high, axis, at) {
  const [first, second] = AXES.filter((other) => other !== axis);
  const origin = low.map((value, i) => (i === axis ? at : value));
  const [u, v] = [first, second].map((i) => along(i, high[i] - low[i]));
  const corners = [origin, moved(origin, u, 1), moved(moved(origin, u, 1), v, 1), moved(origin, v, 1)];
  const lines = new Path2D();
  for (const [i, length] of /** @type {const} */ ([
    [first, v],
    [second, u],
  ])) {
    for (let step = 1; step < high[i] - low[i]; step++) {
      const from = moved(origin, along(i), step);
      lines.moveTo(...orbit.project(from));
      lines.lineTo(...orbit.project(moved(from, length, 1)));
    }
  }
  return { area: softened(corners.map((corner) => orbit.project(corner))), lines };
}

/** The colour that lights a face or shades it. The lamp is above the viewer's left shoulder. @param {Orbit} orbit @param {Vector} facing @param {number} strength */
export function lighting({ stance: { right, down, out } }, facing, strength) {
  const light = 0.55 * dot(facing, out) - 0.3 * dot(facing, right) - 0.62 * dot(facing, down) - 0.44;
  return light > 0
    ? `rgb(255 255 255 / ${0.7 * light * strength})`
    : `rgb(8 16 32 / ${-0.42 * light * strength})`;
}

/** Small pictures that are drawn once and stamped often. */
export class Stamps {
  /** @type {Map<string, Pen>} */
  #drawn = new Map();
  /** Turning redraws every cube in each frame, and new canvases are slow. @type {Pen[]} */
  #spare = [];

  clear() {
    this.#spare = [...this.#drawn.values()];
    this.#drawn.clear();
  }

  /**
   * @param {Pen} target @param {string} name one for each picture @param {number} reach from its middle
   * @param {Point} at @param {(pen: Pen) => void} draw about the origin
   */
  put(target, name, reach, [x, y], draw) {
    const half = Math.ceil(reach) + 1;
    let pen = this.#drawn.get(name);
    if (!pen) {
      pen = this.#spare.pop() ?? penOf(blankCanvas(1, 1));
      pen.canvas.width = pen.canvas.height = 2 * half;
      pen.translate(half, half);
      draw(pen);
      this.#drawn.set(name, pen);
    }
    target.drawImage(pen.canvas, Math.round(x) - half, Math.round(y) - half);
  }
}
