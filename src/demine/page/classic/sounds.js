/** @import { Game } from "./game.js" */
import { byId } from "../ui/dom.js";
import { Sound } from "../ui/sound.js";

/** Let the player hear the moves that are made on this page, and not those of another tab. @param {Game} game */
export function bindSounds({ session, settings }) {
  const sound = new Sound(settings);
  session.changed.listen(({ state, ours, move, changed }) => {
    // An undo has no cell.
    if (ours && move && move.cell !== null) sound.playMove(session.cells, changed, state.status === "won");
  });
  byId("sound").onchange = () => sound.play("area");
}
