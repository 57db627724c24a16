/** What stands for each cell in 3D, and where. Drawing and hit-testing both go by this list. */

/** @import { Annotations } from "../board/annotations.js" */
/** @import { Frame } from "../board/painter.js" */
/** @import { Point } from "../board/polygon.js" */
/** @import { Body } from "./body.js" */
/** @import { Orbit } from "./orbit.js" */
/** @import { Vector } from "./vector.js" */
import { groupInk } from "../art/marks.js";
import { mentioned } from "../board/annotations.js";
import { aidFor } from "../board/painter.js";
import { codeShown } from "../board/scene.js";
import { COVERED, FATAL_MINE, FLAG, INKS } from "../generated/constants.js";
import { isNumber } from "../net/protocol.js";
import { AXES, along, dot, signOf, spanOf } from "./vector.js";

/**
 * @typedef {object} Piece
 * @property {number} cell
 * @property {number} code
 * @property {"cube" | "token" | "tile"} form a token is a disc that faces the viewer
 * @property {number} size its side or diameter, in cells
 * @property {Point} at
 * @property {number} depth how many slices lie before it
 * @property {boolean} faint whether it is only a trace of the cell, which hides nothing
 * @property {boolean} overflagged
 * @property {string} [ink] the colour that a hint rings it with
 */

const CUBE = 0.8;
const FLAGGED_CUBE = 0.66;
const SPARSE_CUBE = 0.56;
const SPENT_CUBE = 0.42;
const TRACE = 0.26;
const TOKEN = 0.64;
const DEEP_TOKEN = 0.42;
/** A face that is turned further away is a mere line. */
const EDGE_ON = 0.02;

/** The outward directions of the sides of a box that the viewer sees. @param {Orbit} orbit */
export const facesSeen = ({ stance: { out } }) =>
  AXES.filter((axis) => Math.abs(out[axis]) > EDGE_ON).map((axis) => along(axis, signOf(out[axis])));

/** @param {Annotations} annotations */
function inksOf({ region = [], clues = [], groups = [], best = [], start = [], pointed = [] }) {
  /** @type {[readonly number[], string][]} */
  const rings = [[[...region, ...clues], INKS.clue]];
  for (const [i, { cells }] of groups.entries()) rings.push([cells, groupInk(i)]);
  rings.push([[...best, ...start], INKS.safe], [pointed, INKS.text]);
  return new Map(rings.flatMap(([cells, ink]) => cells.map((cell) => /** @type {const} */ ([cell, ink]))));
}

/** The cells that a hint is about, if one is shown. @param {Frame} frame @param {Annotations} annotations */
function subjectOf({ scene }, annotations) {
  const cells = mentioned({ ...annotations, start: [] });
  return scene.mood === "playing" && cells.size ? cells : null;
}

/**
 * Every piece that can be seen, from the back to the front.
 * @param {Body} body @param {Orbit} orbit @param {Frame} frame @param {Annotations} annotations
 */
export function piecesOf(body, orbit, frame, annotations) {
  const { scene, camera } = frame;
  const { centres, facings } = body;
  const { out } = orbit.stance;
  const { axis, low, high } = body.cut(orbit.goal);
  const [inks, subject] = [inksOf(annotations), subjectOf(frame, annotations)];
  const aids = facings ? scene : { ...scene, dimFinished: true, mood: /** @type {const} */ ("playing") };
  // Numbers from every slice at once could not be told apart.
  const deepest = scene.mood === "playing" ? 1 : 0;
  /** @type {Piece[]} */
  const pieces = [];
  centres.forEach((centre, cell) => {
    const at = centre[axis];
    if (facings ? dot(facings[cell], out) <= EDGE_ON : at < low[axis] || at > high[axis]) return;
    const code = codeShown(scene, cell);
    const aid = code && isNumber(code) ? aidFor(aids, camera.geometry, cell) : null;
    const named = !!subject?.has(cell);
    const depth = facings ? 0 : Math.floor(out[axis] < 0 ? at - low[axis] : high[axis] - at);
    const spent = !named && (aid === "dim" || (!facings && code === 0));
    const aside = !named && !facings && (!!subject || (isNumber(code) && depth > deepest));
    // What tells nothing is left out behind the first slice.
    if (depth && isNumber(code) && (spent || (aside && subject))) return;
    /** @type {Piece} */
    const piece = {
      cell,
      code,
      form: facings ? "tile" : code >= COVERED ? "cube" : "token",
      size: 1,
      at: orbit.project(centre),
      depth,
      faint: spent || aside,
      overflagged: aid === "tint",
      ink: inks.get(cell),
    };
    if (!facings) piece.size = sizeOf(piece, named, scene.mood === "lost");
    pieces.push(piece);
  });
  if (facings) return pieces;
  /** Traces cover nothing that they could mislead about, and nothing covers the fatal mine. @param {Piece} piece */
  const tier = ({ code, faint, depth }) =>
    code === FATAL_MINE ? 1 : faint && (depth || subject || !deepest) ? -1 : 0;
  // Slice by slice is a true order for equal cubes, and lets a pane be drawn behind the first.
  return pieces.sort(
    (a, b) => tier(a) - tier(b) || b.depth - a.depth || dot(centres[a.cell], out) - dot(centres[b.cell], out),
  );
}

/** @param {Piece} piece @param {boolean} named by a hint @param {boolean} lost */
function sizeOf({ form, code, depth, faint }, named, lost) {
  if (form === "token") {
    if (code === FATAL_MINE) return 1;
    return depth && !named && isNumber(code) ? DEEP_TOKEN : TOKEN;
  }
  if (faint) return TRACE;
  if (named) return SPARSE_CUBE;
  if (code === FLAG) return FLAGGED_CUBE;
  // The mines must show between the cubes.
  return lost ? SPENT_CUBE : CUBE;
}

/** Whether a point, from the middle of a square, lies on it. @param {Orbit} orbit @param {Vector} facing @param {number} side @param {Point} point */
function onSquare(orbit, facing, side, [x, y]) {
  const [[a, b], [c, d]] = spanOf(facing).map((direction) => orbit.flatten(direction));
  const limit = (Math.abs(a * d - b * c) * side) / 2;
  return Math.abs(x * d - y * c) <= limit && Math.abs(a * y - b * x) <= limit;
}

/** The nearest cell that is seen at a point. @param {Piece[]} pieces @param {Body} body @param {Orbit} orbit @param {Point} point */
export function pick(pieces, { facings }, orbit, [x, y]) {
  const [{ scale }, faces] = [orbit, facesSeen(orbit)];
  const under = pieces.filter(({ cell, form, size, at }) => {
    const [dx, dy] = [x - at[0], y - at[1]];
    if (Math.hypot(dx, dy) > (form === "token" ? size / 2 : size) * scale) return false;
    if (facings) return onSquare(orbit, facings[cell], size, [dx, dy]);
    if (form === "token") return true;
    return faces.some((facing) => {
      const [u, v] = orbit.flatten(facing);
      return onSquare(orbit, facing, size, [dx - (u * size) / 2, dy - (v * size) / 2]);
    });
  });
  return (under.findLast(({ faint, code }) => !faint || code >= COVERED) ?? under.at(-1))?.cell ?? null;
}
