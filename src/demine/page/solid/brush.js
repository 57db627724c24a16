/** @import { Pen } from "../art/symbols.js" */
/** @import { Annotations } from "../board/annotations.js" */
/** @import { Frame } from "../board/painter.js" */
/** @import { Point } from "../board/polygon.js" */
/** @import { Body } from "./body.js" */
/** @import { Orbit, Stance } from "./orbit.js" */
/** @import { Piece } from "./pieces.js" */
/** @import { Vector } from "./vector.js" */
import { drawTag, groupInk } from "../art/marks.js";
import { Sprites } from "../board/sprites.js";
import { INKS } from "../generated/constants.js";
import { Stamps, silhouette, softened, square } from "./shapes.js";
import { dot, spanOf } from "./vector.js";

/** @typedef {{name: string, draw: (pen: Pen) => void}} Glyph drawn within the circle of radius 1 */

/** The strokes that a block and a surface are both drawn with. */
export class Brush {
  /** Pictures that face the viewer, and pictures that last only until the solid turns. */
  upright = new Stamps();
  turned = new Stamps();

  /** @type {Stance | undefined} */
  #stance;
  /** The flat view's tiles, which become faces. @type {Sprites | undefined} */
  #sprites;

  /** @param {Pen} pen @param {Body} body @param {Orbit} orbit */
  constructor(pen, body, orbit) {
    /** @readonly */ this.pen = pen;
    /** @readonly */ this.body = body;
    /** @readonly */ this.orbit = orbit;
  }

  /** The width of a line that must stand out. */
  get bold() {
    return Math.max(2 * this.orbit.density, 0.05 * this.orbit.scale);
  }

  /** Clear the canvas, and forget the pictures that no longer fit. @param {Frame} frame */
  begin({ scene, camera }) {
    const { pen, orbit } = this;
    if (this.#sprites?.theme !== scene.theme || this.#sprites.scale !== orbit.scale) {
      this.#sprites = new Sprites(camera.geometry, scene.theme, orbit.scale);
      this.upright.clear();
      this.#stance = undefined;
    }
    if (this.#stance !== orbit.stance) this.turned.clear();
    this.#stance = orbit.stance;
    pen.clearRect(0, 0, orbit.width, orbit.height);
    pen.lineJoin = pen.lineCap = "round";
  }

  /** The radius of an upright symbol on a whole face. @param {Vector} facing */
  roomOn(facing) {
    return (this.orbit.scale / 2) * Math.min(1, 0.14 + dot(facing, this.orbit.stance.out));
  }

  /** @param {Glyph[]} glyphs @param {Point} at @param {number} size */
  write(glyphs, at, size) {
    const radius = Math.round(size);
    for (const { name, draw } of glyphs) {
      this.upright.put(this.pen, `${name} at ${radius}`, 1.1 * radius, at, (pen) => {
        pen.scale(radius, radius);
        draw(pen);
      });
    }
  }

  /**
   * @param {Pen} pen @param {Vector} facing @param {Point} at @param {number} side
   * @param {string | number} look the colour of open land, or the variety of a cover
   */
  face(pen, facing, at, side, look) {
    const { right, down } = this.orbit.stance;
    const [a, b, c, d] = spanOf(facing).flatMap((span) => [side * dot(span, right), side * dot(span, down)]);
    pen.save();
    pen.transform(a, b, c, d, ...at);
    this.#sprites?.ground(pen, 0, look, 0, 0);
    pen.restore();
  }

  /**
   * Fill and outline a cell, over whatever is there.
   * @param {number} cell @param {number} side
   * @param {string | null} fill @param {string} [line] @param {number} [width]
   */
  wash(cell, side, fill, line, width = 0) {
    const { pen, orbit } = this;
    const { centres, facings } = this.body;
    if (facings && dot(facings[cell], orbit.stance.out) <= 0) return;
    const polygon = facings ? square(orbit, facings[cell], side) : silhouette(orbit, [side, side, side]);
    const path = softened(polygon, this.#sprites?.theme.relief === "turf" ? 0.14 * side * orbit.scale : 0);
    pen.save();
    pen.translate(...orbit.project(centres[cell]));
    Object.assign(pen, { fillStyle: fill, strokeStyle: line, lineWidth: width });
    if (fill) pen.fill(path);
    if (line) pen.stroke(path);
    pen.restore();
  }

  /** @param {number} cell @param {string} color */
  ring(cell, color) {
    this.wash(cell, 0.92, null, "#ffffffd0", 1.8 * this.bold);
    this.wash(cell, 0.92, null, color, this.bold);
  }

  /** The letters by which a hint calls cells and groups. @param {Piece[]} pieces @param {Annotations} annotations */
  tags(pieces, { names, groups = [] }) {
    const { scale, density } = this.orbit;
    const radius = Math.min(Math.max(0.15 * scale, 7 * density), 11 * density);
    for (const { cell, at } of names || groups.length ? pieces : []) {
      /** @param {string} text @param {string} color @param {number} dx @param {number} dy */
      const tag = (text, color, dx, dy) => {
        this.pen.setTransform(radius, 0, 0, radius, at[0] + dx * scale, at[1] + dy * scale);
        drawTag(this.pen, text, color);
        this.pen.resetTransform();
      };
      const name = names?.get(cell);
      if (name) tag(name, INKS.text, -0.29, -0.28);
      groups.forEach(({ cells, label }, i) => {
        if (label && cells.at(-1) === cell) tag(label, groupInk(i), 0.2, 0.34);
      });
    }
  }
}
