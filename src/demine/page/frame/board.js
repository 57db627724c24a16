/** @import { Mood, Theme } from "../art/themes.js" */
/** @import { Annotations } from "../board/annotations.js" */
/** @import { Look } from "../board/scene.js" */
/** @import { Group, Reason } from "../generated/types.js" */
/** @import { Settings } from "../settings.js" */

import { drawIcons } from "../art/icons.js";
import { themeFor } from "../art/themes.js";
import { percent } from "../board/annotations.js";
import { Geometry } from "../board/geometry.js";
import { UNAIDED } from "../board/scene.js";
import { BoardView } from "../board/view.js";
import { COVERED } from "../generated/constants.js";
import { Controls } from "../input/controls.js";
import { isNumber } from "../net/protocol.js";
import { call } from "../net/transport.js";
import { Signal } from "../signal.js";
import { byId, make } from "../ui/dom.js";
import { bindMap, navigatorCard } from "../ui/map.js";
import { lettered, plain } from "../ui/reasons.js";
import { contentOf, say } from "../ui/speech.js";
import { capital } from "../ui/words.js";
import { CellGestures } from "./gestures.js";

/** The game's board and input, showing any position and belonging to no game. */
export class BareBoard {
  /** The player may have chosen another theme, in another tab. */
  themed = new Signal();
  /** In place of the player's theme. @type {Theme | null} */
  ownTheme = null;

  /** What to call a cell, where its code does not say. @type {(cell: number) => string | undefined} */
  nameOf = () => undefined;

  #settings;
  /** @type {Map<string, Geometry>} */
  #geometries = new Map();
  /** @type {{grid: string, cells: Readonly<Uint8Array>, mood: Mood, look?: Look} | null} */
  #shown = null;

  /** @param {HTMLCanvasElement} canvas @param {Settings} settings */
  constructor(canvas, settings) {
    /** @readonly */ this.view = new BoardView(canvas);
    /** @readonly */ this.gestures = new CellGestures(this.view, (cell) =>
      isNumber(this.#shown?.cells[cell] ?? COVERED),
    );
    this.#settings = settings;
    /** @readonly */ this.controls = new Controls(this.view, this.gestures, settings);
    bindMap(this.view);
    this.controls.cursor.moved.listen((cell) => say(this.describe(cell)));
    settings.changed.listen(() => {
      this.#paint();
      this.themed.emit();
    });
  }

  get theme() {
    return this.ownTheme ?? themeFor(this.#settings.values.theme);
  }

  get shown() {
    return this.#shown;
  }

  /** Fetch a grid, which must be done before it is shown. Throws if there is no such grid. @param {string} grid */
  async load(grid) {
    const geometry = this.#geometries.get(grid) ?? Geometry.parse(await call("boards.geometry", { grid }));
    this.#geometries.set(grid, geometry);
    return geometry;
  }

  /** @param {string} grid @param {Readonly<Uint8Array>} cells @param {Mood} [mood] @param {Look} [look] */
  show(grid, cells, mood = "playing", look = undefined) {
    if (grid !== this.#shown?.grid) {
      this.gestures.interrupted.emit();
      this.view.annotate(null);
      this.view.setOdds(null);
      this.view.setGeometry(this.#geometries.get(grid) ?? null);
      // A position is best taken in whole, even where its cells are too small for a quick game.
      this.view.moveCamera((camera) => camera.large && camera.zoom(0));
    }
    this.#shown = { grid, cells, mood, look };
    this.#paint();
  }

  /** Fit the board to its canvas afresh. */
  refit() {
    this.view.setGeometry(this.#geometries.get(this.#shown?.grid ?? "") ?? null);
  }

  /**
   * Draw annotations, and give the words that go with them, in which letters stand for cells.
   * @param {Reason} reason @param {Annotations} annotations @param {Group[]} [groups] those that are outlined
   */
  explain(reason, annotations, groups) {
    const { view } = this;
    if (!view.camera) return [plain(reason)];
    const { nodes, names } = lettered(
      reason,
      view.camera.geometry,
      (pointed) => view.annotate({ ...annotations, names, pointed }),
      groups,
    );
    view.annotate({ ...annotations, names });
    return nodes;
  }

  /** @param {number} cell */
  describe(cell) {
    const { odds, camera } = this.view;
    const risk = odds?.risks.get(cell);
    const chance = odds && risk !== undefined ? `, risk ${percent(risk, odds.exact)}` : "";
    return `${capital(this.nameOf(cell) ?? contentOf(this.#shown?.cells[cell] ?? 0))}${chance}, ${camera?.geometry.label(cell)}.`;
  }

  #paint() {
    if (!this.#shown) return;
    const { cells, mood, look } = this.#shown;
    this.view.setScene({ cells, theme: this.theme, mood, look, ...UNAIDED });
  }
}

/** @param {string} label how to use the board, for a screen reader */
export const boardCanvas = (label) =>
  make("canvas", { id: "board", tabIndex: 0, role: "application", ariaLabel: label });

/** The page must hold an empty `#board-area`. @param {string} label @param {Settings} settings */
export function mountBoard(label, settings) {
  const canvas = boardCanvas(label);
  byId("board-area").prepend(canvas, navigatorCard());
  drawIcons();
  return new BareBoard(canvas, settings);
}
