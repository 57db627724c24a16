/** @import { TimelineData as Timeline } from "../../generated/types.js" */

import { COVERED, FATAL_MINE } from "../../generated/constants.js";
import { isNumber } from "../../net/protocol.js";

/** How many of some rising values are at most `limit`. @param {ArrayLike<number>} values @param {number} limit */
export function countUpTo(values, limit) {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (values[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A game's cells after any number of its moves. It winds through the server's changes, and knows no rules. */
export class ReplayCursor {
  /** How many moves are made. */
  count = 0;

  #timeline;
  /** What each change replaced. */
  #earlier;
  #done = 0;

  /** @param {Timeline} timeline @param {number} size */
  constructor(timeline, size) {
    this.#timeline = timeline;
    const cells = new Uint8Array(size).fill(COVERED);
    this.#earlier = Uint8Array.from(timeline.cells, (cell, change) => {
      const look = cells[cell];
      cells[cell] = timeline.looks[change];
      return look;
    });
    /** @readonly */ this.cells = cells.fill(COVERED);
    let latest = 0;
    /** When each move was made. A file's clock may run backwards, and this never does. @readonly */
    this.times = timeline.ms.map((ms) => {
      latest = Math.max(latest, ms);
      return latest;
    });
    /** How many safe cells are open after each move. @readonly */
    this.opened = timeline.opened;
  }

  /** Whether the last change is made. */
  get finished() {
    return this.#done === this.#earlier.length;
  }

  /** Whether the game is over at this moment, which an undo may yet change. */
  get ended() {
    return this.#timeline.over[this.count - 1] ?? false;
  }

  /** Two moments with the same revision show the same numbers. */
  get revision() {
    let count = this.count;
    while (count > 0 && this.opened[count - 1] === (this.opened[count - 2] ?? 0)) count--;
    return count;
  }

  /** Gives the cells that changed. @param {number} count */
  wind(count) {
    const { ends, cells, looks } = this.#timeline;
    const [from, to] = [this.#done, ends[count - 1] ?? 0];
    for (let change = from; change < to; change++) this.cells[cells[change]] = looks[change];
    for (let change = from - 1; change >= to; change--) this.cells[cells[change]] = this.#earlier[change];
    [this.count, this.#done] = [count, to];
    return cells.slice(Math.min(from, to), Math.max(from, to));
  }

  /** How many moves came before the last one that opened a cell, or -1. @param {number} cell */
  opener(cell) {
    const { ends, cells, looks } = this.#timeline;
    const change = cells.findLastIndex(
      (each, i) => each === cell && (isNumber(looks[i]) || looks[i] === FATAL_MINE),
    );
    return change < 0 ? -1 : countUpTo(ends, change);
  }
}
