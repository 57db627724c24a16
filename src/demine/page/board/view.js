/** @import { SolidView } from "../solid/view.js" */
/** @import { Annotations, Bbbv, Odds } from "./annotations.js" */
/** @import { Box, Geometry } from "./geometry.js" */
/** @import { Frame } from "./painter.js" */
/** @import { Point } from "./polygon.js" */
/** @import { Highlights, Scene } from "./scene.js" */
/** @import { Viewpoint } from "./snapshot.js" */
import { Signal } from "../signal.js";
import { Annotator } from "./annotator.js";
import { Camera } from "./camera.js";
import { grown, shifted } from "./geometry.js";
import { Overview } from "./overview.js";
import { Painter } from "./painter.js";
import { Ripple } from "./ripple.js";
import { noHighlights } from "./scene.js";
import { Snapshot } from "./snapshot.js";
import { penOf } from "./sprites.js";

/** Past this many changed cells or areas, redrawing everything is quicker than finding out what to redraw. */
const MANY_CELLS = 2000;
const MANY_AREAS = 16;
/** How long a zoom must rest before a crowded view is drawn sharply again. */
const SHARPEN_MS = 120;

/** The board on its canvas. It draws at most once a frame, and only what changed. */
export class BoardView {
  /** @type {Signal<Camera>} */
  painted = new Signal();
  /** @type {Signal<Geometry | null>} */
  regridded = new Signal();

