/** @import { Geometry } from "../../board/geometry.js" */
/** @import { BoardView } from "../../board/view.js" */
/** @import { TimelineData as Timeline } from "../../generated/types.js" */
/** @import { Playback } from "./playback.js" */

import { penOf } from "../../board/sprites.js";
import { DEEP_GROUP_INKS, INKS } from "../../generated/constants.js";
import { make } from "../../ui/dom.js";
import { countUpTo } from "./cursor.js";

const TRAIL_MS = 2000;
const RIPPLE_MS = 350;
/** Between recorded clicks, the pointer is shown travelling for no longer than this. */
const TRAVEL_MS = 400;
const FADES = 8;
const ARROW = new Path2D("M0 0V16l4-3.6 2.8 6.2 2.6-1.2-2.7-6H12z");

/** @typedef {{times: number[], xs: number[], ys: number[]}} Track */

/** @param {Track} track @param {number} ms @param {number} x @param {number} y */
function extend({ times, xs, ys }, ms, x, y) {
  times.push(ms);
  xs.push(x);
  ys.push(y);
}

/** The pointer, the way that it came, and its clicks, on a canvas over the board. */
export class Trail {
  shown = true;

  #view;
  #canvas = make("canvas", { id: "trail" });
  /** @type {{playback: Playback, geometry: Geometry, track: Track, targets: Timeline["targets"], recorded: boolean} | null} */
  #game = null;

  /** @param {BoardView} view */
  constructor(view) {
    this.#view = view;
    view.canvas.after(this.#canvas);
    view.painted.listen(() => this.draw());
  }

  /** Without a recorded mouse, the path runs from click to click. @param {Playback} playback @param {Geometry} geometry @param {Timeline} timeline @param {number[]} mouse */
  follow(playback, geometry, { targets }, mouse) {
    /** @type {Track} */
    const track = { times: [], xs: [], ys: [] };
    for (let i = 0; i < mouse.length; i += 3) extend(track, mouse[i], mouse[i + 1], mouse[i + 2]);
    for (const [index, cell] of mouse.length ? [] : targets.entries()) {
      if (cell === null) continue;
      const [ms, last] = [playback.cursor.times[index], track.times.length - 1];
      if (ms - track.times[last] > TRAVEL_MS) extend(track, ms - TRAVEL_MS, track.xs[last], track.ys[last]);
      extend(track, ms, geometry.x[cell], geometry.y[cell]);
    }
    this.#game = { playback, geometry, track, targets, recorded: mouse.length > 0 };
  }

  forget() {
    this.#game = null;
    this.draw();
  }

  draw() {
    const { camera, canvas: board } = this.#view;
    const [canvas, game] = [this.#canvas, this.#game];
    if (canvas.width !== board.width || canvas.height !== board.height)
      Object.assign(canvas, { width: board.width, height: board.height });
    const pen = penOf(canvas);
    pen.clearRect(0, 0, canvas.width, canvas.height);
    // It would hide the very cells that a chosen move's reason points at.
    if (!camera || !game || !this.shown || game.playback.chosen >= 0) return;
    const { playback, geometry, track, targets, recorded } = game;
    const { ms, cursor } = playback;
    const { density, scale } = camera;
    /** Null off the board, where some formats keep no position. @param {number} x @param {number} y */
    const place = (x, y) =>
      x < 0 || y < 0 || x >= geometry.width || y >= geometry.height
        ? null
        : camera.toCanvas(camera.geometry === geometry ? [x, y] : [y, x]);

    const { times, xs, ys } = track;
    const end = countUpTo(times, ms);
    const first = Math.max(countUpTo(times, ms - TRAIL_MS) - 1, 0);
    const points = times
      .slice(first, end)
      .map((at, i) => ({ at, spot: place(xs[first + i], ys[first + i]) }));
    if (!recorded && end > 0 && end < times.length) {
      const share = (ms - times[end - 1]) / (times[end] - times[end - 1]);
      const [x, y] = [xs, ys].map((axis) => axis[end - 1] + share * (axis[end] - axis[end - 1]));
      points.push({ at: ms, spot: place(x, y) });
    }
    const stretches = Array.from({ length: FADES }, () => new Path2D());
    points.forEach(({ at, spot }, i) => {
      const [from, stretch] = [points[i - 1]?.spot, stretches[Math.floor((FADES * (ms - at)) / TRAIL_MS)]];
      if (!from || !spot || !stretch) return;
      stretch.moveTo(...from);
      stretch.lineTo(...spot);
    });
    pen.save();
    pen.lineCap = pen.lineJoin = "round";
    /** @param {Path2D} path @param {number} strength */
    const trace = (path, strength) => {
      pen.globalAlpha = strength;
      pen.strokeStyle = "#ffffffb0";
      pen.lineWidth = 4.5 * density;
      pen.stroke(path);
      pen.strokeStyle = DEEP_GROUP_INKS[1];
      pen.lineWidth = 2.2 * density;
      pen.stroke(path);
    };
    for (let age = FADES - 1; age >= 0; age--) trace(stretches[age], 1 - age / FADES);
    const oldest = Math.max(countUpTo(cursor.times, ms - RIPPLE_MS), cursor.count - FADES);
    for (let index = oldest; index < cursor.count; index++) {
      const [cell, age] = [targets[index], (ms - cursor.times[index]) / RIPPLE_MS];
      const spot = cell === null ? null : place(geometry.x[cell], geometry.y[cell]);
      const ring = new Path2D();
      if (spot) ring.arc(...spot, Math.max(scale * (0.4 + 0.3 * age), 4 * density), 0, 2 * Math.PI);
      trace(ring, 1 - age);
    }
    const tip = points.at(-1)?.spot;
    if (tip) {
      pen.transform(density, 0, 0, density, ...tip);
      Object.assign(pen, { globalAlpha: 1, fillStyle: "#ffffff", strokeStyle: INKS.text, lineWidth: 1.3 });
      pen.fill(ARROW);
      pen.stroke(ARROW);
    }
    pen.restore();
  }
}
