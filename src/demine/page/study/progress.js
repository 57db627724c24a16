/** Puts the progress page together. */

import { categoryFields, fragmentFields, reviewLink, showFragment } from "../addresses.js";
import { drawIcons } from "../art/icons.js";
import { mountPages } from "../frame/pages.js";
/** @import { Category, Charts, Scores } from "../generated/types.js" */
import { themedSettings } from "../frame/theme.js";
import { FIRST_BOARD, PLAIN, USUAL_FIRST_CLICK } from "../generated/constants.js";
import { placeAmong } from "../net/history.js";
import { call, hasServer } from "../net/transport.js";
import { openBackups, restored } from "../ui/backup.js";
import { byId, choice, make, messageOf, setText } from "../ui/dom.js";
import { historyRow } from "../ui/past.js";
import { showWait } from "../ui/waiting.js";
import { capital, numeral, plural } from "../ui/words.js";
import { showBests } from "./progress/bests.js";
import { Chart } from "./progress/chart.js";
import { changeOf, FIGURES, gamesOf, SOURCES, valueText } from "./progress/figures.js";
import { bindImporter } from "./progress/importer.js";
import { showPatterns } from "./progress/patterns.js";
import { showPlayers } from "./progress/players.js";
import { Search } from "./search.js";

const FIRST_CATEGORY = {
  board: FIRST_BOARD,
  rules: "classic",
  first_click: USUAL_FIRST_CLICK,
  mode: PLAIN,
  bbbv_range: "",
};
/** While games are being reviewed, the charts are drawn again after this many rounds. */
const ROUNDS_A_REDRAW = 5;

themedSettings();
mountPages();
drawIcons();
const chart = new Chart(byId("chart"));
const search = new Search(byId("stop-search"));
const select = byId("category", HTMLSelectElement);
const latest = byId("latest", HTMLSelectElement);
const main = byId("heading").parentElement ?? document.body;

/** @type {Category[]} */
let categories = [];
/** @type {Charts | null} */
let found = null;
let chosen = "time";
let visits = 0;
/** Whose imported games are shown, if not the player's own. @type {string | undefined} */
let player;

/** @param {Category} category */
function remember(category) {
  const fields = {
    ...categoryFields(category),
    ...(player !== undefined && { player }),
    figure: chosen,
    ...(latest.value && { latest: latest.value }),
  };
  showFragment(fields);
}

function showTiles() {
  const tiles = Object.entries(FIGURES).map(([key, figure]) => {
    const { own, imported } = found?.charts[key] ?? {};
    const series = own ?? imported;
    const pending = key === "accuracy" && found?.unreviewed && !search.isStopped;
    const none = { text: pending ? "reviewing…" : `no ${figure.noun}s yet`, better: false };
    const { text, better } = series ? changeOf(series, figure) : none;
    return choice(
      "figure",
      key,
      key === chosen,
      make("span", {}, figure.name),
      make("b", {}, series ? figure.text(series.recent) : "–"),
      make("small", { className: better ? "better" : "" }, series && !own ? `${text}, imported` : text),
    );
  });
  const hadFocus = byId("figures").contains(document.activeElement);
  byId("figures").replaceChildren(...tiles);
  if (hadFocus) tiles[Object.keys(FIGURES).indexOf(chosen)].control?.focus();
}

/** @param {number} left how many games are yet to be reviewed */
function reviewNote(left) {
  const games = plural(left, "game");
  return !left ? "" : search.isStopped ? `Not reviewed: ${games}.` : `Reviewing: ${games} to go…`;
}

function showChart() {
  if (!found) return;
  const [plot, figure] = [found.charts[chosen], FIGURES[chosen]];
  const left = chosen === "accuracy" ? found.unreviewed : 0;
  const reviewing = reviewNote(left);
  byId("stop-search").hidden = !left || search.isStopped;
  setText(byId("plot-title"), figure.name);
  setText(byId("meaning"), figure.meaning);
  byId("legend").hidden = !(plot.own && plot.imported);
  chart.show(plot, figure, reviewing || `No ${figure.noun}s to chart yet.`);

  const points = SOURCES.flatMap((source) => plot[source]?.points.map((point) => ({ point, source })) ?? []);
  const size = Math.max(...points.map(({ point }) => point.games));
  const notes = [
    plot.games && `${plural(plot.games, figure.noun)}, in the order played.`,
    plot.games &&
      !figure.averageOnly &&
      (size > 1 ? `A mark is the average of up to ${size}.` : "Choose a mark to review that game."),
    plot.games > 1 && `The line averages the last ${numeral(plot.averaged)}.`,
    "Races are left out, and so are games with help, a known board or no date.",
    plot.games && reviewing,
  ];
  setText(byId("how"), notes.filter(Boolean).join(" "));
  points.sort((one, other) => other.point.place - one.point.place);
  const rows = points.map(({ point, source }) => {
    const games = gamesOf(point, source, figure);
    const name = point.games > 1 ? games : make("a", { href: reviewLink(point.id) }, games);
    const values = [valueText(point, figure), figure.text(point.average)].map((text) => make("td", {}, text));
    return make("tr", {}, make("td", { className: "wide" }, name), ...values);
  });
  byId("points").replaceChildren(...rows);
  byId("as-table").hidden = !rows.length;
}

