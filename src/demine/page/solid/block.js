/** A block: cubes for covered cells, and for open ones tokens that hide little. */

/** @import { Theme } from "../art/themes.js" */
/** @import { Odds } from "../board/annotations.js" */
/** @import { Frame } from "../board/painter.js" */
/** @import { Point } from "../board/polygon.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Piece } from "./pieces.js" */
import { heat } from "../art/marks.js";
import { disc } from "../art/symbols.js";
import { varietyOf } from "../board/painter.js";
import { COVERED, FLAG } from "../generated/constants.js";
import { isNumber } from "../net/protocol.js";
import { drawPane, drawRoom } from "./backdrop.js";
import { landOf, markingsOf, PLAIN } from "./markings.js";
import { facesSeen } from "./pieces.js";
import { lighting, silhouette, softened, square } from "./shapes.js";
import { dot, moved } from "./vector.js";

/** A face of a cube that is turned further away bears no symbol. */
const ROOMY = 0.5;
/** A marked cube is coloured all over, so that any corner of it tells. @type {Record<string, string | undefined>} */
const MARK_PAINTS = { safe: "#7db8ff", start: "#7db8ff", mine: "#ffa79c" };

/**
 * @typedef {object} CubeLook
 * @property {number} side
 * @property {string | number} skin a colour, or the variety of a cover
 * @property {string} [glow] a colour over all of it
 * @property {string} [edge]
 * @property {boolean} [bold]
 */

/** @param {Brush} brush @param {Piece[]} pieces @param {Frame} frame @param {Odds | null} odds */
export function paintBlock(brush, pieces, frame, odds) {
  const { scene, highlights } = frame;
  const near = new Set(scene.hidden ? [] : highlights.neighbors);
  const sparse = scene.mood !== "playing" || pieces.some(({ form, faint }) => faint && form === "cube");
  const behind = pieces.slice(0, pieces.findLastIndex(({ depth }) => depth > 0) + 1);
  /** @param {Piece} piece */
  function draw(piece) {
    if (piece.form === "token") drawToken(brush, piece, frame, near.has(piece.cell));
    else drawCube(brush, piece, frame, near.has(piece.cell), odds?.risks.get(piece.cell));
  }
  drawRoom(brush, scene);
  behind.forEach(draw);
  if (!sparse) drawPane(brush, scene);
  // Neighbours shine through the pane.
  for (const { cell, form, size, depth } of sparse ? [] : behind) {
    if (form === "cube" && depth === 1 && near.has(cell))
      brush.wash(cell, size, scene.theme.glow, `${scene.theme.pointer}a0`, 1.25 * brush.orbit.density);
  }
  pieces.slice(behind.length).forEach(draw);
  if (highlights.hovered.length) return;
  // A number also counts what was peeled off in front of it.
  for (const { cell } of pieces) near.delete(cell);
  for (const cell of near) {
    if (scene.cells[cell] < COVERED) continue;
    const color = scene.cells[cell] === FLAG ? scene.theme.flag.cloth : scene.theme.cover[0];
    brush.wash(cell, 0.32, `${color}c0`, scene.theme.pointer, 1.5 * brush.orbit.density);
  }
}

/** @param {Brush} brush @param {Piece} piece @param {Frame} frame @param {boolean} near @param {number} [risk] */
function drawCube(brush, piece, frame, near, risk) {
  const { pen, orbit, body } = brush;
  const { cell, code, at, faint, ink } = piece;
  const { theme, hidden } = frame.scene;
  const { pressed, hovered } = frame.highlights;
  const glyphs = faint ? [] : markingsOf(brush, piece, frame).glyphs;
  const marked = glyphs.length ? (MARK_PAINTS[glyphs[0].name] ?? (risk ? heat(risk) : PLAIN)) : null;
  const skin = code === FLAG ? theme.flag.cloth : (marked ?? varietyOf(cell));
  const side = code !== FLAG && pressed.includes(cell) ? 0.84 * piece.size : piece.size;
  const glow = !hidden && hovered.includes(cell) ? "#ffffff80" : near ? theme.glow : undefined;
  const edge = ink ?? (glow ? theme.pointer : undefined);
  pen.globalAlpha = faint ? 0.4 : 1;
  stampCube(brush, theme, at, { side, skin, glow, edge, bold: !!ink });
  pen.globalAlpha = 1;
  for (const facing of glyphs.length ? facesSeen(orbit) : []) {
    if (dot(facing, orbit.stance.out) < ROOMY) continue;
    const middle = orbit.project(moved(body.centres[cell], facing, side / 2));
    brush.write(glyphs, middle, side * brush.roomOn(facing));
  }
}

/** Cubes that look alike are drawn once. @param {Brush} brush @param {Theme} theme @param {Point} at @param {CubeLook} look */
function stampCube(brush, theme, at, { side, skin, glow, edge, bold }) {
  const { orbit } = brush;
  const { scale, density } = orbit;
  const name = `${side} ${skin} ${glow} ${edge} ${bold}`;
  brush.turned.put(brush.pen, name, 0.87 * side * scale + (edge ? brush.bold : 0), at, (pen) => {
    const rounding = theme.relief === "turf" ? 0.16 * side * scale : 0;
    const hull = softened(silhouette(orbit, [side, side, side]), rounding);
    for (const color of typeof skin === "string" ? [skin, "#00000030"] : [theme.shadow]) {
      pen.fillStyle = color;
      pen.fill(hull);
    }
    pen.globalCompositeOperation = "source-atop";
    for (const facing of facesSeen(orbit)) {
      const [x, y] = orbit.flatten(facing).map((length) => (length * side) / 2);
      brush.face(pen, facing, [x, y], side, skin);
      pen.translate(x, y);
      pen.fillStyle = lighting(orbit, facing, 1);
      pen.fill(softened(square(orbit, facing, side)));
      pen.translate(-x, -y);
    }
    pen.fillStyle = glow ?? "transparent";
    pen.fill(hull);
    pen.globalCompositeOperation = "source-over";
    pen.strokeStyle = edge ?? "#00000038";
    pen.lineWidth = bold ? 1.2 * brush.bold : (edge ? 1.5 : 0.75) * density;
    pen.stroke(hull);
  });
}

/** @param {Brush} brush @param {Piece} piece @param {Frame} frame @param {boolean} near */
function drawToken(brush, piece, frame, near) {
  const { pen, orbit } = brush;
  const { cell, code, at, size, faint, ink, depth } = piece;
  const { theme } = frame.scene;
  const left = frame.shrinking?.get(cell);
  // In a few steps, each of which is one picture.
  if (left) stampCube(brush, theme, at, { side: Math.ceil(left * 6) / 8, skin: PLAIN });
  const radius = (size * orbit.scale) / 2;
  if (faint) pen.globalAlpha = Math.max(0.2, 0.5 - 0.04 * depth);
  else {
    const ground = landOf(piece, frame);
    const rim = ink ?? (near ? theme.pointer : `${theme.pointer}48`);
    const width = ink ? 1.2 * brush.bold : 1.25 * orbit.density;
    brush.upright.put(pen, `${ground} ${rim} ${size}`, 1.1 * radius + width, at, (token) => {
      disc(token, "#00000024", 0, 0.09 * radius, radius);
      disc(token, ground, 0, 0, radius);
      token.strokeStyle = rim;
      token.lineWidth = width;
      token.stroke();
    });
  }
  const fill = faint ? (depth ? 1 : 0.75) : isNumber(code) && code < 10 ? 1.14 : 1.02;
  brush.write(markingsOf(brush, piece, frame).glyphs, at, fill * radius);
  pen.globalAlpha = 1;
}
