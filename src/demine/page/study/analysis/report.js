/** @import { Findings } from "./analyst.js" */
/** @import { BestPlay, Step } from "../../generated/types.js" */
/** @import { BareBoard } from "../../frame/board.js" */
/** @import { Setup } from "../setup.js" */

import { COVERED, DOUBTFUL, FLAG, TECHNIQUE_NAMES, UNSEEN } from "../../generated/constants.js";
import { isNumber } from "../../net/protocol.js";
import { hasServer } from "../../net/transport.js";
import { byId, make, setText } from "../../ui/dom.js";
import { chance } from "../../ui/percent.js";
import { spoken, stepAnnotations } from "../../ui/reasons.js";
import { say } from "../../ui/speech.js";
import { plural } from "../../ui/words.js";
import { GuessList } from "../guesses.js";
import { assumedTotal, hasTotal, positionOf } from "../setup.js";
import { caveatsOf, isPossible, summaryOf } from "./summary.js";

const FEW_STEPS = 8;
/** Thinking waits for a pause in the editing, since giving it up can cost a worker. */
const PAUSE_MS = 600;
/** A cell's side, in CSS pixels. */
const SMALLEST_LETTERED = 20;

/** @param {{safe: number[], mines: number[]}} cells */
const tally = ({ safe, mines }) =>
  [safe.length && plural(safe.length, "safe cell"), mines.length && plural(mines.length, "mine")]
    .filter(Boolean)
    .join(", ");

/** @param {Step} step */
const isPlain = ({ technique }) => technique === "one-number" || technique === "given";

/** @param {Step} step */
const titleOf = ({ technique, pattern }) => TECHNIQUE_NAMES[technique] + (pattern ? `: ${pattern}` : "");

/** The findings, in the panel and on the board. */
export class Report {
  #board;
  #guesses;
  #pause = 0;
  /** @type {Findings} */
  #findings = {};
  /** The step that is open, or -1. */
  #chosen = -1;
  /** @type {Setup | null} */
  #setup = null;
  /** Whether to open the reason for a safe move, as soon as there is one. */
  #isAnswerWanted = false;
  /** The safe cell whose reason was opened. @type {number | undefined} */
  #answer;
  #odds = byId("show-odds", HTMLInputElement);

