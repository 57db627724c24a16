/** @import { Call as Move, Standing, Step, Verdict } from "../generated/types.js" */
/** @import { BareBoard } from "../frame/board.js" */

import { setIcon } from "../art/icons.js";
import { BLANK, COVERED, FLAG } from "../generated/constants.js";
import { isNumber } from "../net/protocol.js";
import { Signal } from "../signal.js";
import { make, messageOf, setText } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { stepAnnotations, strung } from "../ui/reasons.js";
import { Palette } from "./palette.js";
import { setupOf } from "./setup.js";

/** @typedef {(moves: Move[]) => Promise<Standing>} Judge */

const HOW = "A right click or a long touch always flags. Click or tap a number to see which cells it counts.";

const TOOLS = [
  { code: COVERED, name: "Open", caption: true },
  { code: FLAG, name: "Flag", caption: true },
];

/**
 * What a proof has settled so far, and from the start the cell that it is about.
 * @param {Step[]} steps @param {number} index @param {number} [cell]
 */
function marksUpTo(steps, index, cell) {
  /** @param {"safe" | "mines"} kind */
  const marked = (kind) =>
    steps.flatMap((step, i) => step[kind].filter((other) => i <= index || other === cell));
  return { safe: marked("safe"), mines: marked("mines") };
}

/** A position with a task. It knows neither the rules nor where its positions come from: a judge does. */
export class Exercise {
  /** @type {Signal<{solved: boolean, slips: number}>} `slips` counts wrong and unproven moves */
  changed = new Signal();

  #board;
  #palette = new Palette(COVERED);
  #task = make("span");
  #count = make("span", { className: "tag" });
  #verdict = make("div", { id: "verdict", role: "status" });
  /** @type {{judge: Judge, moves: Move[], slips: number, standing?: Standing} | null} */
  #attempt = null;
  /** Moves are judged in the order in which they were made. */
  #turn = Promise.resolve();

