/** The ways into the daily board's dialog, which loads when it is first asked for. */

/** @import { Game } from "../classic/game.js" */
/** @import { DailyDialog, Wanted } from "./dialog.js" */
import { call } from "../net/transport.js";
import { byId, make, setText } from "../ui/dom.js";
import { failedToLoad } from "../ui/notices.js";
import { plural } from "../ui/words.js";

/**
 * Add a line to the result of a daily game, and give the function that opens the dialog.
 * @param {Game} game
 */
export function bindDaily(game) {
  /** @type {Promise<DailyDialog> | undefined} */
  let loading;
  /** @param {Wanted} wanted */
  function open(wanted) {
    loading ??= import("./dialog.js").then(({ DailyDialog }) => new DailyDialog(game));
    return loading.then((dialog) => dialog.open(wanted), failedToLoad);
  }

  const streak = make("span");
  const button = make("button", { type: "button", className: "link" }, "Share your result");
  button.onclick = () => open({ day: game.session.state?.daily ?? undefined });
  const line = byId("daily-result");
  line.append(streak, button);
  /** @type {number | null} */
  let shown = null;
  game.session.changed.listen(async ({ state }) => {
    const id = (state.daily && state.result?.id) || null;
    if (id === shown) return;
    shown = id;
    line.hidden = !id;
    setText(streak, "");
    const calendar = id ? await call("daily.calendar", {}).catch(() => null) : null;
    if (calendar?.streak) setText(streak, `Daily streak: ${plural(calendar.streak, "day")} · `);
  });
  return open;
}
