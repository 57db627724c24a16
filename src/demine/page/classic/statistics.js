/** @import { Game } from "./game.js" */

import { call } from "../net/transport.js";
import { dialogOpener } from "../ui/dialog.js";
import { byId, messageOf, setText } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { statisticsList } from "../ui/statistics.js";
import { capital } from "../ui/words.js";

/**
 * The finished game's statistics. They are worked out only when asked for, so no ending waits for them.
 * @param {Game} page @param {() => void} review
 */
export function statisticsDialog({ session, view }, review) {
  const dialog = byId("statistics-dialog", HTMLDialogElement);
  const draw = byId("draw-bbbv");
  let game = session.state?.result?.id ?? null;
  let drawn = false;

  /** The answer, unless its game has gone meanwhile. */
  async function aboutGame() {
    const asked = game;
    const answer = asked === null ? null : await call("history.statistics", { game: asked });
    return asked === game ? answer : null;
  }

  async function fill() {
    setText(draw, drawn ? "Hide the 3BV" : "Show the 3BV");
    if (byId("statistics").hasChildNodes()) return;
    setText(byId("statistics-note"), "Working them out…");
    try {
      const answer = await aboutGame();
      if (!answer) return;
      byId("statistics").replaceChildren(statisticsList(answer.rows));
      setText(byId("statistics-note"), "");
    } catch (error) {
      setText(byId("statistics-note"), capital(messageOf(error)));
    }
  }

  draw.onclick = async () => {
    dialog.close();
    try {
      const drawing = drawn ? null : ((await aboutGame())?.bbbv ?? null);
      drawn = drawing !== null;
      view.setBbbv(drawing);
    } catch (error) {
      toast(messageOf(error));
    }
  };
  byId("statistics-review").onclick = review;
  session.changed.listen(({ state }) => {
    if (game === (state.result?.id ?? null)) return;
    game = state.result?.id ?? null;
    if (drawn) view.setBbbv(null);
    drawn = false;
    dialog.close();
    byId("statistics").replaceChildren();
  });
  const open = dialogOpener("statistics-dialog", fill);
  return () => (game === null ? toast("The statistics come once a game is over and saved.") : open());
}
