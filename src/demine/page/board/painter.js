/** @import { Annotator } from "./annotator.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Box } from "./geometry.js" */
/** @import { Overview } from "./overview.js" */
/** @import { Highlights, Scene } from "./scene.js" */

import { COVERED, FATAL_MINE, FLAG, SHOWN_MINE, WRONG_FLAG } from "../generated/constants.js";
import { isNumber, isUnflagged } from "../net/protocol.js";
import { RIM } from "./camera.js";
import { grown, shifted } from "./geometry.js";
import { drawPanels } from "./panels.js";
import { inset, outline, scaled } from "./polygon.js";
import { codeShown } from "./scene.js";
import { Sprites } from "./sprites.js";
import { traitsOf } from "./traits.js";

const VARIETIES = 12;

/** A cell's look among equals. It follows from its place alone, so it gives nothing away. @param {number} cell */
export function varietyOf(cell) {
  const mixed = Math.imul(cell + 1, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 16) % VARIETIES;
}

/**
 * @typedef {object} Frame
 * @property {Camera} camera
 * @property {Scene} scene
 * @property {Highlights} highlights
 * @property {Map<number, number>} [shrinking] how much is left, from 1 to 0, of covers that are coming off
 * @property {Annotator} [annotator]
 * @property {Overview} [overview] to show in place of the cells
 */

/** Draws any part of a board from scratch. */
export class Painter {
  #pen;
  /** @type {Sprites | undefined} */
  #sprites;

  /** @param {CanvasRenderingContext2D} pen */
  constructor(pen) {
    this.#pen = pen;
  }

  /** @param {Frame} frame @param {Box} area whole pixels of the canvas */
  paint(frame, area) {
    const pen = this.#pen;
    const { camera, scene } = frame;
    const { geometry, scale } = camera;
    if (area.left >= area.right || area.top >= area.bottom) return;
    pen.save();
    this.#clip(area);
    pen.clearRect(0, 0, camera.width, camera.height);
    const { plate } = scene.theme.ground[scene.mood];
    const visible = camera.boxToBoard(area);
    this.#plate(frame, visible, plate);
    if (geometry.wraps) {
      const [left, top, width, height] = extent(camera, geometry.fringe);
      this.#clip({ left, top, right: left + width, bottom: top + height });
    }
    for (const [dx, dy] of geometry.copies) {
      pen.setTransform(1, 0, 0, 1, Math.round(dx * scale), Math.round(dy * scale));
      if (frame.overview) frame.overview.draw(pen, ...extent(camera, 0));
      else this.#cells(frame, shifted(visible, -dx, -dy));
      if (frame.overview) frame.annotator?.shades(pen, camera, shifted(visible, -dx, -dy));
      scene.look?.over?.(pen, frame);
      if (geometry.solid) drawPanels(pen, camera, scene.theme);
      if (!scene.hidden) this.#highlights(frame);
    }
    // After every copy, since outlines reach over the seam.
    for (const [dx, dy] of frame.annotator ? geometry.copies : []) {
      pen.setTransform(1, 0, 0, 1, Math.round(dx * scale), Math.round(dy * scale));
      frame.annotator?.outlines(pen, camera, scene);
    }
    pen.resetTransform();
    if (geometry.wraps) this.#veil(frame, plate);
    pen.restore();
  }

