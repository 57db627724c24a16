/** @import { Annotations, Bbbv, Odds } from "./annotations.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Box, Geometry } from "./geometry.js" */
/** @import { Point } from "./polygon.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Sprites } from "./sprites.js" */
import { drawDial, drawRisk, drawTag, groupInk, heat, MARKS } from "../art/marks.js";
import { COVERED, FLAG, INKS } from "../generated/constants.js";
import { mentioned, roundedRisk } from "./annotations.js";

// In CSS pixels.
const SMALLEST_FIGURE_RADIUS = 8;
const SMALLEST_TAG_RADIUS = 5.5;
const TAGS_GROW_UP_TO = 27;

const BBBV_INK = "#7a3ad6";
const DIAL_STEPS = 16;
const GROUP_DASHES = [[], [2.4, 2], [0.1, 1.8], [3, 1.8, 0.1, 1.8]];

/** The area that some cells cover and the sides around it, in units. @param {Geometry} geometry @param {readonly number[]} cells */
function shapeOf(geometry, cells) {
  const area = new Path2D();
  /** @type {Map<string, [Point, Point]>} */
  const unshared = new Map();
  const shortest = Math.min(...geometry.tiles.flatMap(({ edges }) => edges.map(({ length }) => length)));
  for (const cell of cells) {
    const corners = geometry.corners(cell);
    const { edges } = geometry.tiles[geometry.tile[cell]];
    area.moveTo(...corners[0]);
    corners.forEach(([x, y], i) => {
      const [nextX, nextY] = corners[(i + 1) % corners.length];
      area.lineTo(nextX, nextY);
      // A brick's long side meets two cells, so it is matched piece by piece.
      const ratio = edges[i].length / shortest;
      const pieces = Math.abs(ratio - Math.round(ratio)) < 1e-3 ? Math.round(ratio) : 1;
      /** @param {number} piece @returns {Point} */
      const along = (piece) => [x + ((nextX - x) * piece) / pieces, y + ((nextY - y) * piece) / pieces];
      for (let piece = 0; piece < pieces; piece++) {
        // The odd offset keeps the middles of sides away from where rounding tips over.
        const middle = String(along(piece + 0.5).map((place) => Math.round(8 * place + 0.137)));
        if (!unshared.delete(middle)) unshared.set(middle, [along(piece), along(piece + 1)]);
      }
    });
  }
  const border = new Path2D();
  for (const [from, to] of unshared.values()) {
    border.moveTo(...from);
    border.lineTo(...to);
  }
  return { area, border };
}

/** Tracing every opening is too slow for each frame. @type {WeakMap<Bbbv, {geometry: Geometry, borders: Path2D, dots: Path2D}>} */
const tracedBbbv = new WeakMap();

/** @param {Geometry} geometry @param {Bbbv} bbbv */
function traceBbbv(geometry, bbbv) {
  const known = tracedBbbv.get(bbbv);
  if (known?.geometry === geometry) return known;
  const traced = { geometry, borders: new Path2D(), dots: new Path2D() };
  for (const { zeros, border } of bbbv.openings)
    traced.borders.addPath(shapeOf(geometry, [...zeros, ...border]).border);
  for (const cell of bbbv.lone) {
    // Beside the number, which must stay legible.
    const { inradius } = geometry.tiles[geometry.tile[cell]];
    const [x, y] = [geometry.x[cell] + 0.62 * inradius, geometry.y[cell] - 0.56 * inradius];
    traced.dots.moveTo(x + 0.22 * inradius, y);
    traced.dots.arc(x, y, 0.22 * inradius, 0, 2 * Math.PI);
  }
  tracedBbbv.set(bbbv, traced);
  return traced;
}

/** Draws annotations, odds and the 3BV over the cells. */
export class Annotator {
  #annotations;
  #odds;
  #bbbv;
  /** @type {Set<number> | undefined} */
  #lit;
  /** @type {Map<number, keyof typeof MARKS>} */
  #marks = new Map();

  /** @param {Annotations} annotations @param {Odds | null} odds @param {Bbbv | null} bbbv */
  constructor(annotations, odds, bbbv) {
    this.#bbbv = bbbv;
    this.#annotations = annotations;
    this.#odds = odds;
    const { safe, mines, start, wrongFlags } = annotations;
    for (const cell of safe ?? []) this.#marks.set(cell, "safe");
    for (const cell of mines ?? []) this.#marks.set(cell, "mine");
    for (const cell of start ?? []) this.#marks.set(cell, "start");
    for (const cell of wrongFlags ?? []) this.#marks.set(cell, "wrongFlag");
  }

