/** @import { Point, Polygon } from "./polygon.js" */
import { sides } from "./polygon.js";

/** The side of the squares that cells are filed under, to find them by place. */
const BUCKET = 4;
/** Centres come as 32-bit floats, so far from the origin neighbours miss each other by this much. */
const SEAM = 1e-3;
const CAPTION_HEIGHT = 0.6;

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

/** A column, a row and a layer, or a point in space. @typedef {[number, number, number]} Spot */

/**
 * The cells in space: unit cubes or, with the directions that they face, unit squares.
 * @typedef {{size: Spot, centres: Spot[], facings: Spot[] | null}} Solid
 */

/**
 * @typedef {object} Plan
 * @property {number} columns
 * @property {number} rows
 * @property {number} layers
 * @property {number[] | null} spots where there are gaps, each cell's `x + columns * (y + rows * z)`
 * @property {Solid | null} solid
 * @property {boolean} [isTurned]
 * @property {Point} bounds
 * @property {Polygon[]} tiles
 * @property {number[][]} patterns
 * @property {boolean} wraps
 * @property {Float32Array} x
 * @property {Float32Array} y
 * @property {Uint16Array} tile
 * @property {Uint16Array} pattern
 */

/** @param {Polygon} polygon */
function measure(polygon) {
  const edges = sides(polygon);
  const [xs, ys] = [polygon.map(([x]) => x), polygon.map(([, y]) => y)];
  const box = {
    left: Math.min(...xs),
    top: Math.min(...ys),
    right: Math.max(...xs),
    bottom: Math.max(...ys),
  };
  return { polygon, edges, box, inradius: Math.min(...edges.map((edge) => edge.distance)) };
}

/** Where the cells of any tiling lie and which touch. Lengths are in units: a square has side 1. */
export class Geometry {
  #plan;
  #across;
  #down;
  /** Where each bucket's cells start in `#filed`. */
  #starts;
  #filed;
  /** @type {Geometry | undefined} */
  #turned;

  /** @param {ArrayBuffer} buffer as the server sends it */
  static parse(buffer) {
    const start = 4 + new DataView(buffer).getUint32(0, true);
    const header = JSON.parse(new TextDecoder().decode(buffer.slice(4, start)));
    const n = header.cells;
    return new Geometry({
      ...header,
      x: new Float32Array(buffer, start, n),
      y: new Float32Array(buffer, start + 4 * n, n),
      tile: new Uint16Array(buffer, start + 8 * n, n),
      pattern: new Uint16Array(buffer, start + 10 * n, n),
    });
  }

  /** @param {Plan} plan */
  constructor(plan) {
    this.#plan = plan;
    /** @readonly */ this.x = plan.x;
    /** @readonly */ this.y = plan.y;
    /** @readonly */ this.tile = plan.tile;
    /** @readonly */ this.tiles = plan.tiles.map(measure);
    /** @readonly */ this.size = plan.x.length;
    /** @readonly */ this.width = plan.bounds[0];
    /** @readonly */ this.height = plan.bounds[1];
    /** @readonly */ this.wraps = plan.wraps;
    /** @readonly */ this.columns = plan.columns;
    /** @readonly */ this.rows = plan.rows;
    /** @readonly */ this.layers = plan.layers;
    /** @readonly */ this.solid = plan.solid;
    /** @readonly */ this.hasGaps = plan.spots !== null;
    /** @readonly */ this.isTurned = !!plan.isTurned;
    /** What the names of layers need above the board. @readonly */
    this.headroom = plan.layers > 1 ? CAPTION_HEIGHT : 0;
    /** How far a cell extends from its centre. @readonly */
    this.reach = Math.max(...plan.tiles.flat(2).map(Math.abs));
    /** How much of the opposite edge is repeated around a board that wraps. @readonly */
    this.fringe = plan.wraps ? 1 : 0;
    const laps = plan.wraps ? [0, -1, 1] : [0];
    /** The offsets at which the board is drawn. @readonly */
    this.copies = laps.flatMap((i) => laps.map((j) => [i * this.width, j * this.height]));

    this.#across = Math.floor(this.width / BUCKET) + 1;
    this.#down = Math.floor(this.height / BUCKET) + 1;
    this.#starts = new Int32Array(this.#across * this.#down + 1);
    this.#filed = new Int32Array(this.size);
    this.#file();
  }

