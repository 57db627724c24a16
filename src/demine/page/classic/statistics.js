/** @import { BoardView } from "../board/view.js" */
/** @import { Row } from "../generated/types.js" */
/** @import { GameSession } from "./session.js" */
import { call } from "../net/transport.js";
import { dialogOpener } from "../ui/dialog.js";
import { byId, make, messageOf, setText } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { capital } from "../ui/words.js";

const GROUPS = {
  Pace: ["time", "estimated_time", "solved_bbbv", "bbbv_per_second", "rqp", "stnb"],
  Board: ["bbbv", "openings", "islands", "zini", "human_zini", "eight_way_zini"],
};
const OTHERS = "Clicks";

/** @param {Row} row */
const figure = ({ name, meaning, text }) =>
  make("div", {}, make("dt", {}, name, make("small", {}, meaning)), make("dd", {}, text));

/** A game's figures in groups, each with its meaning. @param {Row[]} rows */
export function statisticsList(rows) {
  /** @param {Row} row */
  const groupOf = ({ key }) => Object.entries(GROUPS).find(([, keys]) => keys.includes(key))?.[0] ?? OTHERS;
  const sections = [...Object.keys(GROUPS), OTHERS].map((title) => {
    const figures = rows.filter((row) => groupOf(row) === title).map(figure);
    return make("section", { hidden: !figures.length }, make("h3", {}, title), make("dl", {}, ...figures));
  });
  return make("div", { className: "statistics" }, ...sections);
}

/**
 * The finished game's statistics. They are worked out only when asked for, so no ending waits for them.
 * @param {GameSession} session @param {BoardView} view @param {() => void} review
 */
export function statisticsDialog(session, view, review) {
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
    setText(draw, drawn ? "Hide the 3BV" : "Draw the 3BV");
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
