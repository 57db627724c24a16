/** @import { BoardView } from "../board/view.js" */
/** @import { Overlay } from "../generated/types.js" */
/** @import { GameSession } from "./session.js" */
import { isOver } from "../net/protocol.js";
import { byId, setText } from "../ui/dom.js";
import { chance } from "../ui/percent.js";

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

/** Keep the odds on the board, and the one figure for all other cells under it. @param {GameSession} session @param {BoardView} view */
export function bindOverlay(session, view) {
  let timer = 0;

  /** @param {string} caption */
  function clear(caption) {
    clearTimeout(timer);
    view.setOdds(null);
    setText(byId("odds-caption"), caption);
  }

  session.odds.listen(({ game, odds }) => {
    if (game !== session.state?.game || !session.state.overlay) return;
    clearTimeout(timer);
    showOverlay(view, odds);
  });

  session.changed.listen(({ state, before, fresh, opened, covered }) => {
    if (!state.overlay || isOver(state)) clear("");
    else if (state.status === "ready") clear("Odds come after the first click");
    else if (fresh || !before?.overlay || isOver(before) || covered || opened.length) {
      clearTimeout(timer);
      // What was certain still is, unless a number has gone.
      if (fresh || covered) view.setOdds(null);
      timer = setTimeout(() => clear("Working out the odds…"), GRACE_MS);
    }
  });
}
