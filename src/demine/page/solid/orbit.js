/** @import { Point } from "../board/polygon.js" */
/** @import { Vector } from "./vector.js" */
import { clamp } from "../board/camera.js";
import { isStill } from "../board/ripple.js";
import { dot } from "./vector.js";

const DEGREE = Math.PI / 180;
const GLIDE_MS = 320;
// The side of a cell, in CSS pixels.
const LARGEST_FIT = 110;
const LARGEST = 160;

/** Where the viewer stands, in degrees: round to the right of the front, and above it. */
export class Stance {
  /** @param {number} yaw @param {number} pitch */
  constructor(yaw, pitch) {
    /** @readonly */ this.yaw = yaw;
    /** @readonly */ this.pitch = clamp(pitch, -90, 90);
    const [sin, cos] = [Math.sin(yaw * DEGREE), Math.cos(yaw * DEGREE)];
    const [rise, level] = [Math.sin(this.pitch * DEGREE), Math.cos(this.pitch * DEGREE)];
    /** @readonly */ this.right = [cos, 0, sin];
    /** @readonly */ this.down = [sin * rise, level, -cos * rise];
    /** Towards the viewer. @readonly */
    this.out = [sin * level, -rise, -cos * level];
  }

  /** The same stance by the shortest way round from another. @param {Stance} other */
  near(other) {
    return new Stance(this.yaw + 360 * Math.round((other.yaw - this.yaw) / 360), this.pitch);
  }

  /** @param {Stance} other */
  degreesFrom(other) {
    return Math.hypot(this.near(other).yaw - other.yaw, this.pitch - other.pitch);
  }
}

/** A parallel projection, so that a cell at the back is as large and as legible as one at the front. */
export class Orbit {
  width = 1;
  height = 1;
  density = 1;
  /** Where the viewer is, and where the viewer will come to rest. */
  stance;
  goal;

  #middle;
  #across;
  #down;
  #zoom = 1;
  /** How far the middle is pulled aside, in cells. */
  #shift = [0, 0];
  /** @type {{from: Stance, start: number} | null} */
  #glide = null;

  /** @param {Vector} size @param {Stance} stance @param {number} share of the diagonal that must fit */
  constructor(size, stance, share) {
    /** @readonly */ this.size = size;
    this.#across = Math.hypot(size[0], size[2]) + 0.1;
    this.#down = Math.max(share * Math.hypot(...size), size[1] + 1) + 0.1;
    this.#middle = size.map((side) => side / 2);
    this.stance = this.goal = stance;
  }

  get zoomedIn() {
    return this.#zoom > 1;
  }

  get gliding() {
    return this.#glide !== null;
  }

  /** Device pixels to a cell's side. It leaves room to turn, so that turning never zooms. */
  get scale() {
    return Math.max(1, Math.floor(this.#fit * this.#zoom));
  }

  get #fit() {
    return Math.min(this.width / this.#across, this.height / this.#down, LARGEST_FIT * this.density);
  }

  /** A direction on the canvas. @param {Vector} direction @returns {Point} */
  flatten(direction) {
    const { scale, stance } = this;
    return [scale * dot(direction, stance.right), scale * dot(direction, stance.down)];
  }

  /** @param {Vector} point @returns {Point} */
  project([x, y, z]) {
    const [middle, { scale }] = [this.#middle, this];
    const [dx, dy] = this.flatten([x - middle[0], y - middle[1], z - middle[2]]);
    return [this.width / 2 + this.#shift[0] * scale + dx, this.height / 2 + this.#shift[1] * scale + dy];
  }

  /** @param {number} yaw @param {number} pitch */
  turn(yaw, pitch) {
    this.stance = this.goal = new Stance(this.stance.yaw + yaw, this.stance.pitch + pitch);
    this.#glide = null;
  }

  /** @param {Stance} stance */
  glideTo(stance) {
    if (stance === this.goal) return;
    this.goal = stance.near(this.stance);
    this.#glide = isStill() ? null : { from: this.stance, start: performance.now() };
    if (!this.#glide) this.stance = this.goal;
  }

  advance() {
    if (!this.#glide) return;
    const [{ from, start }, { goal }] = [this.#glide, this];
    const left = Math.max(0, 1 - (performance.now() - start) / GLIDE_MS) ** 3;
    this.stance = new Stance(
      goal.yaw + left * (from.yaw - goal.yaw),
      goal.pitch + left * (from.pitch - goal.pitch),
    );
    if (!left) this.#glide = null;
  }

  /** @param {number} factor @param {Point} [at] the point that stays still */
  zoom(factor, [x, y] = [this.width / 2, this.height / 2]) {
    const before = this.scale;
    this.#zoom = clamp(this.#zoom * factor, 1, (LARGEST * this.density) / this.#fit);
    const drift = 1 - this.scale / before;
    this.pan((x - this.width / 2) * drift, (y - this.height / 2) * drift);
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const reach = (Math.hypot(...this.size) / 2) * Math.min(1, this.#zoom - 1);
    this.#shift = [dx, dy].map((step, i) => clamp(this.#shift[i] + step / this.scale, -reach, reach));
  }

  /**
   * Zoom and pan until some points will be on the canvas.
   * @param {Vector[]} points @param {number} least the side of a cell to aim for, in CSS pixels
   */
  frame(points, least) {
    const spans = [this.goal.right, this.goal.down].map((direction) => {
      const along = points.map((point) => dot(point, direction) - dot(this.#middle, direction));
      return [Math.min(...along) - 1, Math.max(...along) + 1];
    });
    const [across, down] = spans.map(([from, to]) => to - from);
    const wanted = Math.max(this.scale, least * this.density);
    this.zoom(Math.min(wanted, this.width / across, this.height / down) / this.scale);
    const [dx, dy] = spans.map(([from, to], i) => -((from + to) / 2 + this.#shift[i]) * this.scale);
    this.pan(dx, dy);
  }

  /** Pan just far enough to have a point on the canvas once the viewer is at rest. @param {Vector} point */
  keepInFrame(point) {
    const offset = point.map((at, i) => at - this.#middle[i]);
    const [dx, dy] = [this.goal.right, this.goal.down].map((direction, i) => {
      const at = (dot(offset, direction) + this.#shift[i]) * this.scale;
      const room = Math.max(0, (i ? this.height : this.width) / 2 - 1.5 * this.scale);
      return clamp(at, -room, room) - at;
    });
    this.pan(dx, dy);
  }
}
