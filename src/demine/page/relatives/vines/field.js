/** What the page knows of the field: the chunks that it watches, and who and what is on them. */

/** @import { Point } from "../../board/polygon.js" */
/** @import { FieldChunk, FieldEvent, FieldMe, FieldNews, FieldPerson, FieldRules, FieldScoreboard } from "../../generated/types.js" */
import { COVERED, FATAL_MINE, FLAG } from "../../generated/constants.js";

/** @typedef {FieldNews["items"][number]} Item */
/** @typedef {{spot: Point, ms: number}} Moment */
/** @typedef {{x: number, y: number, width: number, height: number}} Watched in chunks */

/** A smaller difference from the server's clock is only the network's unevenness. In turns. */
const CLOCK_SLACK = 0.15;
/** How long after a flag or a number has gone a tap may still have been meant for it. */
const LATE_TAP_MS = 1500;

/** @param {Point} a @param {Point} b */
const isSame = (a, b) => a[0] === b[0] && a[1] === b[1];

export class Field {
  /** @type {Map<string, FieldChunk>} */
  chunks = new Map();
  /** @type {Map<number, FieldPerson>} */
  people = new Map();
  /** What inspections have found, for as long as it is sure to be true. @type {(FieldEvent & {until: number})[]} */
  findings = [];
  /** @type {FieldScoreboard} */
  scoreboard = { is: "scoreboard", players: 1, rows: [] };
  /** @type {Watched} */
  watched = { x: 0, y: 0, width: 0, height: 0 };

  #turnZeroMs = 0;
  /** The cells that have lately become plain ground again. @type {Moment[]} */
  #cleared = [];
  /** The flag that the player last took back, whose going is no surprise. @type {Moment | null} */
  #lifted = null;

  /** @param {FieldRules} rules @param {FieldMe} me */
  constructor(rules, me) {
    /** @readonly */ this.rules = rules;
    this.me = me;
  }

  /** The turn, with the part of it that has passed. */
  get now() {
    return (performance.now() - this.#turnZeroMs) / this.rules.turn_ms;
  }

  get errands() {
    return [...this.chunks.values()].flatMap((chunk) => chunk.errands);
  }

  /** @param {number} turn */
  setClock(turn) {
    if (Math.abs(this.now - turn) > CLOCK_SLACK)
      this.#turnZeroMs = performance.now() - turn * this.rules.turn_ms;
  }

  /** Forget what lies outside, as no more news of it will come. @param {Watched} watched */
  watch(watched) {
    this.watched = watched;
    this.findings = this.findings.filter(({ spot }) => this.#watches(this.#chunkOf(spot)));
    for (const [key, { x, y }] of this.chunks) if (!this.#watches([x, y])) this.chunks.delete(key);
    for (const [id, { spot }] of this.people) if (!this.#watches(this.#chunkOf(spot))) this.people.delete(id);
  }

  /** @param {Item} item */
  take(item) {
    if (item.is === "me") this.me = item;
    else if (item.is === "scoreboard") this.scoreboard = item;
    else if (item.is === "gone") this.people.delete(item.id);
    else if (item.is === "person") this.people.set(item.id, item);
    else if (item.is === "chunk") this.#takeChunk(item);
    else if (item.kind === "lifted" && item.player === this.me.id)
      this.#lifted = { spot: item.spot, ms: performance.now() };
    else if (["seed", "empty", "harvested", "spoilt"].includes(item.kind)) {
      this.findings = this.findings.filter(({ spot, until }) => until > this.now && !isSame(spot, item.spot));
      const until = Math.floor(this.now) + this.rules.finding_turns - 1;
      if (item.kind === "seed" || item.kind === "empty") this.findings.push({ ...item, until });
    }
  }

  /** Whether a cell showed a flag, a number or a seed until a moment ago. @param {Point} spot */
  hasJustChanged(spot) {
    /** @param {Moment | null} each */
    const isHere = (each) => !!each && isSame(each.spot, spot) && performance.now() - each.ms < LATE_TAP_MS;
    return this.#cleared.some(isHere) && !isHere(this.#lifted);
  }

  /** @param {Point} spot */
  errandAt(spot) {
    return this.chunks.get(String(this.#chunkOf(spot)))?.errands.find((errand) => isSame(errand.spot, spot));
  }

  /** A chunk's cells, row by row, as the board draws them. @param {FieldChunk} chunk */
  codesOf({ x, y, cells, errands }) {
    const { side } = this.rules;
    const codes = new Uint8Array(side * side).fill(COVERED);
    for (const { spot } of errands) codes[(spot[1] - y * side) * side + spot[0] - x * side] = FLAG;
    for (let at = 0; at < cells.length; at++) {
      if (cells[at] !== ".") codes[at] = cells[at] === "x" ? FATAL_MINE : Number(cells[at]);
    }
    return codes;
  }

  /** @param {FieldChunk} chunk */
  #takeChunk(chunk) {
    const [key, ms, { side }] = [`${chunk.x},${chunk.y}`, performance.now(), this.rules];
    const old = this.chunks.get(key);
    this.chunks.set(key, chunk);
    if (!old) return;
    const before = this.codesOf(old);
    this.#cleared = this.#cleared.filter((each) => ms - each.ms < LATE_TAP_MS);
    this.codesOf(chunk).forEach((code, at) => {
      if (code === COVERED && before[at] !== COVERED)
        this.#cleared.push({
          spot: [chunk.x * side + (at % side), chunk.y * side + Math.floor(at / side)],
          ms,
        });
    });
  }

  /** @param {Point} spot @returns {Point} */
  #chunkOf([x, y]) {
    return [Math.floor(x / this.rules.side), Math.floor(y / this.rules.side)];
  }

  /** @param {Point} chunk */
  #watches([column, row]) {
    const { x, y, width, height } = this.watched;
    return column >= x && column < x + width && row >= y && row < y + height;
  }
}
