/** A window on the endless field: a board of fixed size that moves on whenever the camera nears its edge. */

import { themeFor } from "../../art/themes.js";
import { Geometry } from "../../board/geometry.js";
import { varietyOf } from "../../board/painter.js";
import { UNAIDED } from "../../board/scene.js";
import { Sprites } from "../../board/sprites.js";
import { BoardView } from "../../board/view.js";
import { COVERED, FATAL_MINE } from "../../generated/constants.js";
/** @import { Camera } from "../../board/camera.js" */
/** @import { Point } from "../../board/polygon.js" */
/** @import { Look } from "../../board/scene.js" */
/** @import { Settings } from "../../settings.js" */
/** @import { FieldChunk } from "../../generated/types.js" */
/** @import { Field, Watched } from "./field.js" */
import { Controls } from "../../input/controls.js";
import { call } from "../../net/transport.js";
import { drawFigure, SPOILT_SEED } from "./figures.js";
import { FieldGestures } from "./gestures.js";

// In cells.
const SIDE = 160;
const MOST_IN_SIGHT = 96;
const DRIFT = 16;
const WATCHED_MARGIN = 12;
// In CSS pixels.
const FIRST_CELL = 36;
const SMALLEST_CELL = 14;

/** The camera must never draw back so far that the window's edge shows. */
class WindowView extends BoardView {
  /** @override @type {BoardView["moveCamera"]} */
  moveCamera(move) {
    const { camera } = this;
    if (!camera) return;
    const middle = camera.toBoard(camera.middle);
    super.moveCamera(move);
    if (camera.scale < leastScale(camera)) camera.look(middle, leastScale(camera));
  }
}

/** @param {Camera} camera */
const leastScale = ({ width, height, density }) =>
  Math.ceil(Math.max(SMALLEST_CELL * density, Math.max(width, height) / MOST_IN_SIGHT));

export class FieldBoard {
  /** @readonly */
  cells = new Uint8Array(SIDE * SIDE).fill(COVERED);
  /** The spot of the window's first cell. @type {Point} */
  origin = [-SIDE / 2, -SIDE / 2];

  #settings;
  /** @type {Field | null} */
  #field = null;
  /** @type {Sprites | null} */
  #sprites = null;