  /** @param {Box} box */
  #clip({ left, top, right, bottom }) {
    this.#pen.beginPath();
    this.#pen.rect(left, top, right - left, bottom - top);
    this.#pen.clip();
  }

  /** @param {Frame} frame */
  #spritesFor({ camera: { geometry, scale }, scene: { theme } }) {
    const old = this.#sprites;
    const fits = old?.geometry === geometry && old.theme === theme && old.scale === scale;
    this.#sprites = fits ? old : new Sprites(geometry, theme, scale);
    return this.#sprites;
  }

  /** What the cells lie on. It follows the board's outline and holes. @param {Frame} frame @param {Box} box @param {string} color */
  #plate(frame, box, color) {
    const pen = this.#pen;
    const { camera, scene } = frame;
    const { geometry, scale, left, top } = camera;
    if (geometry.wraps || traitsOf(geometry).rectangular) {
      const rounding = scene.theme.relief === "turf" ? (RIM + 0.13) * scale : 0;
      pen.fillStyle = color;
      pen.beginPath();
      pen.roundRect(...extent(camera, geometry.fringe + RIM), rounding);
      pen.fill();
    } else if (!frame.overview) {
      const sprites = this.#spritesFor(frame);
      geometry.within(grown(box, 2 * RIM), (cell) => {
        const [x, y] = [left + geometry.x[cell] * scale, top + geometry.y[cell] * scale];
        sprites.plate(pen, geometry.tile[cell], color, x, y);
      });
    }
  }

  /** @param {Frame} frame @param {Box} box */
  #cells(frame, box) {
    const { geometry, scale, left, top } = frame.camera;
    const sprites = this.#spritesFor(frame);
    const own = frame.scene.look?.cell;
    const down = new Set(frame.highlights.pressed);
    geometry.within(box, (cell) => {
      const x = left + geometry.x[cell] * scale;
      const y = top + geometry.y[cell] * scale;
      if (own)
        own(this.#pen, frame, cell, x, y, () => this.#cell(frame, sprites, cell, down.has(cell), x, y));
      else this.#cell(frame, sprites, cell, down.has(cell), x, y);
      frame.annotator?.cell(this.#pen, frame.camera, frame.scene, sprites, cell, x, y);
    });
  }

  /**
   * @param {Frame} frame @param {Sprites} sprites @param {number} cell
   * @param {boolean} down @param {number} x @param {number} y
   */
  #cell({ scene, shrinking }, sprites, cell, down, x, y) {
    const pen = this.#pen;
    const { theme, mood } = scene;
    const tile = sprites.geometry.tile[cell];
    const code = codeShown(scene, cell);
    const variety = varietyOf(cell);
    if (code >= COVERED) {
      // A tuft of grass would clutter a mark.
      const cover = code === COVERED ? variety : VARIETIES - 1;
      const blooms = code === FLAG && mood === "won" && theme.hazard === "flower";
      sprites.ground(pen, tile, down && code !== FLAG ? `${theme.ground[mood].land}90` : cover, x, y);
      if (code !== COVERED) sprites.symbol(pen, tile, blooms ? SHOWN_MINE : code, blooms ? variety : 0, x, y);
      return;
    }
    const aid = code && isNumber(code) ? aidFor(scene, sprites.geometry, cell) : null;
    const land = aid === "tint" ? theme.warning : theme.ground[mood].land;
    const pickedOut = code === FATAL_MINE ? theme.fatal : code === WRONG_FLAG ? theme.mistake : null;
    sprites.ground(pen, tile, pickedOut ?? land, x, y);
    const left = shrinking?.get(cell);
    if (left) {
      pen.save();
      pen.globalAlpha = 0.6 * left;
      pen.transform(left, 0, 0, left, x, y);
      sprites.ground(pen, tile, variety, 0, 0);
      pen.restore();
    }
    if (aid === "dim") pen.globalAlpha = 0.3;
    if (code) sprites.symbol(pen, tile, code, code === SHOWN_MINE ? variety : 0, x, y);
    if (aid === "dim") pen.globalAlpha = 1;
  }

  /** @param {Frame} frame */
  #highlights({ camera, scene, highlights }) {
    const pen = this.#pen;
    const { geometry, scale, density } = camera;
    /** @param {number[]} cells @param {number} width @param {(path: Path2D) => void} draw */
    const trace = (cells, width, draw) => {
      for (const cell of cells) {
        const polygon = scaled(geometry.tiles[geometry.tile[cell]].polygon, scale);
        pen.save();
        pen.translate(...camera.toCanvas([geometry.x[cell], geometry.y[cell]]));
        pen.lineWidth = width;
        draw(
          outline(inset(polygon, width / 2 + scale * 0.02), scene.theme.relief === "turf" ? scale / 10 : 0),
        );
        pen.restore();
      }
    };
    pen.fillStyle = "#ffffff38";
    trace(highlights.hovered, 0, (path) => pen.fill(path));
    const { evident } = traitsOf(geometry);
    // Along the sides only, so that digits keep their colours and covers still look like covers.
    pen.strokeStyle = scene.theme.glow;
    if (!evident) trace(highlights.neighbors, scale * 0.14, (path) => pen.stroke(path));
    pen.fillStyle = "#ffffff20";
    pen.strokeStyle = `${scene.theme.pointer}${evident ? "90" : "d0"}`;
    trace(highlights.neighbors, Math.max(density, scale * 0.04), (path) => {
      pen.fill(path);
      pen.stroke(path);
    });
    pen.strokeStyle = scene.theme.pointer;
    const bold = Math.max(2 * density, scale * 0.075);
    trace([...highlights.cursor, ...highlights.computer], bold, (path) => pen.stroke(path));
  }

  /** Fade the fringe, and mark the seam where the board starts again. @param {Frame} frame @param {string} plate */
  #veil({ camera, scene }, plate) {
    const pen = this.#pen;
    pen.beginPath();
    pen.rect(...extent(camera, camera.geometry.fringe));
    pen.rect(...extent(camera, 0));
    pen.fillStyle = `${plate}a0`;
    pen.fill("evenodd");
    pen.strokeStyle = `${scene.theme.pointer}b0`;
    pen.lineWidth = Math.max(camera.density, Math.round(camera.scale * 0.04));
    if (!camera.distant) pen.setLineDash([camera.scale / 4, camera.scale / 4]);
    pen.lineDashOffset = camera.scale / 8;
    pen.strokeRect(...extent(camera, 0));
  }
}

/**
 * The board and a margin in units, as x, y, width and height on the canvas.
 * @param {Camera} camera @param {number} margin
 * @returns {[number, number, number, number]}
 */
function extent({ geometry, scale, left, top }, margin) {
  const border = Math.floor(margin * scale);
  const [width, height] = [geometry.width, geometry.height].map(
    (side) => Math.round(side * scale) + 2 * border,
  );
  return [left - border, top - border, width, height];
}

/**
 * Which optional aid applies to a number. Both only count what is in plain sight.
 * @param {Scene} scene @param {Camera["geometry"]} geometry @param {number} cell
 */
export function aidFor({ cells, mood, tintOverflagged, dimFinished }, geometry, cell) {
  if (mood !== "playing" || !(tintOverflagged || dimFinished)) return null;
  const around = geometry.neighbors(cell).map((neighbor) => cells[neighbor]);
  const flags = around.filter((code) => code === FLAG).length;
  if (flags > cells[cell]) return tintOverflagged ? "tint" : null;
  return dimFinished && flags === cells[cell] && !around.some(isUnflagged) ? "dim" : null;
}
