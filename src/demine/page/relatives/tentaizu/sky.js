/** Draws a chart on the bare board: stars that kindle, and a constellation at the end. */

import { inset, outline, scaled } from "../../board/polygon.js";
/** @import { Frame } from "../../board/painter.js" */
/** @import { Look } from "../../board/scene.js" */
/** @import { BareBoard } from "../../frame/board.js" */
/** @import { Pen } from "./art.js" */
/** @import { StarChartView as Chart } from "../../generated/types.js" */
import { isStill } from "../../board/ripple.js";
import { BLANK, COVERED, SHOWN_MINE } from "../../generated/constants.js";
import { Motion } from "../motion.js";
import {
  drawDust,
  drawEmpty,
  drawNumber,
  drawProposal,
  drawStar,
  GOLD,
  NIGHT,
  SETTLED,
  UNMARKED,
} from "./art.js";
import { constellation, standingOf } from "./chart.js";

const KINDLE_MS = 260;
const NIGHTFALL_MS = 700;
const JOINING_MS = 1300;

/** How far a movement has come, from 0 to 1. @param {number} since @param {number} ms */
const progress = (since, ms) => Math.min(Math.max((performance.now() - since) / ms, 0), 1);

export class Sky {
  #board;
  /** When each star was put on. @type {Map<number, number>} */
  #kindled = new Map();
  #endedAt = -Infinity;
  #movesUntil = 0;
  #motion = new Motion();

  /** @param {BareBoard} board */
  constructor(board) {
    this.#board = board;
    board.ownTheme = NIGHT;
  }

  /** @param {Chart} chart @param {Chart | undefined} before */
  async show(chart, before) {
    const geometry = await this.#board.load(chart.grid);
    const stars = chart.solution ?? chart.stars;
    const now = before && !isStill() ? performance.now() : -Infinity;
    const old = before ? this.#kindled : new Map();
    this.#kindled = new Map(stars.map((star) => [star, old.get(star) ?? now]));
    if (!before?.solution) this.#endedAt = now;
    const latest = Math.max(...this.#kindled.values()) + KINDLE_MS;
    this.#movesUntil = chart.solution ? this.#endedAt + NIGHTFALL_MS + JOINING_MS : latest;

    const cells = Uint8Array.from(chart.numbers, (number) => number ?? COVERED);
    // A cell's letter keeps clear of anything that is not plain cover.
    for (const cell of [...chart.empty, ...(chart.hint?.empty ?? []), ...(chart.hint?.stars ?? [])])
      cells[cell] = BLANK;
    for (const cell of stars) cells[cell] = SHOWN_MINE;
    const lines = constellation(chart.solution ?? [], geometry);
    const standings = chart.numbers.map((number, cell) =>
      number === null ? "open" : standingOf(chart, geometry, cell),
    );

    /** @type {Look} */
    const look = {
      cell: (pen, frame, cell, x, y) => {
        const { scale } = frame.camera;
        const { polygon, inradius } = frame.camera.geometry.tiles[geometry.tile[cell]];
        const night = chart.solution ? progress(this.#endedAt, NIGHTFALL_MS) : 0;
        const number = chart.numbers[cell];
        const isEmpty = chart.empty.includes(cell);
        const isUnmarked = number === null && !isEmpty && !this.#kindled.has(cell);
        pen.save();
        pen.translate(x, y);
        pen.globalAlpha = 1 - 0.8 * night;
        pen.fillStyle = isUnmarked && !chart.solution ? UNMARKED : SETTLED;
        pen.fill(outline(inset(scaled(polygon, scale), Math.max(0.025 * scale, 0.5)), scale / 10));
        pen.scale(inradius * scale, inradius * scale);
        pen.globalAlpha = Math.max(night, isUnmarked ? 0.4 : 0);
        drawDust(pen, cell);
        pen.globalAlpha = 1 - (number === null ? 1 : 0.72) * night;
        if (number !== null) drawNumber(pen, number, chart.solution ? "open" : standings[cell]);
        else if (isEmpty) drawEmpty(pen);
        else if (isUnmarked && cells[cell] === BLANK) drawProposal(pen, !!chart.hint?.stars.includes(cell));
        pen.restore();
      },
      over: (pen, frame) => {
        this.#join(pen, frame, lines);
        this.#shine(pen, frame, !!chart.solution);
      },
    };
    this.#motion.run(() => {
      // Another object, so that the view draws again.
      this.#board.show(chart.grid, cells, "playing", { ...look });
      return performance.now() < this.#movesUntil;
    });
  }

  /** @param {Pen} pen @param {Frame} frame @param {[number, number][]} lines */
  #join(pen, { camera }, lines) {
    const { x, y } = camera.geometry;
    const drawn = lines.length * progress(this.#endedAt + NIGHTFALL_MS / 2, JOINING_MS);
    pen.save();
    pen.beginPath();
    lines.slice(0, Math.ceil(drawn)).forEach(([from, to], index) => {
      const part = Math.min(drawn - index, 1);
      pen.moveTo(...camera.toCanvas([x[from], y[from]]));
      pen.lineTo(
        ...camera.toCanvas([x[from] + part * (x[to] - x[from]), y[from] + part * (y[to] - y[from])]),
      );
    });
    pen.lineCap = "round";
    pen.strokeStyle = `${GOLD}24`;
    pen.lineWidth = 0.11 * camera.scale;
    pen.stroke();
    pen.strokeStyle = "#ffeeb8d0";
    pen.lineWidth = Math.max(0.024 * camera.scale, camera.density);
    pen.stroke();
    pen.restore();
  }

  /** @param {Pen} pen @param {Frame} frame @param {boolean} hasEnded */
  #shine(pen, { camera }, hasEnded) {
    const { x, y, tiles, tile } = camera.geometry;
    const night = hasEnded ? progress(this.#endedAt, NIGHTFALL_MS) : 0;
    for (const [star, since] of this.#kindled) {
      const grown = progress(since, KINDLE_MS);
      const flare = Math.sin(Math.PI * grown);
      // In the finished sky, stars differ in magnitude.
      const magnitude = 1 - 0.1 * night * ((star * 7) % 4);
      const radius =
        tiles[tile[star]].inradius * camera.scale * magnitude * (0.5 + 0.5 * grown + 0.35 * flare);
      pen.save();
      pen.translate(...camera.toCanvas([x[star], y[star]]));
      pen.scale(radius, radius);
      pen.rotate(0.6 * (grown - 1));
      drawStar(pen, Math.max(flare, night));
      pen.restore();
    }
  }
}
