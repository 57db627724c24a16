/** What the first board does not wait for: the game's larger dialogs, and taking dropped files. */

import { addStyle } from "../ui/dom.js";
import { bindDrop, sendToReview } from "../ui/drop.js";
/** @import { BoardView } from "../board/view.js" */
/** @import { Offer } from "../generated/types.js" */
/** @import { Settings } from "../settings.js" */
/** @import { GameSession } from "./session.js" */
import { boardChooser } from "./chooser.js";
import { optionsDialog } from "./options.js";
import { scoresDialog } from "./scores.js";
import { shareDialog } from "./share.js";
import { statisticsDialog } from "./statistics.js";

/**
 * @param {{session: GameSession, view: BoardView, settings: Settings, review: () => void}} parts
 * @param {() => Offer | null} options
 */
export async function bindExtras({ session, view, settings, review }, options) {
  await Promise.all(["picker", "statistics", "drop"].map((name) => addStyle(name)));
  bindDrop(sendToReview);
  return {
    ...shareDialog(session, options),
    chooseBoard: boardChooser(session, options),
    statistics: statisticsDialog(session, view, review),
    scores: scoresDialog(session, options),
    options: optionsDialog(session, settings, options),
  };
}
