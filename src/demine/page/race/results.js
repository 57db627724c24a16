/** Between the rounds and after the last: the podium, and a table for each round and for the whole match. */

/** @import { AboutRace, Finish, Racer } from "../generated/types.js" */
/** @import { RaceGame } from "./game.js" */
/** @import { Race } from "./race.js" */
import { raceReviewLink } from "../addresses.js";
import { setIcon } from "../art/icons.js";
import { hasServer } from "../net/transport.js";
import { byId, choice, make, setShown, setText } from "../ui/dom.js";
import { plural, seconds } from "../ui/words.js";
import { badge, coloured, tag } from "./badge.js";
import { listOf, OUTCOME_NAMES } from "./words.js";

/** In place of a round's number. */
const OVERALL = 0;
const ON_THE_PODIUM = 3;
const CONFETTI = 36;

/** @typedef {{racer: Racer, place: number, figure: string, cells: HTMLElement[]}} Row */

/** @param {RaceGame} game */
export function bindResults(game) {
  const { race } = game;
  const tabs = byId("result-tabs");
  let [stage, drawn, picked] = ["", "", OVERALL];

  function show() {
    const { about, rounds } = race;
    if (game.stage !== "results" || !about) return;
    const isFinal = about.phase === "finished";
    if (stage !== `${about.first_round} ${rounds.length}`) {
      stage = `${about.first_round} ${rounds.length}`;
      picked = isFinal && rounds.length > 1 ? OVERALL : rounds.length;
      const numbers = [...rounds.map((_, i) => i + 1), OVERALL];
      tabs.replaceChildren(
        ...numbers.map((n) => choice("round", String(n), n === picked, n ? `Round ${n}` : "Overall")),
      );
      setShown(tabs, rounds.length > 1);
      byId("results").scrollTo(0, 0);
      byId("celebration").querySelector(".confetti")?.remove();
      if (isFinal) byId("celebration").append(confetti());
    }
    const facts = JSON.stringify([
      stage,
      picked,
      [...race.racers.values()].map(({ id, name }) => [id, name]),
    ]);
    if (facts === drawn) return;
    drawn = facts;
    const rows = picked ? roundRows(race, about, picked) : overallRows(race, about);
    const isWhole = isFinal && (!picked || rounds.length === 1);
    setText(byId("winner"), headline(rows, race.you, isWhole ? "the race" : picked ? `round ${picked}` : ""));
    byId("podium").replaceChildren(...rows.slice(0, ON_THE_PODIUM).map(step));
    byId("result-table").ariaLabel = picked ? `Results of round ${picked}` : "Overall standings";
    showTable(picked ? ["Result", "Points", "Review"] : ["Cleared", "Points", "Review"], rows, race.you);
  }

  tabs.onchange = ({ target }) => {
    if (target instanceof HTMLInputElement) picked = Number(target.value);
    show();
  };
  game.changed.listen(show);
}

/** @param {Row[]} rows @param {number} you @param {string} won what was won, or nothing while the match goes on */
function headline(rows, you, won) {
  const first = rows.filter(({ place }) => place === 1).map(({ racer }) => racer);
  if (!first.length) return "Nobody made a move";
  const names = listOf(first.map(({ id, name }) => (id === you ? "You" : name)));
  if (first.length > 1) return `${names} share ${won || "the lead"}`;
  const ending = first[0].id === you ? "" : "s";
  return won ? `${names} win${ending} ${won}!` : `${names} lead${ending}`;
}

/** @param {Race} race @param {AboutRace} about @param {number} number @returns {Row[]} */
function roundRows(race, about, number) {
  return race.rounds[number - 1].flatMap(([id, place, points, outcome, ms, mines, percent]) => {
    const racer = race.racers.get(id);
    if (!racer) return [];
    const figure = outcome === "cleared" ? seconds(ms) : `${percent}%`;
    const notes = [
      outcome !== "cleared" && OUTCOME_NAMES[outcome].toLowerCase(),
      mines && plural(mines, "mine"),
    ];
    const result = make(
      "td",
      {},
      figure,
      make("span", { className: "note" }, notes.filter(Boolean).join(", ")),
    );
    const link = reviewLink(about, number, racer);
    setIcon(link, "film");
    return { racer, place, figure, cells: [result, make("td", {}, `+${points}`), make("td", {}, link)] };
  });
}

/** @param {AboutRace} about @param {number} number of the round @param {Racer} racer */
function reviewLink(about, number, { id, name }) {
  const href = raceReviewLink({ code: about.code, round: about.first_round + number - 1, racer: id });
  const title = `Review round ${number}`;
  // In a tab of its own, so that the racer is still here for the next round.
  return make("a", { href, title, ariaLabel: `${title} of ${name}`, target: hasServer ? "_blank" : "" });
}

/** A link for each round that the racer took part in. @param {Race} race @param {AboutRace} about @param {Racer} racer */
function reviewLinks(race, about, racer) {
  const links = race.rounds.flatMap((finishes, i) =>
    finishes.some(([id]) => id === racer.id)
      ? Object.assign(reviewLink(about, i + 1, racer), { textContent: String(i + 1) })
      : [],
  );
  return make("div", { className: "rounds" }, ...links);
}

/** @param {Race} race @param {AboutRace} about @returns {Row[]} */
function overallRows(race, about) {
  const cleared = race.rounds.flat().filter((/** @type {Finish} */ finish) => finish[3] === "cleared");
  return race.standings.flatMap(([id, place, points]) => {
    const racer = race.racers.get(id);
    if (!racer) return [];
    const times = cleared.filter((finish) => finish[0] === id).map((finish) => finish[4]);
    const total = make(
      "span",
      { className: "note" },
      times.length ? seconds(times.reduce((a, b) => a + b)) : "",
    );
    const boards = make("td", {}, `${times.length} of ${race.rounds.length}`, total);
    return {
      racer,
      place,
      figure: plural(points, "point"),
      cells: [
        boards,
        make("td", {}, make("b", {}, `${points}`)),
        make("td", {}, reviewLinks(race, about, racer)),
      ],
    };
  });
}

/** @param {string[]} headings @param {Row[]} rows @param {number} you */
function showTable(headings, rows, you) {
  const table = byId("result-table", HTMLTableElement);
  const head = ["#", "Racer", ...headings].map((text, i) =>
    make("th", { className: i === 1 ? "wide" : "" }, text),
  );
  table.tHead?.replaceChildren(make("tr", {}, ...head));
  const lines = rows.map(({ racer, place, cells }) => {
    const name = make(
      "span",
      {},
      make("bdi", {}, racer.name),
      ...(racer.id === you ? [" ", tag("you")] : []),
    );
    const who = make("td", { className: "wide", role: "rowheader" }, make("div", {}, badge(racer), name));
    return make(
      "tr",
      { className: racer.id === you ? "you" : "" },
      make("td", {}, `${place}`),
      who,
      ...cells,
    );
  });
  table.tBodies[0].replaceChildren(...lines);
}

/** @param {Row} row */
function step({ racer, place, figure }) {
  const block = make("div", { className: "block" }, make("b", {}, `${place}`), figure);
  const element = make("div", {}, badge(racer), make("bdi", {}, racer.name), block);
  element.dataset.place = String(place);
  return element;
}

function confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, i) => {
    const piece = coloured(make("i"), i);
    for (const name of ["--across", "--late", "--spin"]) piece.style.setProperty(name, String(Math.random()));
    return piece;
  });
  return make("div", { className: "confetti" }, ...pieces);
}
