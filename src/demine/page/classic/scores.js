/** @import { Game } from "./game.js" */
/** @import { Category, Scores } from "../generated/types.js" */

import { progressLink } from "../addresses.js";
import { placeAmong } from "../net/history.js";
import { call } from "../net/transport.js";
import { dialogOpener } from "../ui/dialog.js";
import { byId, make, messageOf, setText } from "../ui/dom.js";
import { bestRow, historyRow } from "../ui/past.js";
import { rate } from "../ui/percent.js";
import { capital } from "../ui/words.js";

/** @param {Scores} scores */
function showTotals({ tally: { played, won, streak, best_streak }, best }) {
  const totals = {
    "Ranked wins": `${won}/${played}`,
    "Win rate": !played ? "–" : rate(won / played),
    Streak: String(streak),
    "Best streak": String(best_streak),
  };
  byId("totals").replaceChildren(
    ...Object.entries(totals).map(([name, value]) =>
      make("div", {}, make("dt", {}, name), make("dd", {}, value)),
    ),
  );
  byId("best-rows").replaceChildren(...best.map(bestRow));
  byId("best").hidden = best.length === 0;
  byId("no-best").hidden = best.length > 0;
}

/** @param {unknown} error */
const complain = (error) => setText(byId("scores-error"), capital(messageOf(error)));

/** The dialog of best times and history. @param {Game} game */
export function scoresDialog(game) {
  const { session } = game;
  const select = byId("category", HTMLSelectElement);
  /** @type {Category[]} */
  let categories = [];
  let requests = 0;

  /** @param {Category} category @param {number} [before] the last game shown, to add older ones to it */
  async function load(category, before) {
    const request = ++requests;
    const scores = await call("history.scores", { category, before }).catch(messageOf);
    if (request !== requests) return;
    setText(byId("scores-error"), typeof scores === "string" ? capital(scores) : "");
    if (typeof scores === "string") return;
    const place = placeAmong(scores.categories, category);
    categories = place < 0 ? [category, ...scores.categories] : scores.categories;
    const names = place < 0 ? [scores.name, ...scores.names] : scores.names;
    select.replaceChildren(...names.map((name) => new Option(name)));
    select.selectedIndex = Math.max(place, 0);
    showTotals(scores);
    byId("to-progress", HTMLAnchorElement).href = progressLink(category);
    const rows = byId("history-rows");
    if (before === undefined) rows.replaceChildren();
    rows.append(...scores.history.map((game) => historyRow(game, () => load(category), complain)));
    byId("history").hidden = !rows.hasChildNodes();
    byId("older").hidden = !scores.more;
    byId("older").onclick = () => load(category, scores.history.at(-1)?.id);
  }

  select.onchange = () => load(categories[select.selectedIndex]);
  return dialogOpener("scores-dialog", () => session.state && load(session.state.category));
}
