/** @import { Findings } from "./analyst.js" */
/** @import { Step } from "../../generated/types.js" */
/** @import { BareBoard } from "../../frame/board.js" */

import { COVERED, FLAG, TECHNIQUE_NAMES, UNSEEN } from "../../generated/constants.js";
import { isNumber } from "../../net/protocol.js";
import { hasServer } from "../../net/transport.js";
import { byId, make, setText } from "../../ui/dom.js";
import { chance } from "../../ui/percent.js";
import { spoken, stepAnnotations } from "../../ui/reasons.js";
import { say } from "../../ui/speech.js";
import { capital, plural } from "../../ui/words.js";

const FEW_STEPS = 8;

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
  /** @type {Findings} */
  #findings = {};
  /** The step that is open, or -1. */
  #chosen = -1;
  #hasTotal = true;
  #odds = byId("show-odds", HTMLInputElement);

  /** @param {BareBoard} board */
  constructor(board) {
    this.#board = board;
    this.#odds.onchange = () => this.#draw();
  }

  /** @param {Findings} found @param {boolean} hasTotal */
  show(found, hasTotal) {
    this.#hasTotal = hasTotal;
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
    byId("example").hidden = !empty;
    this.#showSummary();
    this.#showFigures();
    if (!sameSteps) this.#listSteps();
    this.#draw();
  }

  /** What is shown is about a position that is gone, and must not be acted on while it lingers. */
  expire() {
    this.#findings = {};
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

  /** Whether a layout is known to fit. A position that is too tangled to count needs a search for one. */
  get #isPossible() {
    const { odds, play } = this.#findings;
    return !!(odds?.exact || play?.is_possible);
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

  /** @returns {[tone: string, headline: string, detail: string]} */
  #summary() {
    const { odds, conflict, error } = this.#findings;
    const cells = this.#cells;
    if (conflict) return ["bad", "Impossible position", ""];
    if (!odds && error) return ["bad", "Not analysed", capital(error)];
    if (cells.every((code) => code === COVERED))
      return ["", "Set up a position", "Pick a tile and click the board, type numbers, or paste text."];
    if (!odds) return ["", "Analysing…", ""];
    const mines = odds.mines.filter((cell) => cells[cell] >= COVERED);
    const wrong = odds.safe.filter((cell) => cells[cell] === FLAG).length;
    const remarks = [
      mines.length ? `${plural(mines.length, "mine")} proven.` : "",
      wrong ? `${plural(wrong, "flag")} ${wrong === 1 ? "is" : "are"} wrong.` : "",
    ];
    const detail = remarks.join(" ").trim();
    if (odds.safe.length && !this.#isPossible)
      return ["", `${plural(odds.safe.length, "safe cell")}, if the position is possible`, detail];
    if (odds.safe.length) return ["good", plural(odds.safe.length, "safe cell"), detail];
    if (odds.probabilities.every((risk, cell) => cells[cell] < COVERED || risk === 1))
      return ["good", "Every safe cell is open", detail];
    return ["", odds.exact ? "No safe cell: a guess is needed" : "No safe cell was found", detail];
  }

  #showSummary() {
    const { odds, play, error } = this.#findings;
    const [tone, headline, detail] = this.#summary();
    byId("summary").dataset.tone = tone;
    setText(byId("headline"), headline);
    setText(byId("detail"), detail);
    const guess = play && play.move !== null && odds?.probabilities[play.move];
    const caveats = [
      odds?.prior.no_guess && "This is from a no-guess game, so only what is proven is shown.",
      typeof odds?.prior.relocated_from === "number" &&
        "The odds allow for the rule that moves a mine from under the first click.",
      odds?.exact === false &&
        "Too tangled to count exactly: ~ marks an estimate, and more cells may be certain.",
      odds &&
        !this.#isPossible &&
        "No layout that fits has been found, so cells are certain only if the position is possible.",
      odds &&
        !this.#hasTotal &&
        "With no total, every layout that fits the numbers counts as equally likely.",
      guess && play.win_chance === null && "The move is the computer's choice, not proven to be the best.",
      odds && error && capital(error),
    ];
    setText(byId("caveat"), caveats.filter(Boolean).join(" "));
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
    if (odds && typeof play?.move === "number") {
      const { move, win_chance: winChance } = play;
      const risk = odds.probabilities[move];
      const onclick = () => {
        this.#choose(-1);
        view.moveCamera((camera) => camera.show([move]));
      };
      const place = this.#place(move);
      const button = make("button", { type: "button", className: "quiet", title: "Show it", onclick }, place);
      add(
        "Best move",
        button,
        risk ? `${chance(risk, odds.exact)} risk` : this.#isPossible ? "safe" : "safe if possible",
      );
      if (winChance !== null) add("Win chance", chance(winChance), "with perfect play");
    } else if (odds && !done) add("Best move", "…", "thinking");
    if (odds && elsewhere !== undefined && this.#hasTotal)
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
      const notes = [step.clues.length ? this.#place(step.clues[0]) : "", tally(step)];
      const face = [titleOf(step), ...notes.map((note) => make("span", { className: "note" }, note))];
      const button = make("button", { type: "button", className: "quiet", ariaExpanded: "false" }, ...face);
      button.onclick = () => this.#choose(index === this.#chosen ? -1 : index);
      return make("li", { className: isPlain(step) ? "plain" : "" }, button);
    });
    byId("plain-switch").hidden = steps.length <= FEW_STEPS || steps.every(isPlain);
    this.#chosen = -1;
    byId("steps").replaceChildren(...items);
    byId("reasons").hidden = !steps.length;
    setText(
      byId("more-steps"),
      complete ? "" : `These are the first.${hasServer ? " demine solve --explain lists them all." : ""}`,
    );
  }

  /** @param {number} index */
  #choose(index) {
    const step = this.#findings.reasons?.steps[index];
    const items = byId("steps").children;
    items[this.#chosen]?.querySelector("p")?.remove();
    items[this.#chosen]?.querySelector("button")?.setAttribute("aria-expanded", "false");
    this.#chosen = step ? index : -1;
    if (step) items[index].append(make("p"));
    if (step) items[index].querySelector("button")?.setAttribute("aria-expanded", "true");
    if (this.#findings.odds) this.#draw();
    if (!step) return;
    items[index].scrollIntoView({ block: "nearest" });
    const { camera } = this.#board.view;
    if (camera) say(spoken(step.parts, camera.geometry));
  }

  #draw() {
    const { view } = this.#board;
    const { odds, conflict, play, reasons } = this.#findings;
    const step = reasons?.steps[this.#chosen];
    const { risks } = this.#risks();
    if (!this.#odds.checked) for (const [cell, risk] of risks) if (risk > 0 && risk < 1) risks.delete(cell);
    view.setOdds(odds && !step ? { risks, exact: odds.exact } : null);
    byId("total").ariaInvalid = String(!!conflict?.uses_mine_count);
    if (conflict) {
      const { parts, clues } = conflict;
      byId("detail").replaceChildren(...this.#board.explain(parts, { clues, spotlight: clues.length > 0 }));
    } else if (reasons && step) {
      const words = byId("steps").children[this.#chosen].lastElementChild;
      const { safe = [], mines = [], ...rest } = stepAnnotations(reasons.steps, this.#chosen);
      const near = step.clues.flatMap((clue) => view.camera?.geometry.neighbors(clue) ?? []);
      const involved = new Set([...near, ...step.safe, ...step.mines]);
      // Of what earlier steps settled, only that which this one builds on.
      const matters = (/** @type {number} */ cell) => step.uses_mine_count || involved.has(cell);
      const marks = { safe: safe.filter(matters), mines: mines.filter(matters), spotlight: true };
      words?.replaceChildren(...this.#board.explain(step.parts, { ...rest, ...marks }, step.groups));
      view.moveCamera((camera) => camera.show([...step.clues, ...step.safe, ...step.mines]));
    } else view.annotate(typeof play?.move === "number" ? { best: [play.move] } : null);
  }
}
