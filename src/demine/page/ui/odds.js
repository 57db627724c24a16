/** Odds on a board, with their legend under it. */

/** @import { BoardView } from "../board/view.js" */
/** @import { Overlay } from "../generated/types.js" */
import { byId, setText } from "./dom.js";
import { chance } from "./percent.js";

/** Old odds stay this long for new ones to replace them, or they would blink at every click. */
export const GRACE_MS = 150;

/** @param {BoardView} view @param {Overlay} overlay */
export function showOverlay(view, { exact, safe, mines, cells, risks, rest, proven_only: provenOnly }) {
  const all = new Map(cells.map((cell, i) => [cell, risks[i]]));
  for (const cell of safe) all.set(cell, 0);
  for (const cell of mines) all.set(cell, 1);
  view.setOdds({ risks: all, exact, rest });
  const others = rest === null ? "" : `; elsewhere\u00a0${chance(rest, exact)}`;
  const legend = `${exact ? "Mine risk" : "Estimated risk"} in %${others}`;
  setText(byId("odds-caption"), provenOnly ? "Only what is proven" : legend);
}