  #pen;
  #painter;
  /** @type {Geometry | null} */
  #geometry = null;
  /** Whether a board may lie on its side, where that gives larger cells. Set it before the geometry. */
  mayTurn = true;
  #cellSize = 0;
  /** @type {Camera | null} */
  #camera = null;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Overview | null} */
  #overview = null;
  #highlights = noHighlights();
  /** @type {Annotations | null} */
  #annotations = null;
  /** @type {Odds | null} */
  #odds = null;
  /** @type {Bbbv | null} */
  #bbbv = null;
  /** @type {Annotator | undefined} */
  #annotator;
  #ripple = new Ripple();
  /** @type {Box[]} on the board */
  #dirty = [];
  /** @type {Viewpoint | null} where the picture on the canvas was taken */
  #drawn = null;
  /** @type {Snapshot | null} */
  #snapshot = null;
  #sharpenTimer = 0;
  #scheduled = false;
  /** @type {SolidView | "awaited" | null} */
  #standIn = null;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    /** @readonly */ this.canvas = canvas;
    this.#pen = penOf(canvas);
    this.#painter = new Painter(this.#pen);
    new ResizeObserver(() => this.#resize()).observe(canvas);
    this.#watchDensity();
    canvas.addEventListener("contextrestored", () => this.#redraw());
  }

  /** Null while there is no board to show. */
  get camera() {
    return this.#camera;
  }

  /** What draws the board and finds its cells in place of the flat picture, if anything does. */
  get standIn() {
    return this.#standIn === "awaited" ? null : this.#standIn;
  }

  /** @returns {Readonly<Highlights>} */
  get highlights() {
    return this.#highlights;
  }

  get annotations() {
    return this.#annotations;
  }

  get odds() {
    return this.#odds;
  }

  get bbbv() {
    return this.#bbbv;
  }

  /** Whether the canvas is up to date. */
  get settled() {
    return this.#camera !== null && !this.#scheduled && !this.#snapshot && this.#standIn !== "awaited";
  }

  get overview() {
    if (this.#camera && this.#scene) this.#overview ??= new Overview(this.#camera.geometry, this.#scene);
    return this.#overview;
  }

  /** @param {Geometry | null} geometry */
  setGeometry(geometry) {
    this.#geometry = geometry;
    this.#camera = null;
    this.#highlights = noHighlights();
    this.regridded.emit(geometry);
    this.#aim();
  }

  /** @param {number} cellSize in CSS pixels, or 0 to fit the canvas */
  setCellSize(cellSize) {
    if (cellSize === this.#cellSize) return;
    this.#cellSize = cellSize;
    this.#camera = null;
    this.#aim();
  }

  /** While one is awaited, nothing is drawn or hit. @param {SolidView | "awaited" | null} standIn */
  setStandIn(standIn) {
    if (standIn === this.#standIn) return;
    this.#standIn = standIn;
    this.#camera = null;
    this.#aim();
  }

  /** @param {Scene} scene */
  setScene(scene) {
    const old = new Map(Object.entries(this.#scene ?? {}));
    if (Object.entries(scene).every(([key, value]) => old.get(key) === value)) return;
    if (scene.cells !== this.#scene?.cells) this.#ripple = new Ripple();
    this.#scene = scene;
    this.#overview = null;
    this.#redraw();
  }

  /** @param {number[]} changed @param {number[]} opened @param {number} [origin] the cell that was played */
  update(changed, opened, origin) {
    if (!this.#camera || !changed.length) return;
    const { geometry } = this.#camera;
    this.#overview?.update(changed);
    if (changed.length > MANY_CELLS || this.#snapshot) {
      this.#redraw();
      return;
    }
    // A number's look can depend on the flags around it.
    this.#touch(changed.flatMap((cell) => [cell, ...geometry.neighbors(cell)]));
    if (this.#scene?.theme.relief === "turf") this.#ripple.add(geometry, opened, origin ?? opened[0]);
  }

  /** @param {keyof Highlights} kind @param {number[]} cells */
  highlight(kind, cells) {
    const old = this.#highlights[kind];
    if (old.length === cells.length && old.every((cell, i) => cell === cells[i])) return;
    this.#highlights[kind] = cells;
    // While anything moves, a browser holds the reply to a click back until it has drawn another frame.
    if (kind === "pressed" && cells.length) this.#ripple.finish();
    this.#touch(old);
    this.#touch(cells);
  }

  /** Draw these over the cells until others, or none, replace them. @param {Annotations | null} annotations */
  annotate(annotations) {
    if (annotations === this.#annotations) return;
    this.#annotations = annotations;
    this.#reannotate();
  }

  /** @param {Odds | null} odds */
  setOdds(odds) {
    if (odds === this.#odds) return;
    this.#odds = odds;
    this.#reannotate();
  }

  /** Outline the openings and dot the other clicks. @param {Bbbv | null} bbbv */
  setBbbv(bbbv) {
    if (bbbv === this.#bbbv) return;
    this.#bbbv = bbbv;
    this.#reannotate();
  }

  /** @param {(camera: Camera | SolidView) => void} move */
  moveCamera(move) {
    if (this.#camera) move(this.standIn ?? this.#camera);
    this.#schedule();
  }

  /** From too far to aim, a click comes closer instead of playing. Says whether it did. @param {number} cell */
  approach(cell) {
    if (!this.#camera?.distant) return false;
    const { x, y } = this.#camera.geometry;
    this.#camera.approach([x[cell], y[cell]]);
    this.#schedule();
    return true;
  }

  /** A point of the window on the canvas. @param {{clientX: number, clientY: number}} point @returns {Point} */
  locate({ clientX, clientY }) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return [((clientX - left) * this.canvas.width) / width, ((clientY - top) * this.canvas.height) / height];
  }

  /** @param {{clientX: number, clientY: number}} point */
  cellAt(point) {
    const camera = this.#camera;
    if (!camera || document.elementFromPoint(point.clientX, point.clientY) !== this.canvas) return null;
    if (this.#standIn) return this.standIn?.cellAt(this.locate(point)) ?? null;
    return camera.geometry.cellAt(camera.toBoard(this.locate(point)));
  }

  #reannotate() {
    const [annotations, odds, bbbv] = [this.#annotations, this.#odds, this.#bbbv];
    this.#annotator = annotations || odds || bbbv ? new Annotator(annotations ?? {}, odds, bbbv) : undefined;
    this.#redraw();
  }

  #watchDensity() {
    const changed = () => {
      this.#resize();
      this.#watchDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
  }

  #resize() {
    this.#aim();
    // Resizing blanks a canvas, and the next frame would be too late to hide that.
    this.#paint();
  }

  /** Fit the board to the canvas, unless the player has zoomed in on a part of it. */
  #aim() {
    if (!this.#geometry) return;
    const { width, height } = this.canvas.getBoundingClientRect();
    // A canvas that is put away keeps its view for when it comes back.
    if (!width && this.#camera) return;
    this.canvas.width = Math.max(1, Math.round(width * devicePixelRatio));
    this.canvas.height = Math.max(1, Math.round(height * devicePixelRatio));
    const old = this.#camera;
    const frame = /** @type {const} */ ([
      this.#geometry,
      this.canvas.width,
      this.canvas.height,
      devicePixelRatio,
      this.#cellSize,
    ]);
    const camera = this.mayTurn ? Camera.facing(...frame) : new Camera(...frame);
    if (old?.geometry !== camera.geometry) this.#overview = null;
    // The zoom of a canvas that has never been shown is not the player's.
    else if (old.width > 1 && (old.zoomedIn || (old.large && camera.large))) {
      camera.look(old.toBoard(old.middle), (old.scale * camera.density) / old.density);
    }
    this.#camera = camera;
    this.#redraw();
  }

  /** @param {number[]} cells */
  #touch(cells) {
    if (!this.#camera || !cells.length) return;
    this.#dirty.push(grown(this.#camera.geometry.boxOf(cells), 0.1));
    this.#schedule();
  }

  #redraw() {
    this.#drawn = this.#snapshot = null;
    this.#schedule();
  }

  #schedule() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame(() => {
      this.#scheduled = false;
      this.#paint();
    });
  }

  #paint() {
    const [camera, scene] = [this.#camera, this.#scene];
    if (!camera || !scene || this.#standIn === "awaited") return;
    const shrinking = this.#ripple.advance();
    if (shrinking.size) this.#touch([...shrinking.keys()]);
    /** @type {Frame} */
    const frame = { camera, scene, highlights: this.#highlights, shrinking };
    if (!scene.hidden) frame.annotator = this.#annotator;
    this.#keepUpWithZoom(camera);
    if (this.#standIn) {
      if (this.#standIn.paint(frame)) this.#schedule();
    } else if (camera.distant || this.#snapshot) {
      this.#painter.paint({ ...frame, overview: this.overview ?? undefined }, camera.frame);
      if (!camera.distant) this.#snapshot?.draw(this.#pen, camera);
    } else for (const area of this.#staleAreas(camera)) this.#painter.paint(frame, area);
    this.#dirty = [];
    this.#drawn = { scale: camera.scale, left: camera.left, top: camera.top };
    this.painted.emit(camera);
  }

  /** @param {Camera} camera */
  #keepUpWithZoom({ scale, width, height, geometry }) {
    const drawn = this.#drawn;
    if (!drawn || drawn.scale === scale) return;
    const crowded = Math.min(geometry.size, (width * height) / scale ** 2) > MANY_CELLS;
    this.#snapshot = crowded ? (this.#snapshot ?? new Snapshot(this.canvas, drawn)) : null;
    clearTimeout(this.#sharpenTimer);
    if (crowded) this.#sharpenTimer = setTimeout(() => this.#redraw(), SHARPEN_MS);
  }

  /** Slide the old picture to where the camera now has it, and list what is left to draw. @param {Camera} camera */
  #staleAreas(camera) {
    const { frame, width, height } = camera;
    const drawn = this.#drawn;
    if (drawn?.scale !== camera.scale || this.#dirty.length > MANY_AREAS) return [frame];
    const [dx, dy] = [camera.left - drawn.left, camera.top - drawn.top];
    if (Math.abs(dx) >= width || Math.abs(dy) >= height) return [frame];
    if (dx || dy) {
      this.#pen.globalCompositeOperation = "copy";
      this.#pen.drawImage(this.canvas, dx, dy);
      this.#pen.globalCompositeOperation = "source-over";
    }
    return [
      dx > 0 ? { ...frame, right: dx } : { ...frame, left: width + dx },
      dy > 0 ? { ...frame, bottom: dy } : { ...frame, top: height + dy },
      ...this.#dirty.flatMap((box) =>
        camera.geometry.copies.map(([x, y]) => camera.boxToCanvas(shifted(box, x, y))),
      ),
    ];
  }
}
