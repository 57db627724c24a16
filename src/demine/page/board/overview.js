/** @import { Geometry } from "./geometry.js" */
/** @import { Scene } from "./scene.js" */
import { COVERED, FATAL_MINE, FLAG, QUESTION, SHOWN_MINE, WRONG_FLAG } from "../generated/constants.js";
import { codeShown } from "./scene.js";
import { blankCanvas, penOf } from "./sprites.js";

const LONGEST_SIDE = 2048;
const PIXELS = 1e6;
const MOST_PIXELS_A_UNIT = 4;
/** In pixels. One whose middle lies on the side between two cells must not be left out by both. */
const OVERLAP = 1e-3;

/** One pixel's worth of colour for each code. @param {Scene} scene */
function palette({ theme, mood }) {
  const pen = penOf(blankCanvas(256, 1));
  /** @param {number} code @param {string} color @param {number} [count] */
  const set = (code, color, count = 1) => {
    pen.fillStyle = color;
    pen.fillRect(code, 0, count, 1);
  };
  set(0, theme.ground[mood].land, 256);
  for (let code = 1; code < 100; code++) set(code, `${theme.digits[(code - 1) % theme.digits.length]}60`);
  for (const code of [COVERED, QUESTION]) set(code, theme.relief === "bevel" ? theme.shadow : theme.cover[0]);
  for (const code of [FLAG, WRONG_FLAG]) set(code, theme.flag.cloth);
  set(SHOWN_MINE, theme.ink);
  set(FATAL_MINE, theme.fatal);
  return new Uint32Array(pen.getImageData(0, 0, 256, 1).data.buffer);
}

/** The whole board at a few pixels a cell, for the map and for views from afar. */
export class Overview {
  #geometry;
  #scene;
  #colors;
  #pen;
  #image;

  /** @param {Geometry} geometry @param {Scene} scene */
  constructor(geometry, scene) {
    const { width, height } = geometry;
    const detail = Math.min(Math.ceil(Math.sqrt(PIXELS / (width * height))), MOST_PIXELS_A_UNIT);
    const [across, down] = [width, height].map((side) => Math.min(Math.ceil(side * detail), LONGEST_SIDE));
    this.#geometry = geometry;
    this.#scene = scene;
    this.#colors = palette(scene);
    this.#pen = penOf(blankCanvas(across, down));
    this.#image = new ImageData(across, down);
    this.update(scene.cells.keys());
  }

  /** @param {Iterable<number>} cells those that changed */
  update(cells) {
    const geometry = this.#geometry;
    const { y, tile, tiles } = geometry;
    const { width, height, data } = this.#image;
    const pixels = new Uint32Array(data.buffer);
    const perX = width / geometry.width;
    const perY = height / geometry.height;
    for (const cell of cells) {
      const { box } = tiles[tile[cell]];
      const color = this.#colors[codeShown(this.#scene, cell)];
      const bottom = Math.round((y[cell] + box.bottom) * perY + OVERLAP);
      for (let row = Math.round((y[cell] + box.top) * perY - OVERLAP); row < bottom; row++) {
        const { left, right } = geometry.chord(cell, (row + 0.5) / perY);
        const end = Math.min(Math.round(right * perX + OVERLAP), width);
        for (let x = Math.round(left * perX - OVERLAP); x < end; x++) pixels[row * width + x] = color;
      }
    }
    this.#stale = true;
  }

  #stale = true;

  /** @param {CanvasRenderingContext2D} pen @param {[number, number, number, number]} rectangle */
  draw(pen, ...rectangle) {
    if (this.#stale) this.#pen.putImageData(this.#image, 0, 0);
    this.#stale = false;
    pen.imageSmoothingEnabled = rectangle[2] < this.#image.width;
    pen.drawImage(this.#pen.canvas, ...rectangle);
  }
}
