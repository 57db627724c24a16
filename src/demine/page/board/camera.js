/** @import { Box, Geometry } from "./geometry.js" */
/** @import { Point } from "./polygon.js" */
import { grown } from "./geometry.js";

// Cell sizes, in CSS pixels.
const LARGEST_FIT = 84;
const SMALLEST_FIT = 12;
const COMFORTABLE = 30;
const LARGEST = 120;
const SMALLEST_READABLE = 8;
const LEAST_LETTERED_RADIUS = 13;
const LETTERED_RADIUS = 19;

/** The border of the plate that the cells lie on, in units. */
export const RIM = 0.2;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * Which part of a board a canvas shows, in device pixels.
 * Scale and origin are whole numbers, so that edges are sharp and panning can reuse what is drawn.
 */
export class Camera {
  // Unrounded, so that many small gestures add up.
  #zoom = 1;
  #left = 0;
  #top = 0;
  #fixedScale;

  /**
   * @param {Geometry} geometry @param {number} width @param {number} height
   * @param {number} density device pixels to a CSS pixel
   * @param {number} cellSize the player's fixed one, in CSS pixels, or 0
   */
  constructor(geometry, width, height, density, cellSize = 0) {
    /** @readonly */ this.geometry = geometry;
    /** @readonly */ this.width = width;
    /** @readonly */ this.height = height;
    /** @readonly */ this.density = density;
    this.#fixedScale = cellSize && Math.round(clamp(cellSize, SMALLEST_FIT, LARGEST) * density);
    const fit = Math.min(fitting(geometry, width, height), this.#fixedScale || LARGEST_FIT * density);
    /** The scale that shows the whole board. @readonly */
    this.fitScale = fit >= SMALLEST_READABLE * density ? Math.floor(fit) : fit;
    /** Whether the whole board is too small to play on. @readonly */
    this.large = fit < Math.min(SMALLEST_FIT * density, this.#fixedScale || Infinity);
    /** @type {Point} */
    const centre = [geometry.width / 2, geometry.height / 2];
    // The middle of a large board can be a hole that fills the window.
    const cell = this.large && geometry.hasGaps ? geometry.nearest(centre) : null;
    const start = this.#fixedScale || (this.large ? COMFORTABLE * density : this.fitScale);
    this.look(cell === null ? centre : [geometry.x[cell], geometry.y[cell]], start);
  }

  /**
   * A camera on the board, turned if it is cramped and that gives much larger cells.
   * @param {Geometry} geometry @param {number} width @param {number} height @param {number} density
   */
  static facing(geometry, width, height, density, cellSize = 0) {
    const { fringe, headroom } = geometry;
    const asIs = fitting(geometry, width, height);
    const turned = fitting(
      { width: geometry.height, height: geometry.width, fringe, headroom },
      width,
      height,
    );
    const turn = height > width && asIs < COMFORTABLE * density && turned > 1.15 * asIs;
    return new Camera(turn ? geometry.turned : geometry, width, height, density, cellSize);
  }

  get scale() {
    return this.distant ? this.#zoom : Math.round(this.#zoom);
  }

  get left() {
    return Math.round(this.#left);
  }

  get top() {
    return Math.round(this.#top);
  }

  /** Whether cells are too small to read or to aim at. */
  get distant() {
    return this.#zoom < SMALLEST_READABLE * this.density;
  }

  get zoomedIn() {
    return this.scale > this.fitScale;
  }

  /** @returns {Box} */
  get frame() {
    return { left: 0, top: 0, right: this.width, bottom: this.height };
  }

  /** @returns {Point} */
  get middle() {
    return [this.width / 2, this.height / 2];
  }

  /** @param {Point} point @returns {Point} */
  toBoard([x, y]) {
    return [(x - this.left) / this.scale, (y - this.top) / this.scale];
  }

  /** @param {Point} point @returns {Point} */
  toCanvas([x, y]) {
    return [this.left + x * this.scale, this.top + y * this.scale];
  }

  /** @param {Box} box @returns {Box} */
  boxToBoard(box) {
    const [left, top] = this.toBoard([box.left, box.top]);
    const [right, bottom] = this.toBoard([box.right, box.bottom]);
    return { left, top, right, bottom };
  }

  /** The whole pixels of the canvas that a box on the board touches. @param {Box} box @returns {Box} */
  boxToCanvas(box) {
    const [left, top] = this.toCanvas([box.left, box.top]);
    const [right, bottom] = this.toCanvas([box.right, box.bottom]);
    return {
      left: Math.max(0, Math.floor(left)),
      top: Math.max(0, Math.floor(top)),
      right: Math.min(this.width, Math.ceil(right)),
      bottom: Math.min(this.height, Math.ceil(bottom)),
    };
  }

  /**
   * Put a point of the board at a point of the canvas, as nearly as the board's edges allow.
   * @param {Point} point @param {number} [zoom] @param {Point} [at]
   */
  look([x, y], zoom = this.#zoom, at = this.middle) {
    this.#zoom = clamp(zoom, this.fitScale, LARGEST * this.density);
    this.#left = at[0] - x * this.scale;
    this.#top = at[1] - y * this.scale;
    this.pan(0, 0);
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.#left = this.#confine(this.#left + dx, this.geometry.width, this.width);
    const { height, headroom } = this.geometry;
    const above = headroom * this.scale;
    this.#top = this.#confine(this.#top + dy - above, height + headroom, this.height) + above;
  }

  /** @param {number} factor @param {Point} [at] the point that stays still */
  zoom(factor, at = this.middle) {
    const { scale } = this;
    const [wanted, fixed] = [this.#zoom * factor, this.#fixedScale];
    // A step stops at the fixed size, which is the way back to it. The factor 0 is no step.
    const passes = factor && (this.#zoom - fixed) * (wanted - fixed) < 0;
    this.look([(at[0] - this.#left) / scale, (at[1] - this.#top) / scale], passes ? fixed : wanted, at);
  }

  /** Come close enough to play. @param {Point} point */
  approach(point) {
    this.look(point, this.#fixedScale || COMFORTABLE * this.density);
  }

  /** Pan just far enough to show a cell and what surrounds it. @param {number} cell */
  follow(cell) {
    const [x, y] = this.toCanvas([this.geometry.x[cell], this.geometry.y[cell]]);
    const margin = Math.min(2.5 * this.scale, this.width / 2, this.height / 2);
    this.pan(clamp(x, margin, this.width - margin) - x, clamp(y, margin, this.height - margin) - y);
  }

  /**
   * Pan, and zoom if need be, until some cells and their surroundings are in sight.
   * @param {Iterable<number>} cells @param {boolean} [closely] whether they must be large enough to bear letters
   */
  show(cells, closely = false) {
    const { left, top, right, bottom } = grown(this.geometry.boxOf(cells), 1);
    if (left > right) return;
    const seen = this.boxToBoard(this.frame);
    const inSight = left >= seen.left && right <= seen.right && top >= seen.top && bottom <= seen.bottom;
    const inradius = Math.min(...this.geometry.tiles.map((tile) => tile.inradius));
    const cramped = closely && this.#zoom * inradius < LEAST_LETTERED_RADIUS * this.density;
    if (!cramped && !this.distant && (inSight || !this.zoomedIn)) return;
    const fit = Math.floor(Math.min(this.width / (right - left), this.height / (bottom - top)));
    const usual = this.distant ? COMFORTABLE * this.density : this.#zoom;
    const wanted = cramped ? (LETTERED_RADIUS * this.density) / inradius : usual;
    this.look([(left + right) / 2, (top + bottom) / 2], Math.min(wanted, fit));
  }

  /** @param {number} origin @param {number} units @param {number} room */
  #confine(origin, units, room) {
    const length = units * this.scale;
    const border = (this.geometry.fringe + RIM) * this.scale;
    if (length + 2 * border <= room + 1) return (room - length) / 2;
    // The slack lets a corner be pulled out from under the map.
    const slack = border + room / 4;
    return clamp(origin, room - length - slack, slack);
  }
}

/** @param {Pick<Geometry, "width" | "height" | "fringe" | "headroom">} board @param {number} width @param {number} height */
function fitting(board, width, height) {
  const border = 2 * (board.fringe + RIM);
  return Math.min(width / (board.width + border), height / (board.height + board.headroom + border));
}
