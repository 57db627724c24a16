/** @import { Frame } from "../board/painter.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Piece } from "./pieces.js" */
/** @import { Vector } from "./vector.js" */
import { varietyOf } from "../board/painter.js";
import { COVERED, FLAG } from "../generated/constants.js";
import { drawCase, lightCase } from "./backdrop.js";
import { landOf, markingsOf, PLAIN } from "./markings.js";

/** Draw the tiles of a box. @param {Brush} brush @param {Piece[]} pieces @param {Frame} frame @param {Vector[]} facings */
export function paintSurface(brush, pieces, frame, facings) {
  const { pen } = brush;
  const { scene, highlights, shrinking } = frame;
  const { theme, mood } = scene;
  const marked = pieces.map((piece) => ({ piece, ...markingsOf(brush, piece, frame) }));
  drawCase(brush, scene);
  for (const { piece, glyphs } of marked) {
    const { cell, code, at } = piece;
    const down = code !== FLAG && highlights.pressed.includes(cell);
    const cover = down ? `${theme.ground[mood].land}90` : glyphs.length ? PLAIN : varietyOf(cell);
    brush.face(pen, facings[cell], at, 1, code >= COVERED ? cover : landOf(piece, frame));
    const left = shrinking?.get(cell);
    if (left) brush.face(pen, facings[cell], at, left, PLAIN);
  }
  lightCase(brush);
  if (scene.hidden) return;
  for (const cell of highlights.hovered) brush.wash(cell, 0.92, "#ffffff48");
  for (const cell of highlights.neighbors)
    brush.wash(cell, 0.9, theme.glow, `${theme.pointer}d0`, 0.6 * brush.bold);
  for (const { piece, glyphs, faded } of marked) {
    const { cell, at, faint } = piece;
    pen.globalAlpha = faint ? 0.3 : 1;
    brush.write(glyphs, at, brush.roomOn(facings[cell]));
    pen.globalAlpha = 1;
    if (faded) brush.wash(cell, 1, `${theme.ground[mood].plate}78`);
  }
  for (const { cell, ink } of pieces) if (ink) brush.ring(cell, ink);
}
