/** Where an arrow key leads on any board: to the next cell on a straight line, so that the opposite key leads back. */

/** @import { Geometry } from "../board/geometry.js" */
/** @import { Point } from "../board/polygon.js" */

/** The line only clips a cell if it crosses less of it than this, in units. */
const LEAST_CHORD = 0.3;
/** Keeps the line off the sides between cells. */
const NUDGE = 0.02;

/**
 * A cell, and the point through which level and upright moves go, so that a column of hexagons does not drift.
 * @typedef {{cell: number, line: Point}} Place
 */

/** @param {Geometry} geometry @param {number} cell @returns {Place} */
export const placeOf = (geometry, cell) => ({ cell, line: [geometry.x[cell], geometry.y[cell]] });

/** @param {Geometry} geometry @param {Place} place @param {Point} direction @returns {Place} */
export function step(geometry, { cell, line }, [dx, dy]) {
  // An upright move is a level one on the turned board.
  const level = dx ? geometry : geometry.turned;
  const sign = dx || dy;
  const next = nextOnLine(level, cell, line[dx ? 1 : 0], sign);
  if (next !== null)
    return { cell: next, line: dx ? [geometry.x[next], line[1]] : [line[0], geometry.y[next]] };
  // The line has run out, but an outline may go on beside it, or there may be an island.
  const beyond = geometry.hasGaps ? nearestBeyond(level, cell, sign) : null;
  return beyond === null ? { cell, line } : placeOf(geometry, beyond);
}

/** @param {Geometry} geometry @param {number} from @param {number} height @param {number} sign */
function nextOnLine(geometry, from, height, sign) {
  const y = height + (height < geometry.height / 2 ? NUDGE : -NUDGE);
  /** @type {{cell: number, along: number, clipped: boolean, lane: number}[]} */
  const met = [];
  geometry.within({ left: 0, top: y, right: geometry.width, bottom: y }, (cell) => {
    const { left, right } = geometry.chord(cell, y);
    const lane = geometry.spot(cell)[geometry.isTurned ? 1 : 0];
    if (right > left) met.push({ cell, along: sign * left, clipped: right - left < LEAST_CHORD, lane });
  });
  // A clipped cell is passed over, unless its whole column would be: some are reached in no other way.
  const lanes = new Set(met.filter(({ clipped }) => !clipped).map(({ lane }) => lane));
  const crossed = met.filter(({ clipped, lane }) => !clipped || !lanes.has(lane));
  crossed.sort((one, other) => one.along - other.along);
  const index = crossed.findIndex(({ cell }) => cell === from) + 1;
  return crossed[geometry.wraps ? index % crossed.length : index]?.cell ?? null;
}

/** @param {Geometry} geometry @param {number} from @param {number} sign */
function nearestBeyond(geometry, from, sign) {
  const { x, y, tile, tiles } = geometry;
  const { left, right } = tiles[tile[from]].box;
  return geometry.nearest([x[from], y[from]], (cell) => sign * (x[cell] - x[from]) > 0.9 * (right - left));
}