  /** @param {HTMLCanvasElement} canvas @param {Settings} settings */
  constructor(canvas, settings) {
    /** @readonly */ this.view = new WindowView(canvas);
    /** @readonly */ this.gestures = new FieldGestures(this.view, this.cells);
    /** @readonly */ this.controls = new Controls(this.view, this.gestures, settings);
    this.#settings = settings;
    settings.changed.listen(() => this.#repaint());
    this.view.painted.listen((camera) => this.#keepUp(camera));
  }

  async load() {
    this.view.setGeometry(Geometry.parse(await call("boards.geometry", { grid: `${SIDE}x${SIDE}` })));
    this.view.moveCamera(({ density }) => this.view.camera?.look([SIDE / 2, SIDE / 2], FIRST_CELL * density));
  }

  /** @param {number} cell @returns {Point} */
  spotOf(cell) {
    return [this.origin[0] + (cell % SIDE), this.origin[1] + Math.floor(cell / SIDE)];
  }

  /** @param {Point} spot */
  cellAt([x, y]) {
    return this.view.camera?.geometry.cell(x - this.origin[0], y - this.origin[1]) ?? null;
  }

  /** The middle of a spot, on the canvas. @param {Camera} camera @param {Point} spot */
  toCanvas(camera, [x, y]) {
    return camera.toCanvas([x - this.origin[0] + 0.5, y - this.origin[1] + 0.5]);
  }

  /** The chunks that are in sight, or nearly. @param {Camera} camera @param {Field} field @returns {Watched} */
  wanted(camera, { rules }) {
    const { left, top, right, bottom } = camera.boxToBoard(camera.frame);
    const chunk = (/** @type {number} */ axis, /** @type {number} */ at) =>
      Math.floor((this.origin[axis] + at) / rules.side);
    const [x, y] = [chunk(0, left - WATCHED_MARGIN), chunk(1, top - WATCHED_MARGIN)];
    const width = Math.min(chunk(0, right + WATCHED_MARGIN) - x + 1, rules.most_across);
    return { x, y, width, height: Math.min(chunk(1, bottom + WATCHED_MARGIN) - y + 1, rules.most_across) };
  }

  /** Draw all that is known of a field. @param {Field} field */
  show(field) {
    this.#field = field;
    this.cells.fill(COVERED);
    for (const chunk of field.chunks.values()) this.#copy(field, chunk);
    this.#repaint();
  }

  /** Draw a chunk that has changed. @param {Field} field @param {FieldChunk} chunk @param {boolean} isNews */
  update(field, chunk, isNews) {
    const changed = this.#copy(field, chunk);
    const opened = isNews ? changed.filter((cell) => this.gestures.isNumber(cell)) : [];
    this.view.update(changed, opened, this.cellAt(field.me.spot) ?? undefined);
  }

  /** Put a spot in the middle of the view. @param {Point} spot */
  goTo([x, y]) {
    this.#moveWindow([x - SIDE / 2, y - SIDE / 2]);
    this.view.moveCamera(() => this.view.camera?.look([SIDE / 2 + 0.5, SIDE / 2 + 0.5]));
    this.controls.cursor.jump((SIDE * SIDE + SIDE) / 2);
  }

  /** Between frames, when no gesture is half way through with a cell's number. @param {Camera} camera */
  #keepUp(camera) {
    if (camera.scale < leastScale(camera)) this.view.moveCamera(() => {});
    const [dx, dy] = camera.toBoard(camera.middle).map((at) => Math.round(at - SIDE / 2));
    if (Math.max(Math.abs(dx), Math.abs(dy)) <= DRIFT) return;
    const spot = this.controls.cursor.cell === null ? null : this.spotOf(this.controls.cursor.cell);
    this.#moveWindow([this.origin[0] + dx, this.origin[1] + dy]);
    camera.pan(dx * camera.scale, dy * camera.scale);
    const [x, y] = spot ? this.toCanvas(camera, spot) : [-1, -1];
    const cell = spot && x >= 0 && y >= 0 && x < camera.width && y < camera.height ? this.cellAt(spot) : null;
    if (cell === null) this.view.highlight("cursor", []);
    this.controls.cursor.jump(cell ?? (SIDE * SIDE + SIDE) / 2);
    this.controls.mouse.refresh();
  }

  /** @param {Point} origin */
  #moveWindow(origin) {
    this.gestures.interrupted.emit();
    this.gestures.point(null);
    this.origin = origin;
    if (this.#field) this.show(this.#field);
  }

  /** Gives the cells that changed. @param {Field} field @param {FieldChunk} chunk */
  #copy(field, chunk) {
    const { side } = field.rules;
    /** @type {number[]} */
    const changed = [];
    field.codesOf(chunk).forEach((code, at) => {
      const cell = this.cellAt([chunk.x * side + (at % side), chunk.y * side + Math.floor(at / side)]);
      if (cell === null || this.cells[cell] === code) return;
      this.cells[cell] = code;
      changed.push(cell);
    });
    return changed;
  }

  #repaint() {
    const theme = themeFor(this.#settings.values.theme);
    /** @type {Look} */
    const look = { cell: (...what) => this.#drawCell(...what) };
    this.view.setScene({ cells: this.cells, theme, mood: "playing", look, ...UNAIDED });
  }

  /** @type {NonNullable<Look["cell"]>} */
  #drawCell = (pen, { camera: { geometry, scale }, scene: { theme }, highlights }, cell, x, y, usual) => {
    const code = this.cells[cell];
    if (code === COVERED ? highlights.pressed.includes(cell) : code !== FATAL_MINE) return usual();
    if (this.#sprites?.theme !== theme || this.#sprites.scale !== scale)
      this.#sprites = new Sprites(geometry, theme, scale);
    // A tuft of grass belongs to its spot, and must not change when the window moves.
    const [column, row] = this.spotOf(cell);
    this.#sprites.ground(
      pen,
      0,
      code === COVERED ? varietyOf((column % 4093) * 4099 + row) : theme.fatal,
      x,
      y,
    );
    if (code === FATAL_MINE) drawFigure(pen, SPOILT_SEED, x, y, scale);
  };
}
