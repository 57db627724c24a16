/** Digits as pen strokes in a box of 6 by 10, so that they are the same with any fonts. */
const STROKES = {
  0: "M3 0C.9 0 0 2 0 5S.9 10 3 10 6 8 6 5 5.1 0 3 0Z",
  1: "M1 2.1 3.9 0V10",
  2: "M.3 2.1C.6.8 1.6 0 3 0 4.7 0 5.8 1.1 5.8 2.6 5.8 5 2.8 6.8.3 10H6",
  3: "M.4 1.4C.9.5 1.8 0 3 0 4.6 0 5.6.9 5.6 2.3 5.6 3.8 4.4 4.7 2.8 4.7 4.7 4.7 6 5.7 6 7.3 6 9 4.7 10 3 10 1.6 10 .6 9.4.1 8.5",
  4: "M4.8 10V0H4.5L-.4 7.3H6.5",
  5: "M5.4 0H1.1L.6 4.5C1.2 4 2.1 3.7 3 3.7 4.8 3.7 6 5 6 6.8S4.7 10 2.9 10C1.7 10 .7 9.5.2 8.7",
  6: "M5.2.6C4.7.2 4.1 0 3.4 0 1.2 0 0 2.1 0 5.6 0 8.5 1.1 10 3.1 10 4.8 10 6 8.7 6 7S4.9 4.1 3.2 4.1C1.7 4.1.4 5 .1 6.6",
  7: "M.1 0H5.9L2.1 10",
  8: "M3 4.6C1.5 4.6.4 3.7.4 2.3S1.5 0 3 0 5.6.9 5.6 2.3 4.5 4.6 3 4.6C1.2 4.6 0 5.7 0 7.3S1.2 10 3 10 6 8.9 6 7.3 4.8 4.6 3 4.6Z",
  9: "M.8 9.4C1.3 9.8 1.9 10 2.6 10 4.8 10 6 7.9 6 4.4 6 1.5 4.9 0 2.9 0 1.2 0 0 1.3 0 3S1.1 5.9 2.8 5.9C4.3 5.9 5.6 5 5.9 3.4",
  "?": "M.4 2C.7.7 1.7 0 3 0 4.6 0 5.7 1 5.7 2.4 5.7 4.6 3 4.4 3 6.6M3 9.9V10",
};
const PATHS = new Map(Object.entries(STROKES).map(([glyph, stroke]) => [glyph, new Path2D(stroke)]));
const ADVANCE = 9;

/**
 * Write within the circle of radius 1 about the origin.
 * @param {CanvasRenderingContext2D} pen @param {string} text @param {string} color @param {boolean} blocky
 */
export function write(pen, text, color, blocky) {
  const size = text.length > 1 ? 0.086 : 0.098;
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
