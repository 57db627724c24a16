/** @import { ShownReview as Review } from "../../generated/types.js" */
/** @import { ReplayCursor } from "./cursor.js" */
import { Signal } from "../../signal.js";
import { countUpTo } from "./cursor.js";

/** The clock starts at the first click, so the empty board needs a moment before it. */
const LEAD_IN = { share: 0.02, least: 50, most: 1000 };
/** A hidden tab draws no frames, and must not skip ahead when it is shown again. */
const LONGEST_FRAME_MS = 250;

/** The moment of a game that is on show: a time, or the position before a chosen move. */
export class Playback {
  /** With the cells that changed. @type {Signal<number[]>} */
  moved = new Signal();
  ms = 0;
  /** The place of the chosen move among the graded ones, or -1. */
  chosen = -1;
  speed = 1;

  #frame = 0;
  #indexes;

  /** @param {ReplayCursor} cursor @param {Review} review @param {number} length in milliseconds */
  constructor(cursor, review, length) {
    /** @readonly */ this.cursor = cursor;
    /** Thinking longer replaces it with one of the same moves. */
    this.review = review;
    /** @readonly */ this.end = Math.max(length, cursor.times.at(-1) ?? 0);
    const { share, least, most } = LEAD_IN;
    /** @readonly */ this.start = -Math.round(Math.min(Math.max(share * this.end, least), most));
    this.#indexes = review.moves.map((move) => move.index);
  }

  get playing() {
    return this.#frame !== 0;
  }

  /** How many of the graded moves are made. */
  get made() {
    return countUpTo(this.#indexes, this.cursor.count - 1);
  }

  /** @param {number} ms */
  seek(ms) {
    this.#go(countUpTo(this.cursor.times, ms), ms, -1);
  }

  /** Show the position before a graded move; past either end, the start or the end. @param {number} place */
  choose(place) {
    this.stop();
    const move = this.review.moves[place];
    if (move) this.#go(move.index, this.cursor.times[move.index], place);
    else this.seek(place < 0 ? this.start : this.end);
  }

  /** The graded move that this many moves came before, or else the next. @param {number} index */
  chooseAt(index) {
    this.choose(countUpTo(this.#indexes, index - 1));
  }

  /** The next or previous graded move that passes a test, or -1. @param {1 | -1} direction @param {(place: number) => boolean} [test] */
  neighbor(direction, test = () => true) {
    let place = direction < 0 ? this.made - 1 : this.made + (this.chosen < 0 ? 0 : 1);
    while (this.review.moves[place] && !test(place)) place += direction;
    return this.review.moves[place] ? place : -1;
  }

  /** @param {1 | -1} direction */
  step(direction) {
    const place = this.neighbor(direction);
    this.choose(place < 0 && direction > 0 ? this.review.moves.length : place);
  }

  /** One click, whether or not it opens anything. @param {1 | -1} direction */
  nudge(direction) {
    this.stop();
    const { times } = this.cursor;
    const count = Math.min(Math.max(this.cursor.count + direction, 0), times.length);
    this.#go(count, times[count - 1] ?? this.start, -1);
  }

  /** Show the position before any move of the record. @param {number} index */
  pauseBefore(index) {
    this.stop();
    this.#go(index, this.cursor.times[index], -1);
  }

  toggle() {
    if (this.playing) {
      this.stop();
      this.moved.emit([]);
      return;
    }
    let last = performance.now();
    const advance = () => {
      const now = performance.now();
      const ms = Math.min(this.ms + Math.min(now - last, LONGEST_FRAME_MS) * this.speed, this.end);
      last = now;
      this.#frame = ms < this.end ? requestAnimationFrame(advance) : 0;
      this.seek(ms);
    };
    this.#frame = requestAnimationFrame(advance);
    this.seek(this.ms >= this.end ? this.start : this.ms);
  }

  stop() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
  }

  /** @param {number} count @param {number} ms @param {number} chosen */
  #go(count, ms, chosen) {
    [this.ms, this.chosen] = [ms, chosen];
    this.moved.emit(this.cursor.wind(count));
  }
}
