/** @import { BoardView } from "../board/view.js" */
/** @import { BestPlay, RatedGuess, ShownPosition } from "../generated/types.js" */
/** @import { Prior } from "./link.js" */

import { USUAL_LEVEL } from "../generated/constants.js";
import { call } from "../net/transport.js";
import { Signal } from "../signal.js";
import { make, messageOf, setText } from "../ui/dom.js";
import { chance } from "../ui/percent.js";
import { capital } from "../ui/words.js";

/** Each level takes some four times as long as the last, so one that took this long is the last unasked. */
const LONGEST_UNASKED_MS = 4000;

/**
 * @typedef {object} Question
 * @property {ShownPosition} position
 * @property {Prior} prior
 * @property {number[]} played the cells of a move to compare with the best
 * @property {boolean} hasExactRisks
 */

/** @typedef {{play: BestPlay, level: number}} Thought */

/** The best few guesses in a position. They improve while the search thinks, a level at a time. */
export class GuessList {
  /** @type {Signal<BestPlay>} */
  improved = new Signal();
  /** The search has ended or was stopped, and its figures stand. @type {Signal<Thought>} */
  settled = new Signal();

  #view;
  #nameOf;
  #rows = make("tbody");
  #chances = make("th", { scope: "col" }, "Win chance");
  #table = make(
    "table",
    { ariaLabel: "The best guesses" },
    make(
      "thead",
      {},
      make(
        "tr",
        {},
        make("th", { scope: "col" }, "Guess"),
        make("th", { scope: "col" }, "Risk"),
        this.#chances,
      ),
    ),
    this.#rows,
  );
  #status = make("span", { className: "note", role: "status" });
  #button = make("button", { type: "button" });
  element = make(
    "div",
    { className: "guesses", hidden: true },
    this.#table,
    make("p", {}, this.#status, this.#button),
  );

  /** @type {Question | undefined} */
  #question;
  /** @type {BestPlay | undefined} */
  #play;
  /** Of the answer on show. */
  #level = -1;
  /** @type {AbortController | undefined} */
  #thinking;

  /** @param {BoardView} view @param {(cell: number) => Node | string} nameOf */
  constructor(view, nameOf) {
    this.#view = view;
    this.#nameOf = nameOf;
    this.#button.onclick = () => (this.#thinking ? this.#settle() : this.think());
  }

  /** @param {Question} question @param {Thought} [soFar] */
  show(question, soFar) {
    this.stop();
    [this.#question, this.#play, this.#level] = [question, soFar?.play, soFar?.level ?? -1];
    this.draw();
  }

  hide() {
    this.#question = undefined;
    this.stop();
  }

  stop() {
    this.#thinking?.abort();
    this.#thinking = undefined;
    this.draw();
  }

  /** Go on to the next level, and to further ones while they are quick. */
  async think() {
    if (!this.#question || this.#thinking || this.#play?.is_final) return;
    const { position, prior, played } = this.#question;
    this.#thinking = new AbortController();
    const { signal } = this.#thinking;
    this.draw();
    try {
      for (let isQuick = true; isQuick; ) {
        const [level, began] = [this.#level + 1, performance.now()];
        const play = await call("analysis.think", { position, prior, played, level }, { signal });
        if (signal.aborted) return;
        [this.#play, this.#level] = [play, level];
        this.draw();
        this.improved.emit(play);
        isQuick = !play.is_final && level < USUAL_LEVEL && performance.now() - began < LONGEST_UNASKED_MS;
      }
      this.#settle();
    } catch (error) {
      if (signal.aborted) return;
      this.#settle();
      setText(this.#status, capital(messageOf(error)));
    }
  }

  #settle() {
    this.stop();
    if (this.#play) this.settled.emit({ play: this.#play, level: this.#level });
  }

  draw() {
    const { guesses = [], is_final: isFinal = false } = (this.#question && this.#play) ?? {};
    this.element.hidden = !this.#question || (isFinal && !guesses.length);
    this.element.dataset.level = String(this.#level);
    this.#table.hidden = !guesses.length;
    this.#chances.hidden = guesses.every((guess) => guess.win_chance === null);
    // Rows are kept, so that the focus stays where it is.
    while (this.#rows.rows.length > guesses.length) this.#rows.deleteRow(-1);
    for (const [place, guess] of guesses.entries())
      this.#fill(this.#rows.rows[place] ?? this.#addRow(), guess);
    if (isFinal && document.activeElement === this.#button) this.#rows.querySelector("button")?.focus();
    this.#button.hidden = isFinal;
    setText(this.#button, this.#thinking ? "Stop" : "Think longer");
    setText(this.#status, this.#thinking ? "Thinking…" : this.#meaning(guesses));
  }

  /** @param {RatedGuess[]} guesses */
  #meaning(guesses) {
    if (!guesses.length) return this.#play ? "The win chance is not known yet." : "";
    if (guesses.every((guess) => guess.exact)) return "With perfect play.";
    return this.#chances.hidden ? "" : "~ marks an estimate.";
  }

  #addRow() {
    const name = make(
      "th",
      { scope: "row" },
      make("button", { type: "button", className: "quiet", title: "Show it" }),
      make("span"),
    );
    return this.#rows.appendChild(make("tr", {}, name, make("td"), make("td")));
  }

  /** @param {HTMLTableRowElement} row @param {RatedGuess} guess */
  #fill(row, { cell, risk, win_chance: winChance, exact }) {
    const view = this.#view;
    const [button, note] = /** @type {HTMLElement[]} */ ([...row.cells[0].children]);
    const point = (/** @type {number[]} */ pointed) => () => view.annotate({ ...view.annotations, pointed });
    button.onfocus = row.onpointerenter = point([cell]);
    button.onblur = row.onpointerleave = point([]);
    row.onclick = () => {
      point([cell])();
      view.moveCamera((camera) => camera.show([cell]));
    };
    button.replaceChildren(this.#nameOf(cell));
    setText(note, this.#question?.played.includes(cell) ? "played" : "");
    setText(row.cells[1], chance(risk, this.#question?.hasExactRisks));
    setText(row.cells[2], winChance === null ? "–" : chance(winChance, exact));
    row.cells[2].hidden = this.#chances.hidden;
  }
}
