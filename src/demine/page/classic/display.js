/** @import { BoardView } from "../board/view.js" */
/** @import { Settings } from "../settings.js" */
/** @import { GameSession } from "./session.js" */
import { themeFor } from "../art/themes.js";
import { Geometry } from "../board/geometry.js";
import { call } from "../net/transport.js";
import { messageOf } from "../ui/dom.js";
import { toast } from "../ui/notices.js";

/** Keep the view showing the session. @param {GameSession} session @param {BoardView} view @param {Settings} settings */
export function bindDisplay(session, view, settings) {
  /** @type {{grid: string} | null} the grid that is shown or on its way */
  let loading = null;

  /** @param {string} grid */
  async function loadGrid(grid) {
    const attempt = { grid };
    loading = attempt;
    view.setGeometry(null);
    try {
      const buffer = await call("boards.geometry", { grid });
      if (loading === attempt) view.setGeometry(Geometry.parse(buffer));
    } catch (error) {
      // The next word from the server brings another attempt.
      if (loading === attempt) loading = null;
      toast(messageOf(error));
    }
  }

  function showScene() {
    const { state, cells } = session;
    const { tintOverflagged, dimFinished } = settings.values;
    const theme = themeFor(settings.values.theme, state?.rules);
    if (document.documentElement.dataset.theme !== theme.name)
      document.documentElement.dataset.theme = theme.name;
    if (!state) return;
    const mood = state.status === "ready" ? "playing" : state.status;
    view.setScene({ cells, theme, mood, hidden: state.paused, tintOverflagged, dimFinished });
  }

  session.changed.listen(({ state, fresh, changed, opened, move }) => {
    if (state.grid !== loading?.grid) loadGrid(state.grid);
    showScene();
    // A wave has no one cell to spread from or to follow.
    const wave = move?.wave;
    const cell = wave ? undefined : (move?.cell ?? undefined);
    view.update(changed, opened, cell);
    const byComputer = move?.by === "computer" && cell !== undefined;
    const front = wave ? [...wave.marks, ...wave.opens] : byComputer ? [cell] : [];
    if (fresh || move) view.highlight("computer", state.result ? [] : front);
    if (byComputer) view.moveCamera((camera) => camera.follow(cell));
  });
  settings.changed.listen(showScene);
  showScene();
}
