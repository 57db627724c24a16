/** What a screen reader is told of a race, besides the player's own moves. */

/** @import { RaceGame } from "./game.js" */
/** @import { Race } from "./race.js" */
import { bindSpeech } from "../classic/speech.js";
import { say } from "../ui/speech.js";
import { seconds } from "../ui/words.js";
import { OUTCOME_NAMES, ordinal } from "./words.js";

const MOST_TOLD = 3;

/** The leaders, and the player. @param {Race} race */
export function sayPositions(race) {
  const told = race.positions().filter(({ racer }, i) => i < MOST_TOLD || racer.id === race.you);
  const lines = told.map(({ racer: { id, name, outcome, ms = 0 }, place, percent }) => {
    return `${ordinal(place)}, ${id === race.you ? "you" : name}, ${outcome === "cleared" ? seconds(ms) : `${percent}%`}.`;
  });
  say(lines.join(" "));
}

/** @param {RaceGame} game */
export function bindRaceSpeech(game) {
  const { race, session } = game;
  bindSpeech(game, ({ state, fresh, move }) => {
    if (move?.by === "computer")
      return `A mine! It costs ${race.about?.settings.mine_seconds} seconds, and is flagged.`;
    if (fresh)
      return state.running
        ? `Go! ${state.size_name}.${move ? ` The opening is at ${game.view.camera?.geometry.label(move.cell ?? 0)}.` : ""}`
        : "";
    return state.running ? null : "";
  });

  /** @type {string | undefined} */
  let outcome;
  let [cleared, joined] = [0, 0];
  game.changed.listen(() => {
    const { me, racers } = race;
    const done = [...racers.values()].filter((racer) => racer.outcome === "cleared");
    if (outcome === "racing" && me?.outcome && me.outcome !== outcome)
      say(me.outcome === "cleared" ? `Cleared in ${seconds(me.ms ?? 0)}.` : `${OUTCOME_NAMES[me.outcome]}.`);
    // Only the first, or a class would drown the player's own game.
    else if (!cleared && done.length && session.state?.running) say(`${done[0].name} has cleared the board.`);
    else if (game.stage === "lobby" && racers.size !== joined) say(`${racers.size} in the race.`);
    [outcome, cleared, joined] = [me?.outcome, done.length, racers.size];
  });
}
