/** @import { Camera } from "../../board/camera.js" */
/** @import { Point } from "../../board/polygon.js" */
/** @import { BoardView } from "../../board/view.js" */
import { isStill } from "../../board/ripple.js";
import { Motion } from "../motion.js";

const GLIDE_MS = 90;

/** Something that glides from cell to cell. A look's `over` draws it, within its cell and those around. */
export class Figure {
  /** @type {number | null} */
  cell = null;

  #view;
  #from = 0;
  /** How much of the glide is done, from 0 to 1. */
  #done = 1;
  #motion = new Motion();
  #isFollowed = false;
  #leastCell = 0;

  /** @param {BoardView} view */
  constructor(view) {
    this.#view = view;
  }

  /**
   * Keep it in the middle of the view whenever the board does not fit.
   * @param {number} leastCell in CSS pixels: the view comes closer rather than show smaller cells
   */
  follow(leastCell) {
    this.#isFollowed = true;
    this.#leastCell = leastCell;
    /** @type {Camera | null} */
    let known = null;
    this.#view.painted.listen((camera) => {
      if (camera !== known && this.#isFollowed) this.#comeClose();
      known = camera;
    });
  }

  #comeClose() {
    const { camera } = this.#view;
    if (!camera) return;
    const scale = Math.max(camera.scale, this.#leastCell * camera.density);
    this.#view.moveCamera(() => camera.look(this.point(camera), scale));
  }

  /** Show the whole board, or go back to following. @param {boolean} isWhole */
  standBack(isWhole) {
    if (this.#isFollowed !== isWhole) return;
    this.#isFollowed = !isWhole;
    if (isWhole) this.#view.moveCamera((camera) => camera.zoom(0));
    else this.#comeClose();
  }

  /** @param {number | null} cell null takes it off the board @param {number} [ms] 0 puts it there at once */
  moveTo(cell, ms = GLIDE_MS) {
    if (cell === this.cell) return;
    const stale = this.cell === null ? [] : [this.#from, this.cell];
    const glides = ms > 0 && cell !== null && this.cell !== null && !isStill();
    this.#from = (glides ? this.cell : cell) ?? 0;
    this.cell = cell;
    const began = performance.now();
    this.#motion.run(() => {
      this.#done = glides ? Math.min(1, (performance.now() - began) / ms) : 1;
      const { camera } = this.#view;
      const cells = cell === null ? stale : [...stale, cell];
      this.#view.update(
        cells.filter((each) => each < (camera?.geometry.size ?? 0)),
        [],
      );
      if (this.#isFollowed && camera) this.#view.moveCamera(() => camera.look(this.point(camera)));
      return this.#done < 1;
    });
  }

  /** Where it is on the board. @param {Camera} camera @returns {Point} */
  point({ geometry: { x, y } }) {
    const [from, to, left] = [this.#from, this.cell ?? 0, (1 - this.#done) ** 2];
    return [x[to] + (x[from] - x[to]) * left, y[to] + (y[from] - y[to]) * left];
  }

  /**
   * Draw it about the origin, where a cell reaches from -1 to 1.
   * @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {() => void} draw
   */
  draw(pen, camera, draw) {
    if (this.cell !== null) drawAt(pen, camera, this.point(camera), draw);
  }
}

/**
 * Draw about a cell, or a point of the board, where a cell reaches from -1 to 1.
 * @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {number | Point} where @param {() => void} draw
 */
export function drawAt(pen, camera, where, draw) {
  const { x, y } = camera.geometry;
  pen.save();
  pen.translate(...camera.toCanvas(typeof where === "number" ? [x[where], y[where]] : where));
  pen.scale(camera.scale / 2, camera.scale / 2);
  draw();
  pen.restore();
}

/**
 * A line through some cells.
 * @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {number[]} cells @param {string} color
 */
export function drawTrail(pen, camera, cells, color, dotted = false) {
  const { geometry, scale } = camera;
  pen.save();
  pen.beginPath();
  for (const cell of cells) pen.lineTo(...camera.toCanvas([geometry.x[cell], geometry.y[cell]]));
  pen.strokeStyle = color;
  pen.lineWidth = scale * (dotted ? 0.14 : 0.1);
  pen.lineCap = pen.lineJoin = "round";
  if (dotted) pen.setLineDash([0, scale / 4]);
  pen.stroke();
  pen.restore();
}
