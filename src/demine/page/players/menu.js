/** The menu's entries that only a server has. Each dialog loads when it is first asked for. */

/** @import { Game } from "../classic/game.js" */
/** @import { Category } from "../generated/types.js" */
import { hasServer } from "../net/transport.js";
import { profile } from "../profile.js";
import { byId } from "../ui/dom.js";
import { failedToLoad } from "../ui/notices.js";
import { explainWhatIsSeen } from "./seen.js";

/** @param {Category} category @param {string | null} day of a daily board */
export const openLeaderboard = (category, day) =>
  import("./leaderboard.js").then(({ open }) => open(category, day), failedToLoad);

/** @param {Game} game */
export function serverCommands({ session }) {
  byId("server-entries").hidden = !hasServer;
  profile.loaded.then(({ guest }) => {
    byId("to-guests").hidden = guest;
  });
  byId("what-is-seen").onclick = explainWhatIsSeen;
  return {
    leaderboard: () => session.state && openLeaderboard(session.state.category, session.state.daily),
    invite: () => import("./invite.js").then(({ openInvitation }) => openInvitation(), failedToLoad),
    guests: () => import("./guests.js").then(({ open }) => open(), failedToLoad),
  };
}
