/** @import { Camera } from "./camera.js" */
import { blankCanvas, penOf } from "./sprites.js";

/** @typedef {{scale: number, left: number, top: number}} Viewpoint */

/** The last sharp picture, stretched while a zoom shows more cells than a frame has time to draw. */
export class Snapshot {
  #picture;
  #viewpoint;

  /** @param {HTMLCanvasElement} canvas @param {Viewpoint} viewpoint */
  constructor(canvas, viewpoint) {
    this.#picture = blankCanvas(canvas.width, canvas.height);
    penOf(this.#picture).drawImage(canvas, 0, 0);
    this.#viewpoint = viewpoint;
  }

  /** @param {CanvasRenderingContext2D} pen @param {Camera} camera */
  draw(pen, camera) {
    const { scale, left, top } = this.#viewpoint;
    const { width, height } = this.#picture;
    const stretch = camera.scale / scale;
    const corner = camera.toCanvas([-left / scale, -top / scale]);
    pen.drawImage(this.#picture, ...corner, width * stretch, height * stretch);
  }
}
