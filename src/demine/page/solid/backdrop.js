/** What the cells of a solid stand in, or lie on. */

/** @import { Scene } from "../board/scene.js" */
/** @import { Brush } from "./brush.js" */
import { facesSeen } from "./pieces.js";
import { lighting, silhouette, softened, wall } from "./shapes.js";
import { mainAxis } from "./vector.js";

const ORIGIN = [0, 0, 0];

/** The box under a surface. @param {Brush} brush @param {Scene} scene */
export function drawCase({ pen, orbit, body: { size } }, { theme, mood }) {
  const hull = softened(silhouette(orbit, size), theme.relief === "turf" ? 0.16 * orbit.scale : 0);
  pen.translate(...orbit.project(size.map((side) => side / 2)));
  pen.fillStyle = pen.strokeStyle = theme.ground[mood].plate;
  pen.lineWidth = 0.1 * orbit.scale;
  pen.fill(hull);
  pen.stroke(hull);
  pen.resetTransform();
}

/** Light and shade on the faces of a surface. @param {Brush} brush */
export function lightCase({ pen, orbit, body: { size } }) {
  pen.globalCompositeOperation = "source-atop";
  for (const facing of facesSeen(orbit)) {
    const axis = mainAxis(facing);
    pen.fillStyle = lighting(orbit, facing, 0.7);
    pen.fill(wall(orbit, ORIGIN, size, axis, facing[axis] > 0 ? size[axis] : 0).area);
  }
  pen.globalCompositeOperation = "source-over";
}

/** The far walls of what is left of a block, within the outline of all of it. @param {Brush} brush @param {Scene} scene */
export function drawRoom({ pen, orbit, body }, { theme, mood }) {
  const { low, high, peeled } = body.cut(orbit.goal);
  pen.lineWidth = orbit.density;
  for (const facing of facesSeen(orbit)) {
    const axis = mainAxis(facing);
    if (peeled) {
      pen.strokeStyle = `${theme.pointer}30`;
      pen.stroke(wall(orbit, ORIGIN, body.size, axis, facing[axis] > 0 ? 0 : body.size[axis]).area);
    }
    const { area, lines } = wall(orbit, low, high, axis, (facing[axis] > 0 ? low : high)[axis]);
    const { land, plate } = theme.ground[mood];
    pen.fillStyle = `color-mix(in srgb, ${land}, ${plate})`;
    pen.fill(area);
    pen.fillStyle = lighting(orbit, facing, 0.22);
    pen.fill(area);
    pen.strokeStyle = `${theme.pointer}12`;
    pen.stroke(lines);
  }
}

/** Frosted glass behind the nearest slice, which sets it off from the rest. @param {Brush} brush @param {Scene} scene */
export function drawPane({ pen, orbit, body }, { theme, mood }) {
  const { axis, low, high } = body.cut(orbit.goal);
  const behind = orbit.stance.out[axis] < 0 ? low[axis] + 1 : high[axis] - 1;
  const { area, lines } = wall(orbit, low, high, axis, behind);
  pen.fillStyle = `${theme.ground[mood].land}80`;
  pen.fill(area);
  pen.lineWidth = orbit.density;
  pen.strokeStyle = `${theme.pointer}24`;
  pen.stroke(lines);
  pen.strokeStyle = `${theme.pointer}58`;
  pen.stroke(area);
}
