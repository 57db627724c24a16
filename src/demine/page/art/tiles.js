/** The ground of one cell, for any convex polygon about the origin. Lengths are in device pixels. */

/** @import { Polygon } from "../board/polygon.js" */
/** @import { Theme } from "./themes.js" */
import { inset, outline, sides } from "../board/polygon.js";
import { TUFTS } from "../generated/constants.js";
import { stroke } from "./symbols.js";

/** @typedef {{pen: CanvasRenderingContext2D, polygon: Polygon, scale: number, theme: Theme}} Tile */

/** The cell less its share of the gap between cells, moved so that an odd gap falls on whole pixels. */
function slab(/** @type {Tile} */ { pen, polygon, scale, theme }) {
  const turf = theme.relief === "turf";
  const gap = Math.max(1, Math.round(scale * (turf ? 0.05 : 0.03)));
  pen.translate((gap % 2) / 2, (gap % 2) / 2);
  return outline(inset(polygon, gap / 2), turf ? scale * 0.13 : 0);
}

/** @param {Tile} tile @param {string} color */
export function drawLand(tile, color) {
  tile.pen.fillStyle = color;
  tile.pen.fill(slab(tile));
}

/** The piece of the plate that lies under a cell and around it. @param {Tile} tile @param {string} color @param {number} rim */
export function drawPlate({ pen, polygon, scale, theme }, color, rim) {
  const path = outline(polygon, theme.relief === "turf" ? scale * 0.13 : 0);
  pen.fillStyle = pen.strokeStyle = color;
  pen.lineWidth = 2 * rim;
  pen.miterLimit = 1.5;
  pen.fill(path);
  pen.stroke(path);
}

/** @param {Tile} tile @param {number} variety */
export function drawCover(tile, variety) {
  const color = tile.theme.cover[variety % tile.theme.cover.length];
  if (tile.theme.relief === "bevel") drawBevel(tile, color);
  else drawTurf(tile, color, TUFTS[variety]);
}

/** @param {Tile} tile @param {string} color @param {string} [tuft] */
function drawTurf(tile, color, tuft) {
  const { pen, scale, theme } = tile;
  const path = slab(tile);
  const lip = Math.max(1, Math.round(scale * 0.06));
  pen.fillStyle = theme.shadow;
  pen.fill(path);
  pen.globalCompositeOperation = "source-atop";
  pen.translate(0, -lip);
  const face = pen.createLinearGradient(0, -1.3 * scale, 0, 0.15 * scale);
  face.addColorStop(0, theme.light);
  face.addColorStop(1, color);
  pen.fillStyle = face;
  pen.fill(path);
  if (!tuft || !theme.tufts) return;
  pen.scale(scale, scale);
  stroke(pen, theme.tufts, 0.035, tuft);
}

/** @param {Tile} tile @param {string} color */
function drawBevel({ pen, polygon, scale, theme }, color) {
  const inner = inset(polygon, Math.max(1, Math.round(scale * 0.09)));
  pen.fillStyle = color;
  pen.fill(outline(polygon));
  sides(polygon).forEach(({ nx, ny }, i) => {
    const next = (i + 1) % polygon.length;
    // The light comes from a little above the diagonal, so that no side lies along it.
    pen.fillStyle = 0.9 * nx + ny < 0 ? theme.light : theme.shadow;
    pen.fill(outline([polygon[i], polygon[next], inner[next], inner[i]]));
  });
}
