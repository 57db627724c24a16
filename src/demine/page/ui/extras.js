/** What the first board does not wait for: the game's larger dialogs, and taking dropped files. */

/** @import { BoardView } from "../board/view.js" */
/** @import { Offer } from "../generated/types.js" */
/** @import { Settings } from "../settings.js" */
/** @import { Table } from "../table.js" */
import { boardChooser } from "./chooser.js";
import { addStyle } from "./dom.js";
import { bindDrop, sendToReview } from "./drop.js";
import { optionsDialog } from "./options.js";
import { scoresDialog } from "./scores.js";
import { shareDialog } from "./share.js";
import { statisticsDialog } from "./statistics.js";

/**
 * @param {{table: Table, view: BoardView, settings: Settings, review: () => void}} parts
 * @param {() => Offer | null} options
 */
export async function bindExtras({ table, view, settings, review }, options) {
  await Promise.all(["picker", "statistics", "drop"].map((name) => addStyle(name)));
  bindDrop(sendToReview);
  return {
    ...shareDialog(table, options),
    chooseBoard: boardChooser(table, options),
    statistics: statisticsDialog(table, view, review),
    scores: scoresDialog(table, options),
    options: optionsDialog(table, settings, options),
  };
}
