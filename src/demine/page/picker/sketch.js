/** A grid as a small plain drawing, with one cell and its neighbours picked out. The style gives the colours. */

import { Geometry, grown } from "../board/geometry.js";
import { traitsOf } from "../board/traits.js";
import { call } from "../net/transport.js";
/** @import { Box } from "../board/geometry.js" */
import { makeSvg } from "../ui/dom.js";

/** How far a close look reaches from its cell, in units. */
const CLOSE_LOOK = 2.7;

/** Null if there is no such grid. A sketch only illustrates, so the reason is told elsewhere. @param {string} grid */
export const geometryOf = (grid) => call("boards.geometry", { grid }).then(Geometry.parse, () => null);

export const blankSketch = () => makeSvg("svg", { class: "sketch", "aria-hidden": "true" });

/** The cell that best shows who is whose neighbour. @param {Geometry} geometry */
function exampleOf(geometry) {
  if (geometry.wraps) return 0;
  const most = geometry.mostNeighbors;
  const full = (/** @type {number} */ cell) => geometry.neighbors(cell).length === most;
  return geometry.nearest([geometry.width / 2, geometry.height / 2], full) ?? 0;
}

/**
 * @param {SVGSVGElement} svg @param {Geometry} geometry
 * @param {boolean} [closely] whether to show only a patch of the tiling
 */
export function drawSketch(svg, geometry, closely = false) {
  const example = exampleOf(geometry);
  const [x, y] = [geometry.x[example], geometry.y[example]];
  /** @type {Box} */
  const box = closely
    ? grown({ left: x, top: y, right: x, bottom: y }, CLOSE_LOOK)
    : { left: 0, top: 0, right: geometry.width, bottom: geometry.height };
  const layers = {
    cells: [...geometry.tile.keys()],
    around: geometry.neighbors(example),
    example: [example],
  };
  const paths = Object.entries(layers).map(([name, cells]) =>
    makeSvg("path", {
      class: name,
      d: cells.map((cell) => `M${geometry.corners(cell).join(" ")}Z`).join(""),
    }),
  );
  svg.setAttribute("viewBox", [box.left, box.top, box.right - box.left, box.bottom - box.top].join(" "));
  svg.classList.toggle("close", closely);
  svg.replaceChildren(...paths);
}

/** Whether a shape is known by its tiling, as against its outline. @param {Geometry} geometry @param {boolean} takesMask */
export function isTiling(geometry, takesMask) {
  const { evident, coverage } = traitsOf(geometry);
  return evident && (takesMask || coverage > 0.8);
}
