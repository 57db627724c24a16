/** @import { RaceGame } from "./game.js" */
import { Sound } from "../ui/sound.js";

/** The ordinary game's sounds, and the countdown. @param {RaceGame} game */
export function bindRaceSounds({ session, settings, counted }) {
  const sound = new Sound(settings);
  counted.listen(() => sound.play("count"));
  session.changed.listen(({ state, ours, fresh, greeting, move, changed }) => {
    if (fresh && !greeting && state.running) sound.play("go");
    else if (ours && move?.by === "computer") sound.play("lost");
    else if (ours && move) sound.playMove(session.cells, changed, state.status === "won");
  });
}
