/** What the first board does not wait for: the game's larger dialogs, and taking dropped files. */

/** @import { Game } from "./game.js" */
import { addStyle } from "../ui/dom.js";
import { bindDrop, sendToReview } from "../ui/drop.js";
import { bindPictures } from "../ui/pictures.js";
import { boardChooser } from "./chooser.js";
import { optionsDialog } from "./options.js";
import { rebindingDialog } from "./rebinding.js";
import { scoresDialog } from "./scores.js";
import { shareDialog } from "./share.js";
import { statisticsDialog } from "./statistics.js";

/** @param {Game} game @param {() => void} review */
export async function bindDialogs(game, review) {
  await Promise.all([
    ...["picker", "statistics", "drop"].map((name) => addStyle(name)),
    addStyle("rebinding", "classic"),
  ]);
  bindDrop(sendToReview);
  bindPictures();
  rebindingDialog(game.controls.keymap);
  return {
    ...shareDialog(game),
    chooseBoard: boardChooser(game),
    statistics: statisticsDialog(game, review),
    scores: scoresDialog(game),
    options: optionsDialog(game),
  };
}
