/** @import { Look } from "../../board/scene.js" */
/** @import { Frame } from "../../board/painter.js" */
/** @import { Point } from "../../board/polygon.js" */
/** @import { BareBoard } from "../../frame/board.js" */
/** @import { Moment } from "./view.js" */
import { isStill } from "../../board/ripple.js";
import { COVERED, FATAL_MINE, FLAG, SHOWN_MINE } from "../../generated/constants.js";
import { drawAt, drawTrail, Figure } from "../walk/figure.js";
import { trailColor, Walker } from "../walk/walker.js";
import * as art from "./art.js";
import { COLUMNS, fencesOf, isLost, ROWS } from "./view.js";

/** A finger needs larger cells, and a small window would rather show the whole field. */
const LEAST_CELL = matchMedia("(pointer: coarse)").matches ? 26 : 16;
const SPREADER_MS = 900;
/** The small map shows this code in a warning colour. */
const FENCE = FLAG;
/** No mine ever lies in these rows. */
const CLEAR_ROWS = new Set([0, 1, 2, 19, 20, 21]);

/** @typedef {{moment: Moment, codes: Uint8Array}} Shown */

/** Draws a moment of a level on the board, and moves its figures. */
export class Scenery {
  #board;
  #walker;
  #beetle;
  #spreader;
  #spreaderTimer = 0;
  /** @type {Shown | null} */
  #shown = null;

  /** @param {BareBoard} board */
  constructor(board) {
    this.#board = board;
    this.#walker = new Walker(board.view);
    this.#beetle = new Figure(board.view);
    this.#spreader = new Figure(board.view);
    this.#walker.follow(LEAST_CELL);
  }

  /** @param {boolean} isWhole */
  standBack(isWhole) {
    this.#walker.standBack(isWhole);
  }

  /** @param {string} grid @param {Moment} moment @param {number} [glideMs] 0 unless it follows from the last one */
  show(grid, moment, glideMs) {
    if (this.#shown && glideMs !== 0 && !moment.ending) this.#update(this.#shown, moment);
    else this.#showAfresh(grid, moment);
    this.#walker.reading = moment.ending ? null : moment.reading;
    this.#walker.moveTo(isLost(moment) ? null : moment.at, glideMs);
    this.#beetle.moveTo(moment.bug, glideMs);
    if (glideMs === 0) this.#spreader.moveTo(null);
    else if (moment.spread !== null && !isStill()) this.#sendSpreader(moment.spread);
  }

  /** @param {string} grid @param {Moment} moment */
  #showAfresh(grid, moment) {
    const shown = { moment, codes: codesOf(moment) };
    /** @type {Look} */
    const look = {
      cell(pen, frame, cell, x, y, usual) {
        if (shown.codes[cell] !== FENCE) usual();
        drawGround(pen, frame, shown.moment, cell, [x, y]);
      },
      over: (pen, frame) => this.#drawFigures(pen, frame, shown.moment),
    };
    this.#shown = shown;
    this.#board.show(grid, shown.codes, isLost(moment) ? "lost" : moment.ending ? "won" : "playing", look);
  }

  /** A step changes few cells, and the figures redraw their own. @param {Shown} shown @param {Moment} moment */
  #update(shown, moment) {
    const codes = codesOf(moment);
    const changed = [...codes.keys()].filter((cell) => codes[cell] !== shown.codes[cell]);
    shown.moment = moment;
    shown.codes.set(codes);
    this.#board.view.update(changed, []);
  }

  /** Its mines show at once, since the player may not wait for it. @param {number} row */
  #sendSpreader(row) {
    clearTimeout(this.#spreaderTimer);
    this.#spreader.moveTo(row * COLUMNS + 1, 0);
    this.#spreader.moveTo((row + 1) * COLUMNS - 2, SPREADER_MS);
    this.#spreaderTimer = setTimeout(() => this.#spreader.moveTo(null), SPREADER_MS);
  }

  /** @param {CanvasRenderingContext2D} pen @param {Frame} frame @param {Moment} moment */
  #drawFigures(pen, frame, { at, trail, ducklings, worm, ending }) {
    const { camera, scene } = frame;
    drawTrail(pen, camera, trail, trailColor(scene.theme));
    for (const cell of ducklings) drawAt(pen, camera, cell, () => art.duckling(pen));
    if (ending === "fence") drawAt(pen, camera, at, () => art.spark(pen));
    this.#walker.paint(pen, frame, 4);
    // Once freed, it comes out to stand beside its rescuer.
    if (worm !== null)
      drawAt(pen, camera, worm === at ? trail[trail.length - 2] : worm, () => art.glowWorm(pen));
    this.#beetle.draw(pen, camera, () => art.beetle(pen));
    this.#spreader.draw(pen, camera, () => art.spreader(pen));
  }
}

/** @param {Moment} moment */
function codesOf(moment) {
  const codes = new Uint8Array(COLUMNS * ROWS).fill(COVERED);
  for (const cell of [...moment.trail, moment.at]) codes[cell] = 0;
  for (const cell of moment.mines) codes[cell] = SHOWN_MINE;
  for (const cell of fencesOf(moment)) codes[cell] = FENCE;
  if (moment.ending === "mine" || moment.ending === "bug") codes[moment.at] = FATAL_MINE;
  return codes;
}

/**
 * What lies on a cell's ordinary tile, or takes its place.
 * @param {CanvasRenderingContext2D} pen @param {Frame} frame @param {Moment} moment @param {number} cell @param {Point} centre
 */
function drawGround(pen, { camera, scene: { cells, theme } }, { gate, worm, at, ending }, cell, [x, y]) {
  const { geometry, scale } = camera;
  const row = Math.floor(cell / COLUMNS);
  /** @param {string} color */
  const cover = (color) => {
    pen.fillStyle = color;
    pen.fillRect(x - scale / 2, y - scale / 2, scale, scale);
  };
  if (cells[cell] === FENCE) {
    cover(cell === at ? theme.fatal : "#463c38");
    const ways = geometry
      .neighbors(cell)
      .filter((other) => cells[other] === FENCE)
      .map(
        (other) =>
          /** @type {Point} */ ([geometry.x[other] - geometry.x[cell], geometry.y[other] - geometry.y[cell]]),
      );
    drawAt(pen, camera, cell, () => art.fence(pen, ways, gate.includes(cell)));
  } else if (cell === at && ending === "bug") {
    cover(theme.fatal);
  } else if (row === 0 && worm === null) {
    drawAt(pen, camera, cell, () => art.chequers(pen));
  } else if (cells[cell] === COVERED && CLEAR_ROWS.has(row)) cover("#ffffff38");
}
