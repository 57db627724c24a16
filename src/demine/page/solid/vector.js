/** Points and directions in space: x to the right, y down and z away from a viewer at the front. */

/** @typedef {readonly number[]} Vector */

export const AXES = [0, 1, 2];

/** @param {Vector} a @param {Vector} b */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @param {Vector} point @param {Vector} direction @param {number} length @returns {Vector} */
export const moved = (point, direction, length) => AXES.map((i) => point[i] + length * direction[i]);

/** @param {number} axis @param {number} [length] @returns {Vector} */
export const along = (axis, length = 1) => AXES.map((i) => (i === axis ? length : 0));

/** The axis that a direction follows most closely. @param {Vector} direction @param {number[]} [among] */
export const mainAxis = (direction, among = AXES) =>
  among.reduce((best, axis) => (Math.abs(direction[axis]) > Math.abs(direction[best]) ? axis : best));

/** @param {number} value */
export const signOf = (value) => (value < 0 ? -1 : 1);

/** Two directions within a face, rightwards and downwards as seen from outside. @param {Vector} facing */
export function spanOf([x, y, z]) {
  return y ? [along(0), along(2, y)] : [[-z, 0, x], along(1)];
}