  /** @param {BareBoard} board */
  constructor(board) {
    this.#board = board;
    this.#guesses = new GuessList(board.view, (cell) => this.#place(cell));
    this.#guesses.improved.listen((play) => this.#improve(play));
    byId("figures").after(this.#guesses.element);
    this.#odds.onchange = () => (byId("answer").hidden ? this.#draw() : this.closeStep());
  }

  /** @param {Findings} found @param {Setup} setup */
  show(found, setup) {
    this.#setup = setup;
    this.#guesses.element.inert = false;
    // There is nothing to say about a board that nobody has begun to set up.
    const empty = this.#cells.every((code) => code === COVERED);
    const findings = empty && found.odds ? { done: found.done } : found;
    const { odds, reasons, done } = findings;
    const sameSteps = reasons && reasons === this.#findings.reasons;
    this.#findings = findings;
    byId("findings").ariaBusy = String(!done);
    byId("odds-switch").hidden = !odds;
    byId("retry").hidden = !findings.error;
    if (done) byId("stop").hidden = true;
    byId("starters").hidden = !empty;
    if (!sameSteps) this.#listSteps();
    if (reasons && this.#isAnswerWanted) this.#openAnswer(reasons.steps);
    this.#showSummary();
    this.#showFigures();
    this.#draw();
    const { play } = findings;
    if (!odds || !play) return this.#guesses.hide();
    this.#guesses.show(
      { position: positionOf(setup), prior: odds.prior, played: [], hasExactRisks: odds.exact },
      { play, level: 0 },
    );
    this.#pause = setTimeout(() => this.#guesses.think(), PAUSE_MS);
  }

  /** A reason that is open stays as it is. @param {BestPlay} play */
  #improve(play) {
    const hadFocus = byId("figures").contains(document.activeElement);
    this.#findings = { ...this.#findings, play };
    this.#showSummary();
    this.#showFigures();
    if (hadFocus) byId("figures").querySelector("button")?.focus();
    if (this.#chosen < 0) this.#draw();
  }

  /** Open the easiest reason for a safe move, once the latest position has been analysed. */
  wantAnswer() {
    this.#isAnswerWanted = true;
  }

  /** Best is a cell that needs no assumed total, and bears no flag. @param {Step[]} steps */
  #openAnswer(steps) {
    this.#isAnswerWanted = false;
    const safe = steps.flatMap((step) => step.safe);
    const sure = safe.filter((cell) => !this.#findings.assuming?.includes(cell));
    const choices = sure.length ? sure : safe;
    const answer = choices.find((cell) => this.#cells[cell] !== FLAG) ?? choices.at(0);
    this.#answer = answer;
    this.showAnswer();
  }

  /** The place of the answer's step, or -1. */
  get #answerStep() {
    return this.#findings.reasons?.steps.findIndex((step) => step.safe.includes(this.#answer ?? -1)) ?? -1;
  }

  /** Its reason stands under the headline, since its step may be far down the list. */
  showAnswer() {
    this.#choose(this.#answerStep, false);
    if (this.#answer !== undefined) byId("findings").scrollTo(0, 0);
  }

  /** Close the reason that is open, so that the whole board can be seen. */
  closeStep() {
    this.#choose(-1);
  }

  /** What is shown is about a position that is gone, and must not be acted on while it lingers. */
  expire() {
    clearTimeout(this.#pause);
    this.#guesses.stop();
    this.#guesses.element.inert = true;
    this.#findings = {};
    this.#answer = undefined;
    this.#isAnswerWanted = false;
    byId("findings").ariaBusy = "true";
  }

  /** @param {string} seconds */
  showWait(seconds) {
    byId("stop").hidden = false;
    setText(byId("waited"), seconds);
  }

  toggleOdds() {
    this.#odds.click();
  }

  /** Open the next step or the one before. Past either end, none is open. @param {1 | -1} direction */
  browse(direction) {
    const listed = [...byId("steps").children].flatMap((item, index) => (item.clientHeight ? [index] : []));
    const places = [-1, ...listed];
    this.#choose(places.at((Math.max(places.indexOf(this.#chosen), 0) + direction) % places.length) ?? -1);
  }

  /** Every safe cell is as good a move as another. */
  get #move() {
    return this.#answer ?? this.#findings.play?.move;
  }

  get #cells() {
    return this.#board.shown?.cells ?? new Uint8Array();
  }

  /** The covered cells that get a figure each, and the one figure that the others share. */
  #risks() {
    const { odds, play } = this.#findings;
    const [geometry, cells] = [this.#board.view.camera?.geometry, this.#cells];
    /** @type {Map<number, number>} */
    const risks = new Map();
    /** @type {number | undefined} */
    let elsewhere;
    // From the end, since under `relocate` the first cells each have a risk of their own.
    for (const [cell, risk] of [...(odds?.probabilities.entries() ?? [])].reverse()) {
      if (risk === null || cells[cell] < COVERED) continue;
      const isApart = Math.abs(risk - (elsewhere ?? risk)) >= UNSEEN;
      const near = geometry?.neighbors(cell).some((other) => isNumber(cells[other]));
      if (near || isApart || risk === 0 || risk === 1 || cell === play?.move) risks.set(cell, risk);
      else elsewhere ??= risk;
    }
    return { risks, elsewhere };
  }

  #showSummary() {
    if (!this.#setup) return;
    const [tone, headline, detail] = summaryOf(this.#findings, this.#setup);
    byId("summary").dataset.tone = tone;
    setText(byId("headline"), headline);
    setText(byId("detail"), detail);
    setText(byId("caveat"), caveatsOf(this.#findings, this.#setup));
  }

  #showFigures() {
    const { odds, play, done } = this.#findings;
    const { view } = this.#board;
    const { elsewhere } = this.#risks();
    /** @type {HTMLElement[]} */
    const boxes = [];
    /** @param {string} name @param {Node | string} value @param {string} note */
    const add = (name, value, note) =>
      boxes.push(make("div", {}, make("dt", {}, name), make("dd", {}, value), make("dd", {}, note)));
    const move = this.#move;
    if (odds && play && typeof move === "number") {
      const winChance = play.win_chance;
      const safe = this.#findings.assuming?.includes(move) ? "safe if the total is right" : "safe";
      const risk = odds.probabilities[move];
      const onclick = () => {
        this.showAnswer();
        view.moveCamera((camera) => camera.show([move]));
      };
      const place = this.#place(move);
      const button = make("button", { type: "button", className: "quiet", title: "Show it", onclick }, place);
      add(
        "Best move",
        button,
        risk ? `${chance(risk, odds.exact)} risk` : isPossible(this.#findings) ? safe : "safe if possible",
      );
      const estimate = play.guesses[0]?.win_chance;
      if (winChance !== null) add("Win chance", chance(winChance), "with perfect play");
      else if (estimate) add("Win chance", chance(estimate, false), "estimated");
    } else if (odds && !done) add("Best move", "…", "thinking");
    if (odds && elsewhere !== undefined && this.#setup && hasTotal(this.#setup))
      add("Other cells", chance(elsewhere, odds.exact), "risk of each");
    byId("figures").replaceChildren(...boxes);
  }

  /** A cell as the rulers give it. @param {number} cell */
  #place(cell) {
    return this.#board.view.camera?.geometry.coordinates(cell) ?? "";
  }

  #listSteps() {
    const { steps = [], complete = true } = this.#findings.reasons ?? {};
    const items = steps.map((step, index) => {
      const notes = [step.clues.length ? this.#place(step.clues[0]) : "", tally(step) || "not to be played"];
      const face = [titleOf(step), ...notes.map((note) => make("span", { className: "note" }, note))];
      const button = make("button", { type: "button", className: "quiet", ariaExpanded: "false" }, ...face);
      button.onclick = () => this.#choose(button.ariaExpanded === "true" ? -1 : index);
      return make("li", { className: isPlain(step) ? "plain" : "" }, button);
    });
    byId("plain-switch").hidden = steps.length <= FEW_STEPS || steps.every(isPlain);
    this.#chosen = -1;
    byId("answer").hidden = true;
    byId("steps").replaceChildren(...items);
    byId("reasons").hidden = !steps.length;
    setText(
      byId("more-steps"),
      complete
        ? ""
        : `Only the first ${steps.length} reasons are listed.${hasServer ? " The command demine solve --explain lists them all." : ""}`,
    );
  }

  /** @param {number} index @param {boolean} [isInList] whether its words go there */
  #choose(index, isInList = true) {
    const step = this.#findings.reasons?.steps[index];
    const items = byId("steps").children;
    items[this.#chosen]?.querySelector("p")?.remove();
    items[this.#chosen]?.querySelector("button")?.setAttribute("aria-expanded", "false");
    this.#chosen = step ? index : -1;
    byId("answer").hidden = !step || isInList;
    if (step && isInList) items[index].append(make("p"));
    if (step && isInList) items[index].querySelector("button")?.setAttribute("aria-expanded", "true");
    if (this.#findings.odds) this.#draw();
    if (!step || !isInList) return;
    items[index].scrollIntoView({ block: "nearest" });
    const { camera } = this.#board.view;
    if (camera) say(spoken(step.parts, camera.geometry));
  }

  #draw() {
    const { view } = this.#board;
    const { odds, conflict, reasons, assuming } = this.#findings;
    const step = reasons?.steps[this.#chosen];
    const { risks } = this.#risks();
    if (!this.#odds.checked) for (const [cell, risk] of risks) if (risk > 0 && risk < 1) risks.delete(cell);
    view.setOdds(odds && !step ? { risks, exact: odds.exact } : null);
    byId("total").ariaInvalid = String(!!conflict?.uses_mine_count);
    if (conflict) {
      const { parts, clues } = conflict;
      byId("detail").replaceChildren(...this.#board.explain(parts, { clues, spotlight: clues.length > 0 }));
    } else if (reasons && step) {
      const words = byId("steps").children[this.#chosen].querySelector("p") ?? byId("answer");
      // The cells in doubt must stay in sight.
      const hasDoubts = !!this.#setup?.cells.includes(DOUBTFUL);
      const { safe = [], mines = [], ...rest } = stepAnnotations(reasons.steps, this.#chosen);
      const near = step.clues.flatMap((clue) => view.camera?.geometry.neighbors(clue) ?? []);
      const involved = new Set([...near, ...step.safe, ...step.mines]);
      // Of what earlier steps settled, only that which this one builds on.
      const matters = (/** @type {number} */ cell) => step.uses_mine_count || involved.has(cell);
      const marks = { safe: safe.filter(matters), mines: mines.filter(matters), spotlight: !hasDoubts };
      const best = step.safe.filter((cell) => cell === this.#answer);
      words.replaceChildren(...this.#board.explain(step.parts, { ...rest, ...marks, best }, step.groups));
      const needsTotal =
        step.uses_mine_count || [...step.safe, ...step.mines].some((cell) => assuming?.includes(cell));
      const assumed = this.#setup && assumedTotal(this.#setup);
      if (needsTotal && assumed !== null)
        words.append(" ", make("b", {}, `This holds only if the assumed total of ${assumed} is right.`));
      const isAnswer = words.id === "answer";
      // On cells as small as a phone's, the letters would hide the answer.
      const isTiny = !!view.camera && view.camera.scale < SMALLEST_LETTERED * view.camera.density;
      if (!hasDoubts || !isAnswer)
        view.moveCamera((camera) =>
          camera.show([...step.clues, ...step.safe, ...step.mines], isAnswer && isTiny),
        );
    } else view.annotate(typeof this.#move === "number" ? { best: [this.#move] } : null);
  }
}
