/** @import { RaceGame } from "./game.js" */
import { byId, setText } from "../ui/dom.js";
import { showLink, toast } from "../ui/notices.js";
import { ordinal, roundName } from "./words.js";

const TICK_MS = 100;

/** Above the board: the race's name, the mine counter, the player's place, the clock and any notice. @param {RaceGame} game */
export function bindBar(game) {
  const { session, race } = game;
  let readAt = 0;

  /** Unlike the ordinary game's, this clock runs on while the connection is lost. */
  function showClock() {
    const { state } = session;
    const own = state ? state.clock_ms + (state.running ? performance.now() - readAt : 0) : 0;
    setText(byId("clock"), Math.max(0, Math.floor((game.stage === "track" ? race.clockMs : own) / 1000)));
  }

  session.changed.listen(({ state }) => {
    readAt = performance.now();
    setText(byId("mines-left"), state.mines_left);
    showClock();
  });
  game.changed.listen(() => {
    const { about } = race;
    if (!about) return;
    setText(byId("race-title"), about.title);
    setText(byId("round-name"), about.round ? roundName(about) : "");
    const positions = race.positions();
    const mine = positions.find(({ racer }) => racer.id === race.you);
    const place = mine && positions.some(({ percent }) => percent) ? mine.place : 0;
    setText(byId("place"), place ? ordinal(place) : "–");
    byId("place").ariaLabel = place ? `Your place: ${ordinal(place)}` : "No place yet";
    byId("place").dataset.place = String(place);
  });
  setInterval(showClock, TICK_MS);
  session.connectionChanged.listen(({ online, waiting }) => showLink(online, waiting));
  session.failed.listen(toast);
}
