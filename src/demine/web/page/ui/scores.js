/** @import { Best, Category, Options, PastGame, Scores } from "../net/protocol.js" */
/** @import { Table } from "../table.js" */
import { fetchScores } from "../net/api.js";
import { dialogOpener } from "./dialog.js";
import { byId, make, messageOf, setText } from "./dom.js";
import { modeName, NO_GUESS, PLAIN } from "./modes.js";
import { boardName, capital, firstClickName, seconds, whyUnranked } from "./words.js";

/** @param {string} text */
const cell = (text) => make("td", {}, text);

/** @param {string | false} text */
const tag = (text) => (text ? [" ", make("span", { className: "tag" }, text)] : []);

/** The time of day for today's games, and the date for older ones. @param {number} ms */
function when(ms) {
  const date = new Date(ms);
  const today = date.toDateString() === new Date().toDateString();
  const text = date.toLocaleString(undefined, today ? { timeStyle: "short" } : { dateStyle: "medium" });
  return make("td", { title: date.toLocaleString() }, text);
}

/** @param {Best} game @param {number} index */
function bestRow({ player, ms, bbbv, ended, no_flags }, index) {
  const name = make("td", { className: "wide" }, make("bdi", {}, player), ...tag(no_flags && "no flags"));
  const rate = ms ? ((1000 * bbbv) / ms).toFixed(2) : "–";
  return make("tr", {}, cell(String(index + 1)), name, cell(seconds(ms)), cell(rate), when(ended));
}

/** @param {PastGame} game */
function historyRow({ player, status, ms, bbbv, solved_bbbv, ended, unranked }) {
  const outcome = make(
    "td",
    { className: "wide" },
    make("span", { className: status }, capital(status)),
    " · ",
    make("bdi", { className: "note" }, player),
    ...unranked.flatMap((reason) => tag(whyUnranked([reason]))),
  );
  const solved = status === "won" ? String(bbbv) : `${solved_bbbv}/${bbbv}`;
  return make("tr", {}, outcome, cell(seconds(ms)), cell(solved), when(ended));
}

/** @param {Scores} scores */
function showTotals({ played, won, win_rate, streak, best_streak, best }) {
  const totals = {
    "Ranked wins": `${won}/${played}`,
    "Win rate": win_rate === null ? "–" : `${Math.round(100 * win_rate)}%`,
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

/** The dialog of best times and history. @param {Table} table @param {() => Options | null} options */
export function scoresDialog(table, options) {
  const select = byId("category", HTMLSelectElement);
  /** @type {Category[]} */
  let categories = [];
  let requests = 0;

  /** @param {Category} category */
  function nameOf(category) {
    const rule = firstClickName(category.first_click);
    const { mode } = category;
    const given = mode.startsWith(NO_GUESS) || mode === "daily" || mode === "shared";
    const usual = given || category.first_click === (category.rules === "netlogo" ? "any" : "safe");
    const first = usual ? "" : ` · first click ${rule.charAt(0).toLowerCase()}${rule.slice(1)}`;
    return boardName(category, options()) + (mode === PLAIN ? "" : ` · ${modeName(mode)}`) + first;
  }

  /** @param {Category} category @param {number} [before] the last game shown, to add older ones to it */
  async function load(category, before) {
    const request = ++requests;
    const scores = await fetchScores(category, before).catch(messageOf);
    if (request !== requests) return;
    setText(byId("scores-error"), typeof scores === "string" ? capital(scores) : "");
    if (typeof scores === "string") return;
    const names = scores.categories.map(nameOf);
    categories = names.includes(nameOf(category)) ? scores.categories : [category, ...scores.categories];
    select.replaceChildren(...categories.map((each) => new Option(nameOf(each))));
    select.value = nameOf(category);
    showTotals(scores);
    const rows = byId("history-rows");
    if (before === undefined) rows.replaceChildren();
    rows.append(...scores.history.map(historyRow));
    byId("history").hidden = !rows.hasChildNodes();
    byId("older").hidden = !scores.more;
    byId("older").onclick = () => load(category, scores.history.at(-1)?.id);
  }

  select.onchange = () => load(categories[select.selectedIndex]);
  return dialogOpener("scores-dialog", () => table.state && load(table.state.category));
}
