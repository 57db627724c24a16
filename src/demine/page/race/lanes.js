/** @import { RaceGame } from "./game.js" */
/** @import { Position } from "./race.js" */
import { byId, make, setText } from "../ui/dom.js";
import { plural, seconds } from "../ui/words.js";
import { badge, coloured } from "./badge.js";
import { OUTCOME_NAMES } from "./words.js";

/** Beside the board, a racer sees the leaders and themselves. */
const MOST_BESIDE_THE_BOARD = 10;

/** In CSS pixels: what the lanes take beside the board, what the strip takes above it, and what the page's bars take. */
const [LANES_WIDTH, STRIP_HEIGHT, MARGINS, BARS] = [296, 34, 32, 156];
/** The lanes may shrink the cells this far, unless the player has chosen a size. */
const AMPLE_CELL = 30;
const CRAMPED = matchMedia("(orientation: portrait), (max-width: 800px), (max-height: 480px)");

/** One racer's progress, from the opening to the last cell. */
class Lane {
  #place = make("b", { className: "place" });
  #name = make("bdi", { className: "name" });
  #note = make("span", { className: "note" });
  #figure = make("span", { className: "figure" });
  #course = make("span", { className: "course" });
  #shown = "";

  /** @param {number} id */
  constructor(id) {
    const words = make("span", { className: "words" }, this.#place, this.#name, this.#note, this.#figure);
    this.element = coloured(make("li", { className: "lane" }, words, this.#course), id);
  }

  /** @param {Position} position @param {number} row @param {boolean} isYou */
  show({ racer, place, percent }, row, isYou) {
    const facts = JSON.stringify([racer, place, percent, row]);
    if (facts === this.#shown) return;
    this.#shown = facts;
    const { outcome = "racing", mines_hit: mines = 0, ms = 0, name, away } = racer;
    if (this.#name.textContent !== name) this.#course.replaceChildren(badge(racer));
    setText(this.#place, percent ? place : "");
    setText(this.#name, name);
    const state = outcome === "racing" ? away && "away" : outcome !== "cleared" && OUTCOME_NAMES[outcome];
    setText(
      this.#note,
      [isYou && "you", state, mines && plural(mines, "mine")].filter(Boolean).join(" · ").toLowerCase(),
    );
    setText(this.#figure, outcome === "cleared" ? seconds(ms) : `${percent}%`);
    this.element.dataset.outcome = outcome;
    this.element.classList.toggle("you", isYou);
    // The lanes keep their order in the page, so that they can glide past each other.
    this.element.ariaPosInSet = String(row + 1);
    this.element.style.setProperty("--row", String(row));
    this.element.style.setProperty("--done", String(percent / 100));
  }
}

/** The lanes give way to one strip wherever they would cost the board room that it needs. @param {RaceGame} game */
function bindStrip({ view, settings }) {
  let size = { width: 1, height: 1 };
  function choose() {
    /** @param {number} width @param {number} height */
    const cellWithout = (width, height) =>
      Math.min((innerWidth - MARGINS - width) / size.width, (innerHeight - BARS - height) / size.height);
    const wanted = Math.min(settings.values.cellSize || AMPLE_CELL, cellWithout(0, STRIP_HEIGHT));
    document.body.toggleAttribute("data-strip", CRAMPED.matches || cellWithout(LANES_WIDTH, 0) < wanted);
  }
  view.regridded.listen((geometry) => {
    size = geometry ?? size;
    choose();
  });
  settings.changed.listen(choose);
  addEventListener("resize", choose);
  choose();
}

/** @param {RaceGame} game */
export function bindLanes(game) {
  bindStrip(game);
  const { race } = game;
  const list = byId("lanes");
  /** @type {Map<number, Lane>} */
  const lanes = new Map();

  game.changed.listen(() => {
    const isShown = game.stage === "board" || game.stage === "track";
    let positions = isShown ? race.positions() : [];
    const mine = positions.find(({ racer }) => racer.id === race.you);
    if (mine && (mine.racer.outcome ?? "racing") === "racing") {
      positions = positions.slice(0, MOST_BESIDE_THE_BOARD);
      if (!positions.includes(mine)) positions[positions.length - 1] = mine;
    }
    const wanted = new Set(positions.map(({ racer }) => racer.id));
    for (const [id, lane] of lanes) if (!wanted.has(id) && lanes.delete(id)) lane.element.remove();
    positions.forEach((position, row) => {
      const { id } = position.racer;
      const lane = lanes.get(id) ?? new Lane(id);
      lane.show(position, row, position === mine);
      if (!lanes.has(id)) list.append(lane.element);
      lanes.set(id, lane);
    });
    list.style.setProperty("--count", String(positions.length));
    list.dataset.crowd = positions.length > 24 ? "large" : positions.length > 8 ? "some" : "";
  });
}
