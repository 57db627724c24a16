/** @import { LiveBoard } from "./live-board.js" */
import { byId, setShown, setText } from "../ui/dom.js";

const UNKNOWN = "–";

/** The counters over the board. The pace waits for the end, since the 3BV done so far would tell of covered cells. @param {LiveBoard} game */
export function bindCounters({ session, settings }) {
  function show() {
    const { state } = session;
    setShown(byId("counters"), settings.values.counters);
    if (!state || !settings.values.counters) return;
    const { clicks, result } = state;
    setText(byId("click-count"), clicks);
    setText(byId("pace"), result?.bbbv_per_second?.toFixed(2) ?? UNKNOWN);
    setText(
      byId("efficiency"),
      result?.clicks ? `${((100 * result.solved_bbbv) / result.clicks).toFixed(1)}%` : UNKNOWN,
    );
  }
  for (const signal of [session.changed, settings.changed]) signal.listen(show);
  show();
}