  /** The same board with rows and columns exchanged, for a window of the other orientation. */
  get turned() {
    const { x, y, tiles } = this.#plan;
    this.#turned ??= new Geometry({
      ...this.#plan,
      isTurned: !this.isTurned,
      x: y,
      y: x,
      bounds: [this.height, this.width],
      tiles: tiles.map((tile) => tile.map(([dx, dy]) => /** @type {Point} */ ([dy, dx])).reverse()),
    });
    return this.#turned;
  }

  /** @param {number} cell */
  neighbors(cell) {
    return this.#plan.patterns[this.#plan.pattern[cell]].map((step) => cell + step);
  }

  /** The highest number that the board can show. */
  get mostNeighbors() {
    return this.#plan.patterns.reduce((most, steps) => Math.max(most, steps.length), 0);
  }

  /**
   * The cell with the coordinates that texts use, or null in a gap or off the board.
   * @param {number} column @param {number} row
   */
  cell(column, row, layer = 0) {
    const { columns, rows, layers, spots } = this.#plan;
    if (Math.min(column, row, layer) < 0 || column >= columns || row >= rows || layer >= layers) return null;
    const spot = column + columns * (row + rows * layer);
    if (!spots) return spot;
    let [low, high] = [0, spots.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (spots[middle] < spot) low = middle + 1;
      else high = middle;
    }
    return spots[low] === spot ? low : null;
  }

  /** @param {number} cell @returns {Spot} */
  spot(cell) {
    const { columns, rows, spots } = this.#plan;
    const spot = spots ? spots[cell] : cell;
    const row = Math.floor(spot / columns);
    return [spot % columns, row % rows, Math.floor(row / rows)];
  }

  /** As reasons write it, such as `(3,4)`. @param {number} cell */
  coordinates(cell) {
    return `(${this.spot(cell).slice(0, this.layers > 1 ? 3 : 2)})`;
  }

  /** @param {number} cell */
  label(cell) {
    const [column, row, layer] = this.spot(cell);
    return `column ${column}, row ${row}${this.layers > 1 ? `, layer ${layer}` : ""}`;
  }

  /** @param {number} cell @returns {Polygon} */
  corners(cell) {
    return this.tiles[this.tile[cell]].polygon.map(([x, y]) => [x + this.x[cell], y + this.y[cell]]);
  }

  /** How far a point lies outside a cell; negative inside. @param {number} cell @param {Point} point */
  outside(cell, [x, y]) {
    const [dx, dy] = [x - this.x[cell], y - this.y[cell]];
    const { edges } = this.tiles[this.tile[cell]];
    return Math.max(...edges.map(({ nx, ny, distance }) => nx * dx + ny * dy - distance));
  }

  /** Where a level line enters and leaves a cell. If it misses, it leaves first. @param {number} cell @param {number} y */
  chord(cell, y) {
    const dy = y - this.y[cell];
    let left = -Infinity;
    let right = Infinity;
    for (const { nx, ny, distance } of this.tiles[this.tile[cell]].edges) {
      const room = distance - ny * dy;
      if (nx > SEAM) right = Math.min(right, room / nx);
      else if (nx < -SEAM) left = Math.max(left, room / nx);
      else if (room < -SEAM) right = -Infinity;
    }
    return { left: this.x[cell] + left, right: this.x[cell] + right };
  }

  /**
   * Visit every cell that may touch a box.
   * @param {Box} box @param {(cell: number) => void} visit
   */
  within(box, visit) {
    const { left, top, right, bottom } = grown(box, this.reach);
    const first = Math.max(0, Math.floor(left / BUCKET));
    const last = Math.min(this.#across - 1, Math.floor(right / BUCKET));
    const lastRow = Math.min(this.#down - 1, Math.floor(bottom / BUCKET));
    if (first > last) return;
    for (let row = Math.max(0, Math.floor(top / BUCKET)); row <= lastRow; row++) {
      const end = this.#starts[row * this.#across + last + 1];
      for (let i = this.#starts[row * this.#across + first]; i < end; i++) {
        const cell = this.#filed[i];
        const x = this.x[cell];
        const y = this.y[cell];
        if (x >= left && x <= right && y >= top && y <= bottom) visit(cell);
      }
    }
  }

  /**
   * The cell at a point, or null off the board. The fringe stands for the cells that it repeats.
   * @param {Point} point
   */
  cellAt([x, y]) {
    const { fringe, width, height } = this;
    if (x < -fringe || y < -fringe || x >= width + fringe || y >= height + fringe) return null;
    const [px, py] = [(x + width) % width, (y + height) % height];
    /** @type {number | null} */
    let found = null;
    let least = SEAM;
    this.within({ left: px, top: py, right: px, bottom: py }, (cell) => {
      const outside = this.outside(cell, [px, py]);
      if (outside < least) [found, least] = [cell, outside];
    });
    return /** @type {number | null} */ (found);
  }

  /**
   * The cell whose centre is nearest to a point, or null if none is eligible.
   * @param {Point} point @param {(cell: number) => boolean} [eligible]
   */
  nearest([x, y], eligible = () => true) {
    let found = null;
    let least = Infinity;
    for (let cell = 0; cell < this.size; cell++) {
      const distance = (this.x[cell] - x) ** 2 + (this.y[cell] - y) ** 2;
      if (distance < least && eligible(cell)) [found, least] = [cell, distance];
    }
    return found;
  }

  /** The box that holds some cells. @param {Iterable<number>} cells */
  boxOf(cells) {
    const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    for (const cell of cells) {
      box.left = Math.min(box.left, this.x[cell]);
      box.top = Math.min(box.top, this.y[cell]);
      box.right = Math.max(box.right, this.x[cell]);
      box.bottom = Math.max(box.bottom, this.y[cell]);
    }
    return grown(box, this.reach);
  }

  /** A counting sort by bucket. */
  #file() {
    const starts = this.#starts;
    /** @param {number} cell */
    const bucket = (cell) => ((this.y[cell] / BUCKET) | 0) * this.#across + ((this.x[cell] / BUCKET) | 0);
    for (let cell = 0; cell < this.size; cell++) starts[bucket(cell)]++;
    for (let i = 1; i < starts.length; i++) starts[i] += starts[i - 1];
    for (let cell = this.size - 1; cell >= 0; cell--) this.#filed[--starts[bucket(cell)]] = cell;
  }
}

/** @param {Box} box @param {number} margin @returns {Box} */
export function grown({ left, top, right, bottom }, margin) {
  return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
}

/** @param {Box} box @param {number} dx @param {number} dy @returns {Box} */
export function shifted({ left, top, right, bottom }, dx, dy) {
  return { left: left + dx, top: top + dy, right: right + dx, bottom: bottom + dy };
}
