/** @import { Solid } from "../board/geometry.js" */
/** @import { Frame } from "../board/painter.js" */
/** @import { Point } from "../board/polygon.js" */
/** @import { BoardView } from "../board/view.js" */
/** @import { Piece } from "./pieces.js" */
import { penOf } from "../board/sprites.js";
import { paintBlock } from "./block.js";
import { Body } from "./body.js";
import { Brush } from "./brush.js";
import { Orbit, Stance } from "./orbit.js";
import { pick, piecesOf } from "./pieces.js";
import { paintSurface } from "./surface.js";
import { along } from "./vector.js";

/** For each axis, the side that is peeled when the player picks it, and where to look at that from. */
const SIDES = [
  { outwards: along(0), stance: new Stance(68, 18) },
  { outwards: along(1, -1), stance: new Stance(14, 66) },
  { outwards: along(2, -1), stance: new Stance(22, 18) },
];

/** A block is mostly seen from near its front, where it needs less height than its diagonal. */
const BLOCK_FIT = 0.9;
/** The side of a cell that has room for a hint's letter, in CSS pixels. */
const LETTERED = 52;

/** A grid in space. It stands in for the flat picture of a BoardView, and for its camera. */
export class SolidView {
  /** Whether a drag is turning it, and so pointing at nothing. */
  turning = false;
  /** As a flat camera has it: whether the board starts out larger than the canvas. */
  large = false;

  #view;
  #brush;
  /** @type {Piece[]} as last drawn */
  #pieces = [];

  /** @param {BoardView} view @param {Solid} solid */
  constructor(view, solid) {
    this.#view = view;
    /** @readonly */ this.body = new Body(solid);
    /** @readonly */ this.orbit = new Orbit(solid.size, this.body.home, solid.facings ? 1 : BLOCK_FIT);
    this.#brush = new Brush(penOf(view.canvas), this.body, this.orbit);
  }

  get density() {
    return this.orbit.density;
  }

  get zoomedIn() {
    return this.orbit.zoomedIn;
  }

  get cut() {
    return this.body.cut(this.orbit.goal);
  }

  /** Where the keyboard's cursor starts. */
  get middleCell() {
    return this.body.middle(this.orbit.goal);
  }

  /** Says whether it is still moving. @param {Frame} frame */
  paint(frame) {
    const { orbit, body } = this;
    const { width, height, density } = frame.camera;
    const annotations = (!frame.scene.hidden && this.#view.annotations) || {};
    Object.assign(orbit, { width, height, density });
    orbit.advance();
    this.#pieces = piecesOf(body, orbit, frame, annotations);
    const brush = this.#brush;
    brush.begin(frame);
    if (body.facings) paintSurface(brush, this.#pieces, frame, body.facings);
    else paintBlock(brush, this.#pieces, frame, this.#view.odds);
    const { cursor, computer } = frame.highlights;
    for (const cell of frame.scene.hidden ? [] : [...cursor, ...computer])
      brush.ring(cell, frame.scene.theme.pointer);
    brush.tags(this.#pieces, annotations);
    return orbit.gliding;
  }

  /** @param {Point} point */
  cellAt(point) {
    return this.turning ? null : pick(this.#pieces, this.body, this.orbit, point);
  }

  /** @param {number} cell @param {Point} direction @param {number} steps */
  step(cell, direction, steps) {
    let reached = cell;
    for (let i = 0; i < steps; i++) {
      const next = this.body.next(reached, direction, this.orbit.goal);
      const overEdge = String(this.body.facings?.[next]) !== String(this.body.facings?.[reached]);
      reached = next;
      if (overEdge) break;
    }
    return reached;
  }

  /** @param {number} factor @param {Point} [at] */
  zoom(factor, at) {
    this.orbit.zoom(factor, at);
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    if (!this.turning) this.orbit.pan(dx, dy);
  }

  /** Turn or peel, if need be, to have a cell in plain sight. @param {number} cell */
  follow(cell) {
    const { body, orbit } = this;
    if (this.turning) return;
    orbit.glideTo(body.expose([cell], orbit.goal));
    orbit.keepInFrame(body.centres[cell]);
  }

  /** @param {Iterable<number>} cells @param {boolean} [closely] whether they must be large enough to bear letters */
  show(cells, closely = false) {
    const { body, orbit } = this;
    const all = [...cells];
    if (!all.length) return;
    // Those left lit by the last tap would pass for a part of the hint.
    this.#view.highlight("neighbors", []);
    orbit.glideTo(body.expose(all, orbit.goal));
    orbit.frame(
      all.map((cell) => body.centres[cell]),
      closely ? LETTERED : 0,
    );
  }

  /** Peel from whichever side faces the viewer, then along z, x and y whatever the viewer does. */
  nextAxis() {
    const { body, orbit } = this;
    if (body.facings) return;
    const side = body.pinned ? [SIDES[1], undefined, SIDES[0]][this.cut.axis] : SIDES[2];
    body.pinned = side?.outwards ?? null;
    orbit.glideTo(side?.stance ?? body.home);
  }

  reset() {
    Object.assign(this.body, { peeled: 0, pinned: null });
    this.orbit.zoom(0);
    this.orbit.glideTo(this.body.home);
  }
}
