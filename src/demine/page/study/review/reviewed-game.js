/** @import { Geometry } from "../../board/geometry.js" */
/** @import { BareBoard } from "../../frame/board.js" */
/** @import { Opened, Rating, ShownReview as Review, TimelineData as Timeline } from "../../generated/types.js" */
/** @import { Source } from "./api.js" */
/** @import { Trail } from "./trail.js" */
import { GRADE_NAMES } from "../../generated/constants.js";
import { isNumber } from "../../net/protocol.js";
import { call } from "../../net/transport.js";
import { byId, messageOf } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { showWait } from "../../ui/waiting.js";
import { latestOnly, withSource } from "./api.js";
import { ReplayCursor } from "./cursor.js";
import { EfficiencyView } from "./efficiency.js";
import { Explanation } from "./explanation.js";
import { MoveList } from "./moves.js";
import { ReplayOdds } from "./odds.js";
import { showFindings, showVerdict } from "./overview.js";
import { Playback } from "./playback.js";
import { bindPlaybackBar, showMarks } from "./playback-bar.js";

const TABS = ["overview", "moves", "efficiency", "statistics"];
/** No proof settles these, so the odds are their reason. */
const GUESSES = ["best-guess", "worse-guess"];

/** @param {string[]} shown */
export function showTabs(...shown) {
  for (const tab of TABS) {
    byId(tab).hidden = !shown.includes(tab);
    byId("tabs")
      .querySelector(`[data-command="${tab}"]`)
      ?.setAttribute("aria-pressed", String(shown.includes(tab)));
  }
}

/** One game on the page. It keeps the board and the panel at the playback's moment. */
export class ReviewedGame {
  #board;
  #opened;
  #source;
  #trail;
  #odds;
  #list;
  #tab = "";
  #regrading = latestOnly();
  #isClosed = false;

  /**
   * @param {BareBoard} board @param {Trail} trail @param {Geometry} geometry
   * @param {Opened} opened @param {Review} review @param {Timeline} timeline @param {Source} source
   */
  constructor(board, trail, geometry, opened, review, timeline, source) {
    const { about, grid, mouse = [] } = opened;
    const playback = new Playback(new ReplayCursor(timeline, geometry.size), review, about.ms ?? 0);
    /** @readonly */ this.playback = playback;
    /** @readonly */ this.explanation = new Explanation(board.view, playback, about);
    /** @readonly */ this.efficiency = new EfficiencyView(board, grid, playback, source, () =>
      this.refresh(),
    );
    this.#board = board;
    this.#opened = opened;
    this.#source = source;
    this.#trail = trail;
    this.#odds = new ReplayOdds(board.view, playback, about.board);
    this.#list = new MoveList(playback, this.explanation.element);
    trail.follow(playback, geometry, timeline, mouse);
    bindPlaybackBar(playback, geometry.size - Number(about.board.split("/").at(-1)));
    this.#showGrades();
    this.explanation.rated.listen((ratings) => this.#regrading(() => this.#regrade(ratings)));
    playback.moved.listen((changed) => this.#show(changed));
    this.#turnTo("overview");
    // A loss opens on the move that its verdict speaks of, and any other game on its end.
    playback.choose((review.status === "lost" ? review.decisive : null) ?? review.moves.length);
  }

  close() {
    this.#isClosed = true;
    this.playback.stop();
    this.efficiency.close();
    this.#odds.show(false);
    this.explanation.show(undefined, false);
    this.#trail.forget();
  }

  /** @param {string} tab */
  open(tab) {
    this.#turnTo(tab);
    this.refresh();
  }

  /** Go to a move by some means, and show its explanation. @param {() => void} go */
  explain(go) {
    this.#turnTo("moves");
    go();
  }

  /** @param {1 | -1} direction */
  step(direction) {
    if (this.#tab === "efficiency") this.efficiency.step(direction);
    else this.explain(() => this.playback.step(direction));
  }

  /** @param {number} place @param {string} [filter] */
  choose(place, filter) {
    if (filter) this.#list.filter(filter);
    this.explain(() => this.playback.choose(place));
  }

  /** Past the last mistake comes the first. @param {1 | -1} direction */
  chooseMistake(direction) {
    const isMistake = (/** @type {number} */ place) => this.#list.isMistake(place);
    const mistakes = [...this.playback.review.moves.keys()].filter(isMistake);
    const next = this.playback.neighbor(direction, isMistake);
    const place = next < 0 ? mistakes.at(direction > 0 ? 0 : -1) : next;
    if (place === undefined) toast("No mistake was found in this game.");
    else this.choose(place);
  }

  /** @param {number} cell */
  chooseOpener(cell) {
    if (this.#tab === "efficiency") return this.efficiency.chooseAt(cell);
    const index = this.playback.cursor.opener(cell);
    if (index >= 0) this.explain(() => this.playback.chooseAt(index));
  }

  refresh() {
    const { chosen, review } = this.playback;
    const move = this.#tab === "efficiency" ? undefined : review.moves[chosen];
    const inFull = this.#tab === "moves";
    if (inFull) this.#list.follow();
    this.explanation.show(move, inFull);
    const wantsOdds = byId("show-odds").ariaPressed === "true" || GUESSES.includes(move?.grade ?? "");
    this.#odds.show(wantsOdds && !this.efficiency.showsBest);
    this.#trail.draw();
  }

  #showGrades() {
    const { playback } = this;
    const { about, statistics = [] } = this.#opened;
    const choose = this.choose.bind(this);
    showVerdict(this.#board.view, about, playback.review);
    showFindings(playback.review, statistics, choose);
    showMarks(playback, choose);
  }

  /** A grade must agree with the figures that stand under it. @param {Rating[]} ratings */
  async #regrade(ratings) {
    const asking = withSource(this.#source, (source) => call("review.regrade", { source, ratings }));
    const review = await showWait(asking, "Grading the move again…").catch(messageOf);
    if (this.#isClosed) return;
    if (typeof review === "string") return toast(`The move was not graded again: ${review}`);
    const { playback } = this;
    const [before, after] = [playback.review, review].map(({ moves }) => moves[playback.chosen]?.grade);
    const focused = document.activeElement;
    playback.review = review;
    this.#showGrades();
    this.#list.reload();
    this.refresh();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    if (after !== before) toast(`By these chances, it is a ${GRADE_NAMES[after].toLowerCase()}.`);
  }

  /** @param {string} tab */
  #turnTo(tab) {
    if (tab === this.#tab) return;
    this.efficiency.close();
    this.#tab = tab;
    showTabs(tab);
    if (tab === "efficiency") {
      // Its outlines are those of the whole game. Going there also takes the explanation's marks off the board.
      this.playback.choose(Infinity);
      this.efficiency.open();
    }
    byId("panels").scrollTop = 0;
    if (tab === "moves")
      byId("move-list").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number[]} changed */
  #show(changed) {
    const { cursor, review, playing } = this.playback;
    const mood = !cursor.ended ? "playing" : cursor.finished && review.status === "won" ? "won" : "lost";
    this.#board.show(this.#opened.grid, cursor.cells, mood);
    this.#board.view.update(changed, playing ? changed.filter((cell) => isNumber(cursor.cells[cell])) : []);
    this.refresh();
  }
}
