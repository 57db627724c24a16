/** Convex polygons about the origin, clockwise with y downwards. */

/** @typedef {[number, number]} Point */
/** @typedef {Point[]} Polygon */

/** Each side's outward normal, its length and its distance from the origin. @param {Polygon} polygon */
export function sides(polygon) {
  return polygon.map(([x, y], i) => {
    const [nextX, nextY] = polygon[(i + 1) % polygon.length];
    const length = Math.hypot(nextX - x, nextY - y);
    const nx = (nextY - y) / length;
    const ny = (x - nextX) / length;
    return { nx, ny, length, distance: nx * x + ny * y };
  });
}

/**
 * The polygon with every side moved inwards.
 * @param {Polygon} polygon @param {number} depth
 * @returns {Polygon}
 */
export function inset(polygon, depth) {
  const all = sides(polygon);
  return polygon.map(([x, y], i) => {
    const [a, b] = [all[(i || all.length) - 1], all[i]];
    const mitre = depth / (1 + a.nx * b.nx + a.ny * b.ny);
    return [x - (a.nx + b.nx) * mitre, y - (a.ny + b.ny) * mitre];
  });
}

/** @param {Polygon} polygon @param {number} scale @returns {Polygon} */
export const scaled = (polygon, scale) => polygon.map(([x, y]) => [x * scale, y * scale]);

/** @param {Polygon} polygon @param {number} [radius] of its corners */
export function outline(polygon, radius = 0) {
  const path = new Path2D();
  const [lastX, lastY] = polygon[polygon.length - 1];
  path.moveTo((lastX + polygon[0][0]) / 2, (lastY + polygon[0][1]) / 2);
  const all = sides(polygon);
  polygon.forEach(([x, y], i) => {
    const [a, b] = [all[(i || all.length) - 1], all[i]];
    const turn = a.nx * b.nx + a.ny * b.ny;
    // Sharp corners are rounded less, or they would leave holes where they meet.
    const bend = turn < 0 ? radius * Math.sqrt(Math.max(1 + turn, 0) / (1 - turn)) : radius;
    path.arcTo(x, y, ...polygon[(i + 1) % polygon.length], bend);
  });
  path.closePath();
  return path;
}
