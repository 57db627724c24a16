/** @import { Dismissal, RaceNews } from "../generated/types.js" */
import { LiveBoard } from "../classic/live-board.js";
import { Signal } from "../signal.js";
import { byId } from "../ui/dom.js";
import { Race } from "./race.js";

/** How long the board stays after a round's last move, to be seen, and to take the clicks that were on their way. */
const LINGER_MS = 1500;

/** @typedef {"lobby" | "board" | "track" | "results"} Stage `track` is a round, for one who is not in it */

/** The state of a race's page. Each part reads it, and is told by `changed` when to. */
export class RaceGame extends LiveBoard {
  /** @readonly */ race = new Race();
  /** @readonly */ changed = new Signal();
  /** @readonly @type {Signal<string>} */ dismissed = new Signal();
  /** Another second of the countdown has begun. @readonly */ counted = new Signal();
  /** @type {Stage | null} */
  stage = null;
  #lingerUntil = 0;

  /** @param {string} code */
  constructor(code) {
    super({ room: "race", code });
    // The clock never stops here. The others only see that this racer is away.
    document.addEventListener("visibilitychange", () => this.session.setHidden(document.hidden));
    this.session.raceNews.listen((news) => this.#hear(news));
    this.session.changed.listen(({ state, before, fresh, move }) => {
      if (before?.running && !state.running) this.#lingerUntil = performance.now() + LINGER_MS;
      if (state.running !== before?.running) this.#show();
      if (fresh && typeof move?.cell === "number") this.#lookAt(move.cell);
    });
  }

  /** On a board that does not fit, the opening must not have to be searched for. @param {number} cell */
  #lookAt(cell) {
    const { camera, standIn } = this.view;
    if (camera && !standIn) {
      const { geometry, scale } = camera;
      /** As near to a place as leaves no room unused. @param {number} at @param {number} whole @param {number} seen */
      const near = (at, whole, seen) =>
        seen >= whole ? whole / 2 : Math.min(Math.max(at, seen / 2), whole - seen / 2);
      camera.look([
        near(geometry.x[cell], geometry.width, camera.width / scale),
        near(geometry.y[cell], geometry.height, camera.height / scale),
      ]);
    }
    this.view.moveCamera((shown) => shown.follow(cell));
    this.controls.cursor.jump(cell);
  }

  /** @param {RaceNews | Dismissal} news */
  #hear(news) {
    if (news.type === "dismissed") {
      this.race.about = null;
      this.dismissed.emit(news.message);
    } else {
      this.race.follow(news);
      this.#show();
    }
  }

  #show() {
    const { about, me } = this.race;
    if (!about) return;
    const lingering = this.#lingerUntil - performance.now();
    /** @type {Stage} */
    let stage = about.phase === "lobby" ? "lobby" : "results";
    if (this.race.isRunning)
      stage = (me ? this.race.takesPart(me) : this.session.state?.running) ? "board" : "track";
    else if (stage === "results" && this.stage === "board" && lingering > 0) {
      stage = "board";
      setTimeout(() => this.#show(), lingering);
    }
    const isNew = stage !== this.stage;
    this.stage = stage;
    if (isNew) {
      document.body.dataset.stage = stage;
      for (const id of ["lobby", "results"]) byId(id).hidden = id !== stage;
    }
    this.changed.emit();
    if (isNew && stage === "board") this.view.canvas.focus();
    if (isNew && stage === "results") byId("winner").focus();
  }
}