/** @param {Category} category @param {Scores} scores */
function addGames(category, { history: games, more }) {
  const visit = visits;
  byId("history-rows").append(
    ...games.map((game) => historyRow(game, () => load(category).catch(complain), complain)),
  );
  byId("older").hidden = !more;
  byId("older").onclick = async () => {
    byId("older").onclick = null;
    const older = await call("history.scores", {
      category,
      before: games.at(-1)?.id,
      whose: player,
    }).catch(complain);
    if (older && visit === visits) addGames(category, older);
  };
}

/** @param {unknown} error */
function complain(error) {
  setText(byId("error"), capital(messageOf(error)));
  main.ariaBusy = "false";
}

/**
 * Show a category, or the most played, and go on to review its latest games.
 * @param {Category} [wanted] @returns {Promise<void>}
 */
async function load(wanted) {
  const visit = ++visits;
  main.ariaBusy = "true";
  const all = await call("history.players", { whose: player });
  /** @param {string} [name] */
  function showPlayer(name) {
    player = name;
    return load(categories[select.selectedIndex] ?? wanted).catch(complain);
  }
  if (visit !== visits) return;
  // A player's last game may have been deleted, and somebody with only imports has none of their own yet.
  if (!all.categories.length && (player !== undefined || all.players.length))
    return showPlayer(player === undefined ? all.players[0].name : undefined);
  const category = all.categories[wanted ? Math.max(placeAmong(all.categories, wanted), 0) : 0];
  const [scores, bests] = await Promise.all([
    category && call("history.scores", { category, whose: player }),
    all.players.length ? call("history.imported_bests", { whose: player }) : [],
  ]);
  if (visit !== visits) return;
  setText(byId("error"), "");
  categories = all.categories;
  showPlayers(all.players, player, showPlayer, complain);
  showBests(bests);
  byId("empty").hidden = !!category;
  for (const id of ["category", "latest", "figures", "figures-note", "plot", "patterns", "games"])
    byId(id).hidden = !category;
  if (category) {
    select.replaceChildren(...all.names.map((name) => new Option(name)));
    select.selectedIndex = categories.indexOf(category);
    remember(category);
    byId("history-rows").replaceChildren();
    addGames(category, scores);
    if (!found) showTiles();
    await loadCharts(category, visit);
  } else main.ariaBusy = "false";
}

/** @param {Category} category @param {number} visit */
async function loadCharts(category, visit) {
  const [asked, count] = [{ category, whose: player }, Number(latest.value) || null];
  for (let rounds = 1; ; rounds = ROUNDS_A_REDRAW) {
    const charting = call("history.progress", { ...asked, latest: count });
    const answer = await (rounds === 1 ? showWait(charting, "Drawing the charts…") : charting);
    if (visit !== visits) return;
    // Of the charts only accuracy changes meanwhile, and another chart must not lose its tip.
    const isStale = rounds === 1 || chosen === "accuracy";
    found = answer;
    showTiles();
    if (isStale) showChart();
    showPatterns(answer.patterns, reviewNote(answer.unreviewed));
    main.ariaBusy = "false";
    if (!answer.unreviewed || search.isStopped) return;
    for (let round = 0; round < rounds && visit === visits; round++) if (!(await search.next(asked))) break;
  }
}

function follow() {
  const fields = Object.fromEntries(fragmentFields());
  if (Object.hasOwn(FIGURES, fields.figure)) chosen = fields.figure;
  latest.value = fields.latest ?? "";
  latest.selectedIndex = Math.max(latest.selectedIndex, 0);
  player = fields.player;
  load(fields.board ? { ...FIRST_CATEGORY, ...fields } : undefined).catch(complain);
}

select.onchange = () => load(categories[select.selectedIndex]).catch(complain);
latest.onchange = select.onchange;
byId("figures").onchange = ({ target }) => {
  if (target instanceof HTMLInputElement) chosen = target.value;
  remember(categories[select.selectedIndex]);
  showChart();
};
bindImporter((typical) => {
  if (typical) player = typical.player;
  load(typical?.category ?? categories[select.selectedIndex]).catch(complain);
}, complain);
byId("kept").hidden = hasServer;
byId("backup").onclick = openBackups;
restored.listen(follow);
addEventListener("hashchange", follow);
follow();
