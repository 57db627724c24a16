/** @import { Theme } from "../art/themes.js" */
/** @import { Geometry } from "./geometry.js" */
import { drawSymbol } from "../art/symbols.js";
import { drawCover, drawLand, drawPlate } from "../art/tiles.js";
import { RIM } from "./camera.js";
import { scaled } from "./polygon.js";

/** Grounds are drawn at this many offsets within a pixel, so that the gaps between slanted cells are even. */
const PHASES = 4;

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("This browser cannot draw on a canvas.");
  return pen;
}

/** @param {number} width @param {number} height */
export const blankCanvas = (width, height) =>
  Object.assign(document.createElement("canvas"), { width, height });

/** Each look of a cell, drawn once for one theme and scale and then stamped. */
export class Sprites {
  /** @type {Map<string | number, Map<number, HTMLCanvasElement>>} */
  #grounds = new Map();
  /** @type {Map<number, HTMLCanvasElement>} */
  #symbols = new Map();
  /** @type {Map<string, HTMLCanvasElement>} */
  #stamps = new Map();
  #half;

  /** @param {Geometry} geometry @param {Theme} theme @param {number} scale */
  constructor(geometry, theme, scale) {
    /** @readonly */ this.geometry = geometry;
    /** @readonly */ this.theme = theme;
    /** @readonly */ this.scale = scale;
    this.#half = Math.ceil(geometry.reach * scale) + 1;
  }

  /**
   * @param {CanvasRenderingContext2D} target @param {number} tile
   * @param {string | number} look the colour of open land, or the variety of a cover
   * @param {number} x @param {number} y
   */
  ground(target, tile, look, x, y) {
    const fineX = Math.round(x * PHASES);
    const fineY = Math.round(y * PHASES);
    const phaseX = fineX & (PHASES - 1);
    const phaseY = fineY & (PHASES - 1);
    const key = (tile * PHASES + phaseX) * PHASES + phaseY;
    let sprites = this.#grounds.get(look);
    if (!sprites) {
      sprites = new Map();
      this.#grounds.set(look, sprites);
    }
    let sprite = sprites.get(key);
    if (!sprite) {
      const { theme, scale } = this;
      const pen = this.#blank(phaseX / PHASES, phaseY / PHASES);
      const polygon = scaled(this.geometry.tiles[tile].polygon, scale);
      if (typeof look === "string") drawLand({ pen, polygon, scale, theme }, look);
      else drawCover({ pen, polygon, scale, theme }, look);
      sprite = pen.canvas;
      sprites.set(key, sprite);
    }
    target.drawImage(sprite, (fineX - phaseX) / PHASES - this.#half, (fineY - phaseY) / PHASES - this.#half);
  }

  /**
   * @param {CanvasRenderingContext2D} target @param {number} tile @param {string} color
   * @param {number} x @param {number} y
   */
  plate(target, tile, color, x, y) {
    const { theme, scale } = this;
    const rim = Math.floor(RIM * scale);
    const half = this.#half + 2 * rim;
    const key = `${tile} ${color}`;
    let sprite = this.#stamps.get(key);
    if (!sprite) {
      const pen = this.#blank(0, 0, half);
      drawPlate({ pen, polygon: scaled(this.geometry.tiles[tile].polygon, scale), scale, theme }, color, rim);
      sprite = pen.canvas;
      this.#stamps.set(key, sprite);
    }
    target.drawImage(sprite, Math.round(x) - half, Math.round(y) - half);
  }

  /**
   * @param {CanvasRenderingContext2D} target @param {number} tile @param {number} code
   * @param {number} variety below 256 @param {number} x @param {number} y
   */
  symbol(target, tile, code, variety, x, y) {
    const key = (tile * 256 + code) * 256 + variety;
    let sprite = this.#symbols.get(key);
    if (!sprite) {
      const pen = this.#inscribed(tile);
      drawSymbol(pen, code, this.theme, variety);
      sprite = pen.canvas;
      this.#symbols.set(key, sprite);
    }
    target.drawImage(sprite, Math.round(x) - this.#half, Math.round(y) - this.#half);
  }

  /**
   * Any other drawing within a cell.
   * @param {CanvasRenderingContext2D} target @param {number} tile @param {string} name one for each drawing
   * @param {(pen: CanvasRenderingContext2D) => void} draw @param {number} x @param {number} y
   */
  stamp(target, tile, name, draw, x, y) {
    const key = `${tile} ${name}`;
    let sprite = this.#stamps.get(key);
    if (!sprite) {
      const pen = this.#inscribed(tile);
      draw(pen);
      sprite = pen.canvas;
      this.#stamps.set(key, sprite);
    }
    target.drawImage(sprite, Math.round(x) - this.#half, Math.round(y) - this.#half);
  }

  /** A pen whose circle of radius 1 just fits in a tile. @param {number} tile */
  #inscribed(tile) {
    const pen = this.#blank(0, 0);
    const radius = this.geometry.tiles[tile].inradius * this.scale;
    pen.scale(radius, radius);
    return pen;
  }

  /** @param {number} dx @param {number} dy */
  #blank(dx, dy, half = this.#half) {
    const pen = penOf(blankCanvas(2 * half + 1, 2 * half + 1));
    pen.translate(half + dx, half + dy);
    return pen;
  }
}
