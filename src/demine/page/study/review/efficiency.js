/** @import { BareBoard } from "../../frame/board.js" */
/** @import { ShownEfficiency, Waste } from "../../generated/types.js" */
/** @import { Source } from "./api.js" */
/** @import { Playback } from "./playback.js" */

import { CAUSE_NAMES, KNOWS_THE_MINES } from "../../generated/constants.js";
import { call } from "../../net/transport.js";
import { byId, make, messageOf, setText } from "../../ui/dom.js";
import { plain, spoken } from "../../ui/reasons.js";
import { say } from "../../ui/speech.js";
import { showWait } from "../../ui/waiting.js";
import { capital, numeral } from "../../ui/words.js";
import { withSource } from "./api.js";
import { BestSolution } from "./best-solution.js";
import { reading } from "./words.js";

/** The width of the time line's drawing, in its own units. */
const COLUMNS = 1000;

/** @param {Waste[]} wastes */
const clicksOf = (wastes) => wastes.reduce((sum, { clicks }) => sum + clicks, 0);

/** The game's clicks beside the fewest. They are asked for when the tab is first opened. */
export class EfficiencyView {
  #board;
  #grid;
  #playback;
  #source;
  #changed;
  #isOpen = false;
  /** @type {AbortController | undefined} */
  #asking;
  /** @type {ShownEfficiency | undefined} */
  #found;
  /** @type {BestSolution | undefined} */
  #best;
  /** Those of the cause that is unfolded, or else all. @type {Waste[]} */
  #listed = [];
  /** @type {Waste | undefined} */
  #chosen;
  /** @type {Map<Waste, HTMLLIElement>} */
  #rows = new Map();
  /** @type {Map<string, () => void>} */
  #unfolders = new Map();
  #words = make("p");

  /**
   * @param {BareBoard} board @param {string} grid @param {Playback} playback @param {Source} source
   * @param {() => void} changed told when the board turns from the game to the best solution
   */
  constructor(board, grid, playback, source, changed) {
    this.#board = board;
    this.#grid = grid;
    this.#playback = playback;
    this.#source = source;
    this.#changed = changed;
    byId("efficiency-found").hidden = true;
    setText(byId("knows-mines"), KNOWS_THE_MINES);
    byId("efficiency-again").onclick = () => this.#ask(false);
    byId("efficiency-longer").onclick = () => this.#ask(true);
    playback.moved.listen(() => {
      const wasBusy = this.#chosen || this.showsBest;
      this.#best?.hide();
      this.#chosen = undefined;
      if (wasBusy) this.#draw();
    });
  }

  get showsBest() {
    return !!this.#best?.isShown;
  }

