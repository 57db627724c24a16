/** @import { Geometry } from "../board/geometry.js" */
/** @import { Point } from "../board/polygon.js" */
/** @import { BoardView } from "../board/view.js" */
/** @import { AnyHand } from "./hand.js" */
import { grown } from "../board/geometry.js";
import { Signal } from "../signal.js";

/** How far to look for the next cell, in units: far enough to cross a hole in the board. */
const SIGHT = 12;
const ROUNDING = 1e-3;

/**
 * The nearest cell in a direction, keeping close to a line so that a column of hexagons does not drift.
 * @param {Geometry} geometry @param {Point} from @param {Point} direction @param {Point} line a point on it
 */
function nextCell(geometry, [x, y], [dx, dy], line) {
  /** @type {number | null} */
  let best = null;
  let least = Infinity;
  geometry.within(grown({ left: x, top: y, right: x, bottom: y }, SIGHT), (cell) => {
    const [cellX, cellY] = [geometry.x[cell], geometry.y[cell]];
    const ahead = (cellX - x) * dx + (cellY - y) * dy;
    const aside = Math.abs((cellX - x) * dy + (cellY - y) * dx);
    const cost = ahead + Math.abs((cellX - line[0]) * dy + (cellY - line[1]) * dx);
    if (ahead > aside + ROUNDING && cost < least - ROUNDING) [best, least] = [cell, cost];
  });
  return /** @type {number | null} */ (best);
}

/** The keyboard's place on the board. It shows from the first key until the next click or tap. */
export class Cursor {
  /** @type {Signal<number>} */
  moved = new Signal();

  #view;
  #hand;
  /** @type {{geometry: Geometry, cell: number, line: Point} | null} */
  #place = null;

  /** @param {BoardView} view @param {AnyHand} hand */
  constructor(view, hand) {
    this.#view = view;
    this.#hand = hand;
    view.canvas.addEventListener("pointerdown", (event) => {
      const [geometry, cell] = [view.camera?.geometry, view.cellAt(event)];
      if (geometry && cell !== null) this.#put(geometry, cell);
      view.highlight("cursor", []);
    });
  }

  /** Show the cursor, at first in the middle of the view, and give its cell. */
  reveal() {
    const { camera } = this.#view;
    if (!camera) return null;
    const { geometry } = camera;
    const old = this.#place;
    if (old?.geometry !== geometry) {
      const justTurned = old && old.geometry.x === geometry.y;
      this.#put(geometry, justTurned ? old.cell : (geometry.cellAt(camera.toBoard(camera.middle)) ?? 0));
    }
    const cell = this.#place?.cell ?? 0;
    this.#view.highlight("cursor", [cell]);
    this.#view.moveCamera(() => camera.follow(cell));
    this.#hand.point(cell);
    return cell;
  }

  /** Have the next key act on a cell. @param {number} cell */
  jump(cell) {
    const geometry = this.#view.camera?.geometry;
    if (!geometry) return;
    this.#put(geometry, cell);
    if (this.#view.highlights.cursor.length) this.reveal();
  }

  /** @param {Point} direction @param {number} steps */
  move(direction, steps) {
    this.reveal();
    const place = this.#place;
    if (!place) return;
    const { geometry, line } = place;
    const [dx, dy] = direction;
    for (let i = 0; i < steps; i++) {
      const [x, y] = [geometry.x[place.cell], geometry.y[place.cell]];
      /** @type {Point} */
      const lapBefore = [x - dx * geometry.width, y - dy * geometry.height];
      place.cell =
        nextCell(geometry, [x, y], direction, line) ??
        (geometry.wraps ? nextCell(geometry, lapBefore, direction, line) : null) ??
        place.cell;
    }
    place.line = dx ? [geometry.x[place.cell], line[1]] : [line[0], geometry.y[place.cell]];
    this.reveal();
    this.moved.emit(place.cell);
  }

  /** @param {Geometry} geometry @param {number} cell */
  #put(geometry, cell) {
    this.#place = { geometry, cell, line: [geometry.x[cell], geometry.y[cell]] };
  }
}
