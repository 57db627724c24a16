/** @import { Geometry } from "../board/geometry.js" */
/** @import { Point } from "../board/polygon.js" */
/** @import { BoardView } from "../board/view.js" */
/** @import { Gestures } from "./gestures.js" */
/** @import { Place } from "./steps.js" */
import { Signal } from "../signal.js";
import { placeOf, step } from "./steps.js";

/** The keyboard's place on the board. It shows from the first key until the next click or tap. */
export class Cursor {
  /** @type {Signal<number>} */
  moved = new Signal();

  #view;
  #gestures;
  /** @type {({geometry: Geometry} & Place) | null} */
  #place = null;

  /** @param {BoardView} view @param {Gestures} gestures */
  constructor(view, gestures) {
    this.#view = view;
    this.#gestures = gestures;
    view.canvas.addEventListener("pointerdown", (event) => {
      const [geometry, cell] = [view.camera?.geometry, view.cellAt(event)];
      if (geometry && cell !== null) this.#put(geometry, cell);
      view.highlight("cursor", []);
    });
  }

  /** Where it is on this board, shown or not, if it has been anywhere. */
  get cell() {
    const place = this.#place;
    return place && place.geometry === this.#view.camera?.geometry ? place.cell : null;
  }

  /** Show the cursor, at first in the middle of the view, and give its cell. */
  reveal() {
    const { camera } = this.#view;
    if (!camera) return null;
    const { geometry } = camera;
    const old = this.#place;
    if (old?.geometry !== geometry) {
      const justTurned = old && old.geometry.x === geometry.y;
      const middle = camera.toBoard(camera.middle);
      const first =
        this.#view.standIn?.middleCell ?? geometry.cellAt(middle) ?? geometry.nearest(middle) ?? 0;
      this.#put(geometry, justTurned ? old.cell : first);
    }
    const cell = this.#place?.cell ?? 0;
    this.#view.highlight("cursor", [cell]);
    this.#view.moveCamera((shown) => shown.follow(cell));
    this.#gestures.point(cell);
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
    const inSpace = this.#view.standIn?.step(place.cell, direction, steps);
    if (inSpace !== undefined) Object.assign(place, placeOf(place.geometry, inSpace));
    else for (let i = 0; i < steps; i++) Object.assign(place, step(place.geometry, place, direction));
    this.reveal();
    this.moved.emit(place.cell);
  }

  /** Go to the same column and row of another layer. @param {number} steps */
  changeLayer(steps) {
    const [cell, geometry] = [this.reveal(), this.#view.camera?.geometry];
    if (cell === null || !geometry) return;
    const [column, row, layer] = geometry.spot(cell);
    const next = geometry.cell(column, row, layer + steps) ?? cell;
    this.jump(next);
    this.moved.emit(next);
  }

  /** @param {Geometry} geometry @param {number} cell */
  #put(geometry, cell) {
    this.#place = { geometry, ...placeOf(geometry, cell) };
  }
}
