/** The dialog of this server's fastest players, in a category or on one daily board. */

/** @import { Category, Leaderboard, Place } from "../generated/types.js" */
import { dayName, daysAfter } from "../daily/days.js";
import { placeAmong } from "../net/history.js";
import { call } from "../net/transport.js";
import { sheet } from "../ui/dialog.js";
import { addStyle, make, messageOf, setText } from "../ui/dom.js";
import { rate } from "../ui/percent.js";
import { Stepper } from "../ui/stepper.js";
import { capital, numeral, plural, seconds } from "../ui/words.js";
import { whatIsSeenButton } from "./seen.js";

/** @type {Record<string, string | undefined>} */
const CAUTIONS = {
  daily: "A daily board is the same everywhere, so it can be rehearsed elsewhere or as another guest.",
  shared: "Shared boards differ from each other, and whoever has a board's code can rehearse it.",
};

const styled = addStyle("players", "players");
const select = make("select", { ariaLabel: "Board and rules" });
const days = new Stepper("day");
const allDays = make("input", { type: "checkbox" });
const allDaysRow = make("label", { className: "row" }, "All days together", allDays);
const error = make("p", { className: "error", role: "alert" });
const table = make("table", { ariaLabel: "The fastest players" });
const summary = make("p", { role: "status" });
const note = make("span");
const dialog = sheet(
  "leaderboard",
  "Leaderboard",
  ...[select, allDaysRow, days.element, error, table, summary],
  make("p", { className: "note" }, note, " ", whatIsSeenButton("Who sees what")),
);
let requests = 0;

/** @param {Place} place @param {boolean} isOneBoard */
function row({ place, name, is_you, best_ms, played, won, best_streak }, isOneBoard) {
  const who = make("th", { scope: "row", className: "wide" }, make("bdi", {}, name));
  if (is_you) who.append(" ", make("span", { className: "tag" }, "you"));
  const time = make("td", {}, best_ms === null ? "–" : seconds(best_ms));
  const wins = make("td", {}, rate(won / played), make("small", {}, `${numeral(won)}/${numeral(played)}`));
  const more = isOneBoard ? [] : [wins, make("td", {}, numeral(best_streak))];
  return make(
    "tr",
    { className: is_you ? "own" : "" },
    make("td", {}, `${place ?? "–"}`),
    who,
    time,
    ...more,
  );
}

/** @param {Leaderboard} board @param {Category} category @param {string | null} day */
function show({ places, players, winners, today, first_day, categories, names }, category, day) {
  select.replaceChildren(...names.map((name) => new Option(name)));
  select.selectedIndex = placeAmong(categories, category);
  select.onchange = () => {
    const chosen = categories[select.selectedIndex];
    load(chosen, chosen.mode === "daily" ? (day ?? today) : null);
  };
  allDaysRow.hidden = category.mode !== "daily";
  allDays.checked = !day;
  allDays.onchange = () => load(category, allDays.checked ? null : today);
  days.element.hidden = !day;
  if (day) {
    const step = (/** @type {number} */ count) => () => load(category, daysAfter(day, count));
    days.show(dayName(day), day > first_day ? step(-1) : null, day < today ? step(1) : null);
  }

  const headings = ["#", "Player", ...(day ? ["Time"] : ["Best time", "Win rate", "Best streak"])].map(
    (text) => make("th", { scope: "col", className: text === "Player" ? "wide" : "" }, text),
  );
  const rows = places.map((place) => row(place, !!day));
  table.replaceChildren(make("thead", {}, make("tr", {}, ...headings)), make("tbody", {}, ...rows));
  table.hidden = !rows.length;
  const count = `${numeral(winners)} of ${plural(players, "player")} ${winners === 1 ? "has" : "have"} won.`;
  setText(summary, winners ? count : `Nobody has ${players ? "won" : "played"} a ranked game of this yet.`);
  setText(
    note,
    `Only games that were played on this server count, and one with help counts as not won. ${CAUTIONS[category.mode] ?? ""}`,
  );
}

/** @param {Category} category @param {string | null} day */
async function load(category, day) {
  const request = ++requests;
  const board = await call("leaderboards.places", { category, day }).catch(messageOf);
  if (request !== requests) return;
  setText(error, typeof board === "string" ? capital(board) : "");
  if (typeof board !== "string") show(board, category, day);
}

/** @type {typeof load} */
export async function open(category, day) {
  await Promise.all([styled, load(category, day)]);
  dialog.open();
}
