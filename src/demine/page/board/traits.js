/** What the page needs to know about a board's kind, read from its geometry and never from its name. */

/** @import { Geometry } from "./geometry.js" */
import { grown } from "./geometry.js";

const SAMPLES = 24;
const HAIR = 0.01;

/**
 * @typedef {object} Traits
 * @property {number} coverage the share of its bounding box that the cells cover
 * @property {boolean} rectangular whether they cover all of it
 * @property {boolean} evident whether a cell's neighbours are just the cells that are seen to touch it
 * @property {boolean} familiar whether it is also made of plain squares
 */

/** @type {WeakMap<Geometry, Traits>} */
const known = new WeakMap();

/** @param {Geometry} geometry */
export function traitsOf(geometry) {
  const traits = known.get(geometry) ?? measure(geometry);
  known.set(geometry, traits);
  return traits;
}

/** @param {Geometry} geometry @returns {Traits} */
function measure(geometry) {
  const { size, tile, tiles, width, height } = geometry;
  const areas = tiles.map(({ polygon }) =>
    polygon.reduce((sum, [x, y], i) => {
      const [nextX, nextY] = polygon[(i + 1) % polygon.length];
      return sum + (x * nextY - nextX * y) / 2;
    }, 0),
  );
  let area = 0;
  for (let cell = 0; cell < size; cell++) area += areas[tile[cell]];
  const samples = Array.from({ length: SAMPLES }, (_, i) => Math.floor((i * size) / SAMPLES));
  const evident = samples.every((cell) => {
    const [around, seen] = [geometry.neighbors(cell), touching(geometry, cell)];
    return around.length === seen.size && around.every((other) => seen.has(other));
  });
  const squares = tiles.every(({ inradius }, i) => Math.abs(areas[i] - 4 * inradius ** 2) < HAIR);
  return {
    coverage: area / (width * height),
    rectangular: width * height - area < 0.25,
    evident,
    familiar: evident && squares,
  };
}

/** @param {Geometry} geometry @param {number} cell */
function touching(geometry, cell) {
  /** @param {number} one @param {number} other */
  const restsOn = (one, other) =>
    geometry.corners(one).some((corner) => geometry.outside(other, corner) < HAIR);
  /** @type {Set<number>} */
  const found = new Set();
  geometry.within(grown(geometry.boxOf([cell]), HAIR), (other) => {
    if (other !== cell && (restsOn(cell, other) || restsOn(other, cell))) found.add(other);
  });
  return found;
}