  open() {
    this.#isOpen = true;
    if (this.#found) this.#draw();
    else this.#ask(false);
  }

  close() {
    this.#asking?.abort();
    if (!this.#isOpen) return;
    this.#isOpen = false;
    this.#chosen = undefined;
    this.backToGame();
    this.#board.view.annotate(null);
    byId("wasted", SVGPathElement).setAttribute("d", "");
  }

  /** Through the best solution while it is on show, and otherwise through the wasted clicks. @param {1 | -1} direction */
  step(direction) {
    if (this.#best?.isShown) return this.#best.step(direction);
    const timed = this.#listed.filter(({ index }) => index !== null);
    const next = this.#chosen
      ? timed[timed.indexOf(this.#chosen) + direction]
      : timed.at(direction > 0 ? 0 : -1);
    if (next) this.#choose(next);
  }

  /** Explain the waste at a cell, if there is one. @param {number} cell */
  chooseAt(cell) {
    const waste = this.#listed.find(({ cells, better }) => cells.includes(cell) || better.includes(cell));
    if (waste && !this.showsBest) this.#choose(waste);
  }

  /** @param {boolean} longer */
  async #ask(longer) {
    this.#asking?.abort();
    this.#asking = new AbortController();
    const asking = this.#asking;
    const { signal } = asking;
    const report = (/** @type {string} */ message) => {
      setText(byId("efficiency-error"), message);
      byId("efficiency-again").hidden = !message || !!this.#found;
    };
    const cancel = () => {
      asking.abort();
      report("The search was cancelled.");
    };
    report("");
    try {
      const answer = withSource(
        this.#source,
        (source) => call("review.clicks", { source, longer }, { signal }),
        signal,
      );
      const found = await showWait(answer, "Finding the fewest clicks…", cancel);
      if (!signal.aborted) this.#take(found, longer);
    } catch (error) {
      if (!signal.aborted) report(capital(messageOf(error)));
    }
  }

  /** @param {ShownEfficiency} found @param {boolean} wasLonger */
  #take(found, wasLonger) {
    const { clicks, fewest, proven, wastes } = found;
    this.backToGame();
    [this.#found, this.#listed, this.#chosen] = [found, wastes, undefined];
    const onShow = () => {
      this.#playback.stop();
      this.#chosen = undefined;
      this.#draw();
      this.#changed();
    };
    this.#best = new BestSolution(this.#board, this.#grid, found, onShow, () => this.backToGame());
    const least = proven ? "Minimum" : "Best found";
    /** @param {string} name @param {number} count */
    const figure = (name, count) => make("div", {}, make("dt", {}, name), make("dd", {}, numeral(count)));
    byId("click-figures").replaceChildren(
      figure("Your clicks", clicks),
      figure(least, fewest),
      figure("Extra", clicks - fewest),
    );
    // Otherwise the figures say it all.
    setText(byId("efficiency-text"), proven && found.whole_board ? "" : found.text);
    byId("efficiency-longer").hidden = proven || wasLonger;
    /** @param {string} name @param {number} count */
    const total = (name, count) => make("p", {}, name, make("b", {}, numeral(count)));
    const causes = /** @type {Waste["cause"][]} */ (Object.keys(CAUSE_NAMES)).filter((cause) =>
      wastes.some((each) => each.cause === cause),
    );
    byId("causes").replaceChildren(
      total(least, fewest),
      ...causes.map((cause) => this.#fold(cause, wastes)),
      total("Your clicks", clicks),
    );
    byId("efficiency-found").hidden = false;
    this.#draw();
    say(found.text);
  }

  /** @param {Waste["cause"]} cause @param {Waste[]} all */
  #fold(cause, all) {
    const wastes = all.filter((each) => each.cause === cause);
    const list = make("ol");
    const summary = make("summary", {}, CAUSE_NAMES[cause], make("b", {}, `+${numeral(clicksOf(wastes))}`));
    const fold = make("details", { name: "cause" }, summary, list);
    const unfold = () => {
      if (!list.firstChild) list.append(...wastes.map((waste) => this.#row(waste)));
      fold.open = true;
    };
    this.#unfolders.set(cause, unfold);
    summary.onclick = (event) => {
      event.preventDefault();
      if (fold.open) fold.open = false;
      else unfold();
      this.#listed = fold.open ? wastes : all;
      this.#playback.choose(Infinity);
      this.#draw();
    };
    return fold;
  }

  /** @param {Waste} waste */
  #row(waste) {
    const { ms, cells, better, clicks } = waste;
    if (ms === null) return make("li", {}, make("p", {}, plain(waste.parts)));
    const place = this.#board.view.camera?.geometry.label(cells[0] ?? better[0]) ?? "";
    const button = make(
      "button",
      { type: "button", className: "quiet", onclick: () => this.#choose(waste) },
      `${reading(ms)} s`,
      make("span", { className: "note" }, place),
      make("span", {}, `+${clicks}`),
    );
    const row = make("li", {}, button);
    this.#rows.set(waste, row);
    return row;
  }

  /** @param {Waste} waste */
  #choose(waste) {
    this.#playback.pauseBefore(waste.index ?? 0);
    this.#chosen = waste;
    this.#unfolders.get(waste.cause)?.();
    this.#draw();
    const { view } = this.#board;
    view.moveCamera((camera) => camera.show([...waste.cells, ...waste.better]));
    if (view.camera) say(spoken(waste.parts, view.camera.geometry));
    this.#rows.get(waste)?.scrollIntoView({ block: "nearest" });
  }

  backToGame() {
    if (!this.showsBest) return;
    this.#best?.hide();
    this.#playback.moved.emit([...this.#playback.cursor.cells.keys()]);
    this.#draw();
  }

  #draw() {
    if (!this.#isOpen || !this.#found) return;
    const chosen = this.#chosen;
    const shown = chosen ? [chosen] : this.#listed;
    const marks = {
      blamed: shown.flatMap(({ cells }) => cells),
      best: shown.flatMap(({ better }) => better),
    };
    this.#words.remove();
    if (chosen) {
      this.#words.replaceChildren(...this.#board.explain(chosen.parts, marks));
      this.#rows.get(chosen)?.append(this.#words);
    } else if (!this.showsBest) this.#board.view.annotate(marks);
    const { start, end, cursor } = this.#playback;
    const ticks = this.#listed.map(({ index }) =>
      index === null ? "" : `M${(COLUMNS * (cursor.times[index] - start)) / (end - start)} 100v-30`,
    );
    byId("wasted", SVGPathElement).setAttribute("d", ticks.join(""));
  }
}
