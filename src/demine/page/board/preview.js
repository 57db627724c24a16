/** @import { Theme } from "../art/themes.js" */

import { COVERED, FLAG, SHOWN_MINE } from "../generated/constants.js";
import { call } from "../net/transport.js";
import { Camera } from "./camera.js";
import { Geometry } from "./geometry.js";
import { Painter } from "./painter.js";
import { noHighlights, UNAIDED } from "./scene.js";
import { penOf } from "./sprites.js";

const WIDTH = 240;
const HEIGHT = 180;

/** The cells that show no number. @type {Record<number, number | undefined>} */
const SAMPLE = { 0: COVERED, 1: COVERED, 2: COVERED, 3: COVERED, 6: FLAG, 7: COVERED, 11: SHOWN_MINE };

/**
 * Draw a sample of a shape in a theme.
 * @param {HTMLCanvasElement} canvas @param {string} shape @param {Theme} theme
 */
export async function drawPreview(canvas, shape, theme) {
  // The picture is only decoration, and a lost connection is reported elsewhere.
  const buffer = await call("boards.geometry", { grid: `${shape}:4x3` }).catch(() => null);
  if (!buffer) return;
  const geometry = Geometry.parse(buffer);
  const cells = new Uint8Array(geometry.size).map((_, cell) => {
    const around = geometry.neighbors(cell);
    return (
      SAMPLE[cell] ?? around.filter((other) => SAMPLE[other] === FLAG || SAMPLE[other] === SHOWN_MINE).length
    );
  });
  Object.assign(canvas, { width: WIDTH, height: HEIGHT });
  const camera = new Camera(geometry, WIDTH, HEIGHT, 1);
  new Painter(penOf(canvas)).paint(
    { camera, scene: { cells, theme, mood: "playing", ...UNAIDED }, highlights: noHighlights() },
    camera.frame,
  );
}
