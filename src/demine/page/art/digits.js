/** Digits as pen strokes, so that they are the same with any fonts. */

import { ADVANCE, DIGIT_SIZES, STROKES } from "../generated/constants.js";

const PATHS = new Map(Object.entries(STROKES).map(([glyph, stroke]) => [glyph, new Path2D(stroke)]));

/**
 * Write within the circle of radius 1 about the origin.
 * @param {CanvasRenderingContext2D} pen @param {string} text @param {string} color @param {boolean} blocky
 */
export function write(pen, text, color, blocky) {
  const size = DIGIT_SIZES[Number(text.length > 1)];
  pen.scale(size, size);
  pen.translate(-3 - (ADVANCE * (text.length - 1)) / 2, -5);
  pen.strokeStyle = color;
  pen.lineWidth = blocky ? 2.6 : 2.25;
  pen.lineCap = blocky ? "square" : "round";
  pen.lineJoin = "round";
  for (const glyph of text) {
    pen.stroke(PATHS.get(glyph) ?? new Path2D());
    pen.translate(ADVANCE, 0);
  }
}