  /**
   * What stands on one cell.
   * @param {CanvasRenderingContext2D} pen @param {Pick<Camera, "geometry" | "scale" | "density">} camera
   * @param {Scene} scene @param {Pick<Sprites, "stamp" | "ground">} sprites
   * @param {number} cell @param {number} x @param {number} y
   */
  cell(pen, { geometry, scale, density }, scene, sprites, cell, x, y) {
    const tile = geometry.tile[cell];
    const code = scene.cells[cell];
    const risk = code >= COVERED ? this.#odds?.risks.get(cell) : undefined;
    const flagged = code === FLAG;
    let mark = this.#marks.get(cell) ?? (risk === 0 ? "safe" : risk === 1 ? "mine" : null);
    if (flagged && mark === "safe") mark = "wrongFlag";
    if (mark) {
      const draw = MARKS[mark];
      // A flag on a certain mine says it already.
      if (!flagged || mark !== "mine")
        sprites.stamp(pen, tile, mark, (stamp) => draw(stamp, scene.theme), x, y);
    } else if (risk !== undefined) {
      const legible = geometry.tiles[tile].inradius * scale >= SMALLEST_FIGURE_RADIUS * density;
      const text = roundedRisk(risk, !!this.#odds?.exact);
      const steps = Math.min(Math.max(Math.round(risk * DIAL_STEPS), 1), DIAL_STEPS - 1);
      /** @param {CanvasRenderingContext2D} chip */
      const draw = (chip) => {
        // The flag must still show.
        if (flagged) chip.transform(0.72, 0, 0, 0.72, 0.3, 0.46);
        if (legible) drawRisk(chip, text, risk);
        else drawDial(chip, steps / DIAL_STEPS);
      };
      sprites.stamp(pen, tile, `${legible ? text : `dial ${steps}`} ${flagged}`, draw, x, y);
    }
    if (this.#fades(geometry, cell))
      sprites.ground(pen, tile, `${scene.theme.ground[scene.mood].plate}78`, x, y);
  }

  /** @param {Geometry} geometry @param {number} cell */
  #fades(geometry, cell) {
    const { spotlight, clues = [] } = this.#annotations;
    if (!spotlight) return false;
    this.#lit ??= new Set([
      ...mentioned(this.#annotations),
      ...clues.flatMap((clue) => geometry.neighbors(clue)),
    ]);
    return !this.#lit.has(cell);
  }

  /** From afar, a cell has room only for a shade. @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Box} box */
  shades(pen, camera, { left, top, right, bottom }) {
    const { geometry, scale, density } = camera;
    const side = Math.max(0.8 * scale, density);
    for (const [cell, risk] of this.#odds?.risks ?? []) {
      const [x, y] = [geometry.x[cell], geometry.y[cell]];
      if (x < left || x > right || y < top || y > bottom) continue;
      pen.fillStyle = risk === 0 ? INKS.safe : risk === 1 ? INKS.text : heat(risk);
      pen.fillRect(camera.left + x * scale - side / 2, camera.top + y * scale - side / 2, side, side);
    }
  }

  /** What spans cells or stands out from them. @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Scene} scene */
  outlines(pen, camera, scene) {
    const { geometry, scale, density } = camera;
    const { region = [], clues = [], groups = [], best = [], start = [], pointed = [] } = this.#annotations;
    const width = Math.max((2 * density) / scale, 0.07);
    /** @param {readonly number[]} cells @param {string} color @param {number} weight @param {number[]} [dashes] */
    const surround = (cells, color, weight, dashes = []) => {
      const { area, border } = shapeOf(geometry, cells);
      pen.fillStyle = `${color}1c`;
      pen.fill(area);
      pen.setLineDash([]);
      pen.strokeStyle = "#ffffff";
      pen.lineWidth = (weight + 0.9) * width;
      pen.stroke(border);
      pen.setLineDash(dashes.map((length) => length * width));
      pen.strokeStyle = color;
      pen.lineWidth = weight * width;
      pen.stroke(border);
    };
    pen.save();
    pen.transform(scale, 0, 0, scale, camera.left, camera.top);
    pen.lineCap = "round";
    if (this.#bbbv) {
      const { borders, dots } = traceBbbv(geometry, this.#bbbv);
      pen.strokeStyle = "#ffffff";
      pen.lineWidth = 1.9 * width;
      pen.stroke(borders);
      pen.lineWidth = 0.8 * width;
      pen.stroke(dots);
      pen.strokeStyle = pen.fillStyle = BBBV_INK;
      pen.lineWidth = width;
      pen.stroke(borders);
      pen.fill(dots);
    }
    surround(region, INKS.clue, 1.2);
    for (const cell of clues) surround([cell], INKS.clue, 1.1);
    groups.forEach(({ cells }, i) => {
      surround(cells, groupInk(i), 1, GROUP_DASHES[i % GROUP_DASHES.length]);
    });
    for (const cell of [...best, ...start]) surround([cell], INKS.safe, 1.4);
    for (const cell of this.#annotations.played ?? []) surround([cell], INKS.text, 1.4);
    for (const cell of this.#annotations.blamed ?? []) surround([cell], INKS.mine, 1.6);
    surround(pointed, INKS.text, 1.3);
    pen.restore();
    if (!camera.distant) this.#tags(pen, camera, scene);
  }

  /** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Scene} scene */
  #tags(pen, camera, scene) {
    const { geometry, scale, density } = camera;
    const { groups = [], names } = this.#annotations;
    /** Sizes and places are in radii of the cell. @param {number} cell @param {string} text @param {string} color @param {number} size @param {Point} at */
    const tag = (cell, text, color, size, [dx, dy]) => {
      const inradius = geometry.tiles[geometry.tile[cell]].inradius * scale;
      const radius = Math.max(
        size * Math.min(inradius, TAGS_GROW_UP_TO * density),
        SMALLEST_TAG_RADIUS * density,
      );
      const [x, y] = camera.toCanvas([geometry.x[cell], geometry.y[cell]]);
      pen.save();
      pen.transform(radius, 0, 0, radius, x + dx * inradius, y + dy * inradius);
      drawTag(pen, text, color);
      pen.restore();
    };
    groups.forEach(({ cells, label }, i) => {
      if (label && cells.length) tag(cells[cells.length - 1], label, groupInk(i), 0.36, [0.25, 0.9]);
    });
    for (const [cell, name] of names ?? []) {
      const bare = scene.cells[cell] === COVERED && !this.#marks.has(cell) && !this.#odds?.risks.has(cell);
      // Within the cell, since its very corner belongs to others too.
      tag(cell, name, INKS.text, bare ? 0.54 : 0.38, bare ? [0, 0] : [-0.64, -0.62]);
    }
  }
}
