/** @import { BoardView } from "../board/view.js" */
/** @import { OddsReport } from "../generated/types.js" */
/** @import { Settings } from "../settings.js" */
/** @import { Change, GameSession } from "./session.js" */
import { themeFor } from "../art/themes.js";
import { Geometry } from "../board/geometry.js";
import { isOver } from "../net/protocol.js";
import { call } from "../net/transport.js";
import { byId, messageOf, setText } from "../ui/dom.js";
import { bindMap } from "../ui/map.js";
import { toast } from "../ui/notices.js";
import { GRACE_MS, showOverlay } from "../ui/odds.js";

/** Keeps the board showing the game: its grid, its cells, its theme and its odds. */
export class Display {
  #session;
  #view;
  #settings;
  /** @type {{grid: string} | null} the grid that is shown or on its way */
  #loading = null;
  #oddsTimer = 0;

  /** @param {GameSession} session @param {BoardView} view @param {Settings} settings */
  constructor(session, view, settings) {
    this.#session = session;
    this.#view = view;
    this.#settings = settings;
    bindMap(view);
    session.odds.listen((report) => this.#showOdds(report));
    settings.changed.listen(() => this.#showScene());
    this.#showScene();
  }

  /** @param {Change} change */
  follow(change) {
    const { state, fresh, changed, opened, move } = change;
    const view = this.#view;
    if (state.grid !== this.#loading?.grid) this.#loadGrid(state.grid);
    this.#showScene();
    // A wave has no one cell to spread from or to follow.
    const wave = move?.wave;
    const cell = wave ? undefined : (move?.cell ?? undefined);
    view.update(changed, opened, cell);
    const byComputer = move?.by === "computer" && cell !== undefined;
    const front = wave ? [...wave.marks, ...wave.opens] : byComputer ? [cell] : [];
    if (fresh || move) view.highlight("computer", state.result ? [] : front);
    if (byComputer) view.moveCamera((camera) => camera.follow(cell));
    this.#retireOdds(change);
  }

  /** @param {string} grid */
  async #loadGrid(grid) {
    const attempt = { grid };
    this.#loading = attempt;
    this.#view.setGeometry(null);
    try {
      const buffer = await call("boards.geometry", { grid });
      if (this.#loading === attempt) this.#view.setGeometry(Geometry.parse(buffer));
    } catch (error) {
      // The next reply brings another attempt.
      if (this.#loading === attempt) this.#loading = null;
      toast(messageOf(error));
    }
  }

  #showScene() {
    const { state, cells } = this.#session;
    const { tintOverflagged, dimFinished, cellSize } = this.#settings.values;
    this.#view.setCellSize(cellSize);
    const theme = themeFor(this.#settings.values.theme, state?.rules);
    if (document.documentElement.dataset.theme !== theme.name)
      document.documentElement.dataset.theme = theme.name;
    if (!state) return;
    const mood = state.status === "ready" ? "playing" : state.status;
    this.#view.setScene({ cells, theme, mood, hidden: state.paused, tintOverflagged, dimFinished });
  }

  /** @param {OddsReport} report */
  #showOdds({ game, odds }) {
    const { state } = this.#session;
    if (game !== state?.game || !state.overlay) return;
    clearTimeout(this.#oddsTimer);
    showOverlay(this.#view, odds);
  }

  /** Take away the odds that a change has made untrue. @param {Change} change */
  #retireOdds({ state, before, fresh, opened, covered }) {
    if (!state.overlay && !before?.overlay) return;
    if (!state.overlay || isOver(state)) this.#clearOdds("");
    else if (state.status === "ready") this.#clearOdds("Odds come after the first click");
    else if (fresh || !before?.overlay || isOver(before) || covered || opened.length) {
      clearTimeout(this.#oddsTimer);
      // What was certain still is, unless a number has gone.
      if (fresh || covered) this.#view.setOdds(null);
      this.#oddsTimer = setTimeout(() => this.#clearOdds("Working out the odds…"), GRACE_MS);
    }
  }

  /** @param {string} caption */
  #clearOdds(caption) {
    clearTimeout(this.#oddsTimer);
    this.#view.setOdds(null);
    setText(byId("odds-caption"), caption);
  }
}
