/** @import { Geometry } from "./geometry.js" */

const SHORTEST_MS = 110;
const LONGEST_MS = 380;
const MS_A_UNIT = 28;

const STILLNESS = matchMedia("(prefers-reduced-motion: reduce)");

/** Whether the player has asked for less movement. */
export const isStill = () => STILLNESS.matches;

/** Covers shrinking away behind the numbers, in a ripple. The numbers themselves never wait for it. */
export class Ripple {
  /** @type {Map<number, {end: number, duration: number}>} */
  #running = new Map();

  /** @param {Geometry} geometry @param {number[]} cells @param {number} origin */
  add({ x, y }, cells, origin) {
    if (isStill()) return;
    const now = performance.now();
    for (const cell of cells) {
      const distance = Math.hypot(x[cell] - x[origin], y[cell] - y[origin]);
      const duration = Math.min(SHORTEST_MS + MS_A_UNIT * distance, LONGEST_MS);
      if (cell !== origin) this.#running.set(cell, { end: now + duration, duration });
    }
  }

  finish() {
    for (const cover of this.#running.values()) cover.end = 0;
  }

  /** How much of each cover is left. One that has gone is listed a last time, to be drawn without it. */
  advance() {
    const now = performance.now();
    /** @type {Map<number, number>} */
    const left = new Map();
    for (const [cell, { end, duration }] of this.#running) {
      left.set(cell, Math.max(0, (end - now) / duration));
      if (end <= now) this.#running.delete(cell);
    }
    return left;
  }
}
