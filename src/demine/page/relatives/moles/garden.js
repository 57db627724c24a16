/** @import { Look } from "../../board/scene.js" */
/** @import { Frame } from "../../board/painter.js" */
/** @import { BareBoard } from "../../frame/board.js" */
/** @import { Mood } from "../../art/themes.js" */
/** @import { PatrolView as View } from "../../generated/types.js" */

import { write } from "../../art/digits.js";
import { varietyOf } from "../../board/painter.js";
import { isStill } from "../../board/ripple.js";
import { COVERED } from "../../generated/constants.js";
import { Motion } from "../motion.js";
import { drawAt, Figure } from "../walk/figure.js";
import * as art from "./art.js";
import { hasSpare, isGrass, isPaved } from "./view.js";

const EFFECT_MS = 520;
const HOVER_MS = 160;

/** The garden on the bare board. */
export class Garden {
  #board;
  #buggy;
  /** @type {View | null} */
  #view = null;
  /** The buggy's last move, in columns and rows. */
  #heading = [0, -1];
  #isArmed = false;
  /** @type {{cell: number, isCatch: boolean, began: number}[]} */
  #effects = [];

  /** @param {BareBoard} board */
  constructor(board) {
    this.#board = board;
    this.#buggy = new Figure(board.view);
  }

  /** @param {View} view @param {View | null} before of the same lawn @param {Mood} mood */
  async show(view, before, mood) {
    const board = this.#board;
    const geometry = await board.load(view.grid);
    const cells = Uint8Array.from(view.numbers, (number, cell) =>
      isGrass(view, cell) ? COVERED : (number ?? 0),
    );
    /** @type {Look} */
    const look = {
      cell: (pen, frame, cell, _x, _y, usual) => drawCell(pen, frame, view, cell, usual),
      over: (pen, frame) => this.#drawFigures(pen, frame, view),
    };
    this.#view = view;
    board.show(view.grid, cells, mood, look);
    if (!before) [this.#heading, this.#effects] = [[0, -1], []];
    const [event, cell] = (before && before.moves !== view.moves && view.last) || [];
    this.#buggy.moveTo(view.at, !before ? 0 : event === "hovered" ? HOVER_MS : undefined);
    if (!before || cell === undefined) return;
    const [from, to] = [cell === view.at ? before.at : view.at, cell].map((each) => geometry.spot(each));
    this.#heading = [to[0] - from[0], to[1] - from[1]];
    if (event !== "drove" && event !== "hovered" && !isStill()) this.#startEffect(cell, event === "caught");
  }

  /** @param {boolean} isArmed */
  arm(isArmed) {
    this.#isArmed = isArmed;
    if (this.#view) this.#board.view.update([this.#view.at], []);
  }

  /** @param {number} cell @param {boolean} isCatch */
  #startEffect(cell, isCatch) {
    const effect = { cell, isCatch, began: performance.now() };
    this.#effects.push(effect);
    new Motion().run(() => {
      if (!this.#effects.includes(effect)) return false;
      this.#board.view.update([cell], []);
      if (performance.now() - effect.began >= EFFECT_MS)
        this.#effects.splice(this.#effects.indexOf(effect), 1);
      return this.#effects.includes(effect);
    });
  }

  /** @param {CanvasRenderingContext2D} pen @param {Frame} frame @param {View} view */
  #drawFigures(pen, { camera, scene }, view) {
    const [dx, dy] = camera.geometry.isTurned ? [...this.#heading].reverse() : this.#heading;
    const number = view.numbers[view.at] ?? 0;
    this.#buggy.draw(pen, camera, () =>
      art.buggy(pen, scene.theme, Math.atan2(dy, dx), number, this.#isArmed),
    );
    const [toX, toY] = this.#buggy.point(camera);
    for (const { cell, isCatch, began } of this.#effects) {
      const time = Math.min(1, (performance.now() - began) / EFFECT_MS);
      drawAt(pen, camera, cell, () => {
        if (!isCatch) return art.blast(pen, time);
        // It pops up, and is then drawn towards the buggy, though never out of the area that is repainted.
        const [x, y] = [toX - camera.geometry.x[cell], toY - camera.geometry.y[cell]];
        const pull = (1.6 * time ** 4) / Math.max(1, Math.hypot(x, y));
        const size = Math.min(1.25, 0.6 + 4 * time) * (1 - time ** 4);
        pen.translate(x * pull, y * pull - 0.5 * Math.sin(Math.PI * time));
        pen.scale(size, size);
        art.mole(pen);
      });
    }
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Frame} frame @param {View} view @param {number} cell @param {() => void} usual */
function drawCell(pen, { camera, scene: { theme } }, view, cell, usual) {
  const [mark, number, { geometry }] = [view.marks[cell], view.numbers[cell], camera];
  /** @type {import("./art.js").Joins} */
  const joins = (dx, dy) => {
    const [column, row] = geometry.spot(cell);
    const other = geometry.isTurned
      ? geometry.cell(column + dy, row + dx)
      : geometry.cell(column + dx, row + dy);
    return other !== null && view.marks[other] === mark;
  };
  if (mark in art.OBSTACLES) {
    drawAt(pen, camera, cell, () => art.OBSTACLES[mark](pen, theme, joins, varietyOf(cell)));
    return;
  }
  if (!isPaved(view, cell)) usual();
  drawAt(pen, camera, cell, () => {
    const [isHole, hasMole] = [view.holes.includes(cell), view.moles.includes(cell)];
    if (isPaved(view, cell)) art.paving(pen, theme);
    if (hasMole || (isHole && number === null)) art.hole(pen, theme);
    else if (isHole) art.filledHole(pen, theme);
    if (view.scars.includes(cell)) art.scar(pen, theme);
    if (hasMole) art.mole(pen);
    else if (hasSpare(view, cell)) art.spare(pen);
    else if (number && (isHole || isPaved(view, cell))) art.reading(pen, theme, number);
    else if (number === null && !isHole && !isGrass(view, cell)) {
      pen.scale(0.7, 0.7);
      write(pen, "?", `${theme.digits[7]}a0`, false);
    }
  });
}
