/** @import { Solid } from "../board/geometry.js" */
/** @import { Point } from "../board/polygon.js" */
/** @import { Vector } from "./vector.js" */
import { clamp } from "../board/camera.js";
import { Stance } from "./orbit.js";
import { AXES, along, dot, mainAxis, moved, signOf } from "./vector.js";

/** A face that is turned further away than this is hard to read. */
const LEGIBLE = 0.4;
/** Cells closer than this on the screen hide each other. */
const CLEARANCE = 0.72;
/** Turning a block to untangle more cells than this is slow, and cannot succeed. */
const MOST_UNTANGLED = 80;

/** Stances that favour each side in turn. None is diagonal, where the cells of a block line up. */
const STANCES = [0, 90, 180, 270].flatMap((side) =>
  [-36, -22, -14, 14, 22, 36].flatMap((yaw) =>
    [-66, -30, -18, 18, 30, 66].map((pitch) => new Stance(side + yaw, pitch)),
  ),
);

/** The stance with the fewest faults, and the nearest of those. @param {Stance} now @param {(stance: Stance) => number} faults */
function bestStance(now, faults) {
  let [best, least] = [now, faults(now)];
  for (const stance of least ? STANCES : []) {
    const cost = faults(stance) + stance.degreesFrom(now) / 400;
    if (cost < least) [best, least] = [stance, cost];
  }
  return best;
}

/** The cells of a grid in space, which are cubes that fill a box or squares that cover it, and how it is peeled. */
export class Body {
  /** How many slices are off. */
  peeled = 0;
  /** The side that they come off, as its outward direction. Null follows the viewer. @type {Vector | null} */
  pinned = null;

  #cellAt;

  /** @param {Solid} solid */
  constructor({ size, centres, facings }) {
    /** @readonly */ this.size = size;
    /** @readonly */ this.centres = centres;
    /** @readonly */ this.facings = facings;
    /** Three faces of a surface are worth seeing at once, but a block is read a slice at a time. @readonly */
    this.home = facings ? new Stance(36, 28) : new Stance(22, 18);
    this.#cellAt = new Map(centres.map((centre, cell) => [centre.join(), cell]));
  }

  /**
   * What is left of the box: from `low` to `high`, with the slice at `front` on `axis` laid bare.
   * @param {Stance} stance
   */
  cut({ out }) {
    const side = this.pinned ?? out;
    const axis = mainAxis(side);
    const sign = signOf(side[axis]);
    const slices = this.size[axis];
    const peeled = Math.min(this.peeled, slices - 1);
    const [low, high] = [[0, 0, 0], [...this.size]];
    if (sign < 0) low[axis] = peeled;
    else high[axis] -= peeled;
    const front = sign < 0 ? low[axis] + 0.5 : high[axis] - 0.5;
    return { axis, sign, slices, peeled, low, high, front };
  }

  /** @param {number} count @param {Stance} stance */
  peel(count, stance) {
    if (!this.facings) this.peeled = clamp(count, 0, this.cut(stance).slices - 1);
  }

  /**
   * Peel down to the nearest of some cells, and give the stance from which they are best seen.
   * @param {number[]} cells @param {Stance} now
   */
  expose(cells, now) {
    const { facings, centres, pinned } = this;
    if (facings)
      return bestStance(now, ({ out }) => cells.filter((cell) => dot(facings[cell], out) < LEGIBLE).length);
    const stance = bestStance(now, ({ right, down, out }) => {
      if (cells.length > MOST_UNTANGLED) return 0;
      if (pinned && dot(pinned, out) < LEGIBLE) return cells.length ** 2;
      const spots = cells.map((cell) => [dot(centres[cell], right), dot(centres[cell], down)]);
      return spots.filter(([x, y], i) =>
        spots.some(([u, v], j) => j < i && Math.hypot(x - u, y - v) < CLEARANCE),
      ).length;
    });
    const { axis, sign, slices } = this.cut(stance);
    const depths = cells.map((cell) => (sign < 0 ? centres[cell][axis] : slices - centres[cell][axis]));
    this.peeled = Math.floor(Math.min(...depths));
    return stance;
  }

  /** The cell of the bare slice that is in line with another. @param {number} cell @param {Stance} stance */
  surfaced(cell, stance) {
    const { axis, front } = this.cut(stance);
    return this.#cellAt.get(this.centres[cell].map((at, i) => (i === axis ? front : at)).join()) ?? cell;
  }

  /** The cell in the middle of what faces the viewer. @param {Stance} stance */
  middle(stance) {
    const { axis, sign, front } = this.cut(stance);
    const depth = this.facings ? front + sign / 2 : front;
    return this.#cellAt.get(this.size.map((side, i) => (i === axis ? depth : (side >> 1) + 0.5)).join()) ?? 0;
  }

  /** The next cell in a direction of the screen, within a slice or over an edge. @param {number} cell @param {Point} direction @param {Stance} stance */
  next(cell, [dx, dy], stance) {
    const facing = this.facings?.[cell];
    const normal = facing ? mainAxis(facing) : this.cut(stance).axis;
    const plane = AXES.filter((axis) => axis !== normal);
    const across = mainAxis(stance.right, plane);
    const [axis, screen] = dx ? [across, stance.right] : [3 - normal - across, stance.down];
    const step = along(axis, (dx || dy) * signOf(screen[axis]));
    const centre = this.centres[cell];
    const overEdge = facing ? moved(moved(centre, step, 0.5), facing, -0.5) : centre;
    return this.#cellAt.get(moved(centre, step, 1).join()) ?? this.#cellAt.get(overEdge.join()) ?? cell;
  }
}
