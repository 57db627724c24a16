/** Directions as the screen has them: x to the right, y downwards. */

/** @import { Point } from "../../board/polygon.js" */

/** @typedef {{name: string, way: Point, codes: string[]}} Direction its keys go by place, whatever they print */

/** In the order of a pad's buttons. @type {Direction[]} */
const DIRECTIONS = [
  { name: "Up and left", way: [-1, -1], codes: ["KeyQ", "Numpad7", "Home"] },
  { name: "Up", way: [0, -1], codes: ["KeyW", "Numpad8", "ArrowUp"] },
  { name: "Up and right", way: [1, -1], codes: ["KeyE", "Numpad9", "PageUp"] },
  { name: "Left", way: [-1, 0], codes: ["KeyA", "Numpad4", "ArrowLeft"] },
  { name: "Right", way: [1, 0], codes: ["KeyD", "Numpad6", "ArrowRight"] },
  { name: "Down and left", way: [-1, 1], codes: ["KeyZ", "Numpad1", "End"] },
  { name: "Down", way: [0, 1], codes: ["KeyS", "KeyX", "Numpad2", "ArrowDown"] },
  { name: "Down and right", way: [1, 1], codes: ["KeyC", "Numpad3", "PageDown"] },
];

/** How much of its share of the circle a direction answers to. A gesture between two is a doubt, not a step. */
const TOLERANCE = 0.8;

/** @param {4 | 8} ways */
export const directionsOf = (ways) => DIRECTIONS.filter(({ way: [x, y] }) => ways === 8 || !x || !y);

/** The direction that a line clearly points in, if any. @param {4 | 8} ways @param {Point} line */
export function wayOf(ways, [dx, dy]) {
  const least = Math.cos((TOLERANCE * Math.PI) / ways) * Math.hypot(dx, dy);
  return directionsOf(ways).find(({ way: [x, y] }) => (x * dx + y * dy) / Math.hypot(x, y) > least)?.way;
}

/** Their lines in the help. @param {4 | 8} ways @returns {[string, string][]} */
export function keysOf(ways) {
  /** @type {[string, string][]} */
  const keys = [["Step", "Arrows, WASD, Number pad"]];
  return ways === 8 ? [...keys, ["Step diagonally", "Q, E, Z, C"]] : keys;
}
