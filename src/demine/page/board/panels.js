/** A solid laid out flat falls into panels: the layers of a block, or the faces of a box. */

/** @import { Theme } from "../art/themes.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Box, Geometry } from "./geometry.js" */
import { FONT } from "../art/marks.js";
import { RIM } from "./camera.js";

// In CSS pixels.
const SMALLEST_CAPTION = 6;
const LARGEST_CAPTION = 15;

/** @type {WeakMap<Geometry, Box[]>} */
const known = new WeakMap();

/** @param {Geometry} geometry */
function panelsOf(geometry) {
  let panels = known.get(geometry);
  if (panels) return panels;
  /** @type {Record<string, number[]>} */
  const members = {};
  for (let cell = 0; cell < geometry.size; cell++) {
    const panel = String(geometry.solid?.facings?.[cell] ?? geometry.spot(cell)[2]);
    members[panel] ??= [];
    members[panel].push(cell);
  }
  panels = Object.values(members).map((cells) => geometry.boxOf(cells));
  known.set(geometry, panels);
  return panels;
}

/** Name each layer, or mark where the faces fold. @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Theme} theme */
export function drawPanels(pen, camera, theme) {
  const { geometry, scale, density } = camera;
  if (geometry.solid?.facings) {
    pen.beginPath();
    for (const { left, top, right, bottom } of panelsOf(geometry))
      pen.rect(...camera.toCanvas([left, top]), (right - left) * scale, (bottom - top) * scale);
    pen.strokeStyle = theme.caption;
    pen.lineWidth = Math.max(density, 2 * Math.round(scale * 0.025));
    pen.lineJoin = "round";
    pen.stroke();
    return;
  }
  const size = Math.min(0.85 * geometry.headroom * scale, LARGEST_CAPTION * density);
  if (size < SMALLEST_CAPTION * density) return;
  pen.font = `600 ${size}px ${FONT}`;
  pen.fillStyle = theme.caption;
  panelsOf(geometry).forEach(({ left, top, right }, layer) => {
    const [x, y] = camera.toCanvas([left, top - RIM]);
    const roomy = (right - left) * scale > 4.5 * size;
    pen.fillText(roomy ? `Layer ${layer}` : String(layer), x, y - 0.27 * size);
  });
}
