/** @import { Camera } from "../board/camera.js" */
import { RIM } from "../board/camera.js";
import { penOf } from "../board/sprites.js";

// In CSS pixels.
const FONT = 12;
const CLOSEST = 20;

/**
 * Number the columns and rows, which is how reasons name cells. The canvas is the board's, plus a margin
 * at its top and left.
 * @param {HTMLCanvasElement} canvas @param {Camera} camera @param {number} columns
 */
export function drawRulers(canvas, camera, columns) {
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
  const corner = camera.toCanvas([-geometry.fringe - RIM, -geometry.fringe - RIM]);
  const [left, top] = corner.map((edge) => Math.max(edge, 0) - margin / 2);

  /** @param {number} count @param {number} stride between the cells that stand for two lines in turn */
  function rule(count, stride) {
    const [first, last] = [0, (count - 1) * stride];
    const [dx, dy] = [geometry.x[last] - geometry.x[first], geometry.y[last] - geometry.y[first]];
    if (count < 2) return;
    // A cramped board is shown turned, so either ruler can run either way.
    const across = dx > dy;
    const pitch = (Math.max(dx, dy) * scale) / (count - 1) / density;
    const every = [1, 2, 5, 10, 20, 50].find((step) => step * pitch >= CLOSEST) ?? 100;
    for (let line = 0; line < count; line += every) {
      const [x, y] = camera.toCanvas([geometry.x[line * stride], geometry.y[line * stride]]);
      if ((across ? x : y) > 0) pen.fillText(String(line), across ? x : left, across ? top : y);
    }
  }
  rule(columns, 1);
  rule(geometry.size / columns, columns);
}