  /** @param {BareBoard} board @param {HTMLElement} panel where the task and the verdicts go */
  constructor(board, panel) {
    this.#board = board;
    panel.append(
      make("p", { id: "task" }, this.#task, this.#count),
      this.#verdict,
      make("p", { id: "how", className: "note" }, HOW),
    );
    board.gestures.chosen.listen(([cell]) =>
      this.#play({ kind: this.#palette.chosen === FLAG ? "flag" : "open", cell }),
    );
    board.gestures.flagged.listen((cell) => this.#play({ kind: "flag", cell }));
    board.nameOf = (cell) => this.#nameOf(cell);
    board.themed.listen(() => this.#showPalette());
  }

  /** Throws if the judge cannot be reached. Says whether this is still the latest exercise. @param {Judge} judge */
  async start(judge) {
    const attempt = { judge, moves: [], slips: 0 };
    this.#attempt = attempt;
    const standing = await judge([]);
    await this.#board.load(setupOf(standing.position).grid);
    if (attempt !== this.#attempt) return false;
    this.#show(standing);
    this.#palette.chosen = standing.aim === "mines" ? FLAG : COVERED;
    this.#showPalette();
    this.#verdict.replaceChildren();
    this.#board.view.annotate(null);
    return true;
  }

  /** Take no more moves until the next start. */
  stop() {
    this.#attempt = null;
  }

  /** Resolves once every move so far has its verdict. */
  judged() {
    return this.#turn;
  }

  /** @param {Step[]} steps all that the task needs */
  showSolution(steps) {
    this.#showStep("reason", "The solution", steps, 0);
  }

  /** Show why one of the wanted cells is certain, and leave the move to the learner. */
  explain() {
    const steps = this.#attempt?.standing?.reason ?? [];
    if (steps.length && !this.#solved) this.#showStep("reason", "The reason", steps, 0);
  }

  /** Ring the numbers to look at, without saying more. */
  point() {
    if (this.clues.length) this.#look(this.clues);
  }

  /** The numbers that the reason uses. */
  get clues() {
    return this.#attempt?.standing?.reason[0]?.clues ?? [];
  }

  get #solved() {
    const { found, wanted } = this.#attempt?.standing ?? {};
    return found === wanted;
  }

  /** A number on its own is shown with the cells that it counts. @param {number[]} clues */
  #look(clues) {
    const { view } = this.#board;
    const around = clues.length === 1 ? view.camera?.geometry.neighbors(clues[0]) : undefined;
    this.#verdict.replaceChildren();
    view.annotate({ clues, region: around && [...clues, ...around] });
  }

  /** For a screen reader, which cannot see the marks of a reason. @param {number} cell */
  #nameOf(cell) {
    const { annotations } = this.#board.view;
    const code = this.#board.shown?.cells[cell];
    if (code !== COVERED) return code === BLANK ? "safe, with no number" : undefined;
    if (annotations?.mines?.includes(cell)) return "covered, shown as a mine";
    return annotations?.safe?.includes(cell) ? "covered, shown as safe" : undefined;
  }

  #showPalette() {
    const geometry = this.#board.view.camera?.geometry;
    if (geometry) this.#palette.show(TOOLS, geometry, this.#board.theme);
  }

  /** @param {Move} move */
  #play(move) {
    const attempt = this.#attempt;
    // A click made while the next position is on its way was meant for the last.
    if (!attempt?.standing) return;
    const judge = async () => {
      if (attempt !== this.#attempt || this.#solved) return;
      const code = attempt.standing?.position.cells[move.cell] ?? FLAG;
      if (isNumber(code)) this.#look([move.cell]);
      if (code !== COVERED) return;
      const standing = await attempt.judge([...attempt.moves, move]);
      if (attempt !== this.#attempt || !standing.verdict) return;
      if (standing.verdict.outcome === "right") attempt.moves.push(move);
      else attempt.slips++;
      this.#show(standing);
      this.#showVerdict(standing.verdict, move.cell);
    };
    this.#turn = this.#turn.then(judge).catch((error) => toast(messageOf(error)));
  }

  /** @param {Standing} standing */
  #show(standing) {
    const { grid, cells } = setupOf(standing.position);
    if (this.#attempt) this.#attempt.standing = standing;
    const solved = this.#solved;
    this.#board.show(grid, cells, solved ? "won" : "playing");
    setText(this.#task, solved ? "Solved." : standing.task);
    setText(this.#count, `${standing.found} of ${standing.wanted}`);
    this.changed.emit({ solved, slips: this.#attempt?.slips ?? 0 });
  }

  /** @param {Verdict} verdict @param {number} cell */
  #showVerdict({ outcome, title, parts, steps, example }, cell) {
    const [first, ...rest] = steps;
    if (!first && outcome === "right") {
      this.#board.view.annotate(null);
      this.#say(outcome, [title], []);
    } else if (!first)
      this.#say(outcome, [title], this.#board.explain(parts, { mines: example, region: [cell] }));
    else this.#showStep(outcome, title, [{ ...first, parts: strung(parts, first.parts) }, ...rest], 0, cell);
  }

  /**
   * A proof is told one step at a time.
   * @param {string} outcome @param {string} title @param {Step[]} steps @param {number} index
   * @param {number} [cell] the one that was played
   */
  #showStep(outcome, title, steps, index, cell) {
    const annotations = { ...stepAnnotations(steps, index), spotlight: false };
    // After a right move the board must stay clear for the next.
    const marks = outcome === "right" ? { safe: [], mines: [] } : marksUpTo(steps, index, cell);
    const words = this.#board.explain(steps[index].parts, { ...annotations, ...marks }, steps[index].groups);
    const more = make(
      "button",
      { type: "button", title: "Next step" },
      `Step ${index + 1} of ${steps.length}`,
    );
    setIcon(more, "next");
    more.onclick = ({ detail }) => {
      this.#showStep(outcome, title, steps, (index + 1) % steps.length, cell);
      if (!detail) this.#verdict.querySelector("button")?.focus();
    };
    this.#say(outcome, steps.length > 1 ? [title, more] : [title], words);
  }

  /** @param {string} outcome @param {(Node | string)[]} heading @param {(Node | string)[]} words */
  #say(outcome, heading, words) {
    this.#verdict.dataset.outcome = outcome;
    this.#verdict.replaceChildren(
      make("h2", {}, ...heading),
      ...(words.length ? [make("p", {}, ...words)] : []),
    );
    this.#verdict.scrollIntoView({ block: "nearest" });
  }
}
