/** @import { GradedMove as Move } from "../../generated/types.js" */
/** @import { Playback } from "./playback.js" */
import { GRADE_NAMES, MISTAKES, TECHNIQUE_NAMES } from "../../generated/constants.js";
import { byId, make } from "../../ui/dom.js";
import { chance } from "../../ui/percent.js";
import { countUpTo } from "./cursor.js";
import { badge, reading } from "./words.js";

/** A long game is listed a part at a time. */
const PAGE = 200;

/** The graded moves. The chosen one opens to show its explanation. */
export class MoveList {
  #playback;
  #explanation;
  #filter = byId("filter", HTMLSelectElement);
  /** The moves that pass the filter. @type {number[]} */
  #places = [];
  #page = 0;
  /** @type {Map<number, HTMLLIElement>} */
  #rows = new Map();
  /** @type {HTMLLIElement | undefined} */
  #current;

  /** @param {Playback} playback @param {HTMLElement} explanation */
  constructor(playback, explanation) {
    this.#playback = playback;
    this.#explanation = explanation;
    this.#filter.onchange = () => this.filter(this.#filter.value);
    byId("earlier").onclick = () => this.#turnTo(this.#page - 1);
    byId("later").onclick = () => this.#turnTo(this.#page + 1);
    this.#offerFilters();
    this.filter("all");
  }

  /** Show the grades again, after some have changed. */
  reload() {
    const which = this.#filter.value;
    this.#offerFilters();
    this.filter([...this.#filter.options].some(({ value }) => value === which) ? which : "all");
  }

  #offerFilters() {
    const { moves } = this.#playback.review;
    const mistakes = moves.filter((_, place) => this.isMistake(place)).length;
    /** @type {[value: string, name: string, count: number][]} */
    const filters = [
      ["all", "All moves", moves.length],
      ["mistakes", "Mistakes", mistakes],
    ];
    for (const [grade, name] of Object.entries(GRADE_NAMES))
      filters.push([grade, name, moves.filter((move) => move.grade === grade).length]);
    const offered = filters.filter(([value, , count]) => count || value === "all");
    this.#filter.replaceChildren(
      ...offered.map(([value, name, count]) => make("option", { value }, `${name} (${count})`)),
    );
    for (const id of ["previous-mistake", "next-mistake"]) byId(id, HTMLButtonElement).disabled = !mistakes;
  }

  /** @param {number} place */
  isMistake(place) {
    const { moves } = this.#playback.review;
    return MISTAKES.includes(moves[place].grade);
  }

  /** @param {string} which a grade, `mistakes` or `all` */
  filter(which) {
    this.#filter.value = which;
    this.#places = this.#playback.review.moves.flatMap(({ grade }, place) =>
      which === "all" || which === grade || (which === "mistakes" && this.isMistake(place)) ? [place] : [],
    );
    this.#turnTo(0);
  }

  /** Open the chosen move, or else mark the last one made. */
  follow() {
    const { chosen, made } = this.#playback;
    if (chosen >= 0 && !this.#places.includes(chosen)) this.filter("all");
    const position = countUpTo(this.#places, chosen >= 0 ? chosen : made - 1) - 1;
    const page = Math.floor(Math.max(position, 0) / PAGE);
    if (page !== this.#page) this.#turnTo(page);
    const row = this.#rows.get(this.#places[position]);
    const isOpen = this.#explanation.isConnected;
    if (row === this.#current && isOpen === chosen >= 0) return;
    this.#current?.removeAttribute("aria-current");
    this.#current = row;
    row?.setAttribute("aria-current", "true");
    if (chosen >= 0) row?.append(this.#explanation);
    else this.#explanation.remove();
    row?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} page */
  #turnTo(page) {
    const { moves } = this.#playback.review;
    const places = this.#places.slice(page * PAGE, (page + 1) * PAGE);
    this.#page = page;
    this.#rows = new Map(places.map((place) => [place, this.#row(moves[place], place)]));
    this.#rows.get(this.#playback.chosen)?.append(this.#explanation);
    byId("move-list").replaceChildren(...this.#rows.values());
    byId("earlier").hidden = page === 0;
    byId("later").hidden = (page + 1) * PAGE >= this.#places.length;
    byId("panels").scrollTop = 0;
  }

  /** @param {Move} move @param {number} place */
  #row(move, place) {
    const remarks = [
      move.risk && move.risk < 1
        ? chance(move.risk, move.exact)
        : move.technique && TECHNIQUE_NAMES[move.technique],
      move.fatal && "fatal",
      move.undone && "undone",
      move.by === "computer" && "computer",
    ];
    const note = (/** @type {string} */ text) => make("span", { className: "note" }, text);
    const button = make(
      "button",
      { type: "button", className: "quiet", onclick: () => this.#playback.choose(place) },
      note(String(place + 1)),
      badge(move.grade),
      GRADE_NAMES[move.grade],
      note(remarks.filter(Boolean).join(", ")),
      note(reading(move.ms)),
    );
    return make("li", { className: move.grade === "safe" ? "plain" : "" }, button);
  }
}
