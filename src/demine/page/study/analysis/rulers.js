/** @import { Camera } from "../../board/camera.js" */
/** @import { Geometry } from "../../board/geometry.js" */
/** @import { Highlights } from "../../board/scene.js" */
import { RIM } from "../../board/camera.js";
import { penOf } from "../../board/sprites.js";

// In CSS pixels.
const FONT = 12;
const CLOSEST = 20;

/** @typedef {{line: number, at: number}} Mark */

/** @type {WeakMap<Geometry, Mark[][]>} */
const known = new WeakMap();

/**
 * Where each column or row lies along one side. None, if they are too crooked for a ruler to tell the truth.
 * @param {Geometry} geometry @param {number} side 0 for the top and 1 for the left
 * @returns {Mark[]}
 */
function marksOf(geometry, side) {
  // A cramped board is shown turned, so either ruler can run either way.
  const axis = geometry.isTurned ? 1 - side : side;
  const places = side ? geometry.y : geometry.x;
  /** @type {Map<string, {line: number, places: number[]}>} */
  const lines = new Map();
  places.forEach((place, cell) => {
    const spot = geometry.spot(cell);
    const key = `${spot[axis]} ${spot[2]}`;
    if (!lines.has(key)) lines.set(key, { line: spot[axis], places: [] });
    lines.get(key)?.places.push(place);
  });
  const marks = [...lines.values()].map(({ line, places }) => {
    const [low, high] = [Math.min(...places), Math.max(...places)];
    return { line, low, high, at: (low + high) / 2 };
  });
  marks.sort((one, other) => one.at - other.at);
  // Layers that stand in one file share their marks.
  const distinct = marks.filter(({ line, at }, i) => line !== marks[i - 1]?.line || at !== marks[i - 1].at);
  return distinct.every(({ low }, i) => !i || low > distinct[i - 1].high + 0.1) ? distinct : [];
}

/**
 * Number the columns and rows, which is how reasons name cells, and give the coordinates of the cell that is
 * pointed at. The canvas is the board's, plus a margin at its top and left.
 * @param {HTMLCanvasElement} canvas @param {Camera} camera @param {Readonly<Highlights>} highlights
 */
export function drawRulers(canvas, camera, { cursor, hovered }) {
  const { geometry, density, scale } = camera;
  const { width, height } = canvas.getBoundingClientRect();
  Object.assign(canvas, { width: Math.round(width * density), height: Math.round(height * density) });
  const style = getComputedStyle(canvas);
  const pen = Object.assign(penOf(canvas), {
    font: `${FONT * density}px ${style.fontFamily}`,
    fillStyle: style.color,
    textAlign: "center",
    textBaseline: "middle",
  });
  const margin = Math.round(Number.parseFloat(style.getPropertyValue("--ruler")) * density);
  pen.translate(margin, margin);
  const corner = camera.toCanvas([-geometry.fringe - RIM, -geometry.fringe - RIM - geometry.headroom]);
  const [left, top] = corner.map((edge) => Math.max(edge, 0) - margin / 2);

  const rulers = known.get(geometry) ?? [0, 1].map((side) => marksOf(geometry, side));
  known.set(geometry, rulers);
  rulers.forEach((marks, side) => {
    const pitch = marks.length > 1 ? ((marks[1].at - marks[0].at) * scale) / density : CLOSEST;
    const every = [1, 2, 5, 10, 20, 50].find((step) => step * pitch >= CLOSEST) ?? 100;
    for (const { line, at } of marks) {
      const place = camera.toCanvas([at, at])[side];
      if (line % every === 0 && place > 0)
        pen.fillText(String(line), side ? left : place, side ? place : top);
    }
  });

  const [cell] = [...cursor, ...hovered];
  if (cell === undefined) return;
  const text = geometry.coordinates(cell);
  const [x, y] = camera.toCanvas([geometry.x[cell], geometry.y[cell]]);
  const half = pen.measureText(text).width / 2 + (FONT * density) / 2;
  if (Math.min(x, y) < 0) return;
  pen.beginPath();
  pen.roundRect(x - half, top - 0.4 * margin, 2 * half, 0.8 * margin, margin);
  pen.fill();
  pen.fillStyle = style.getPropertyValue("--surface");
  pen.fillText(text, x, top);
}
