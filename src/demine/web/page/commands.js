/** @import { BoardView } from "./board/view.js" */
/** @import { Hand } from "./input/hand.js" */
/** @import { Options, Request } from "./net/protocol.js" */
/** @import { Settings } from "./settings.js" */
/** @import { Table } from "./table.js" */
/** @import { Watch } from "./watch.js" */
import { zoomCommands } from "./input/buttons.js";
import { boardChooser } from "./ui/chooser.js";
import { dialogOpener } from "./ui/dialog.js";
import { toast } from "./ui/notices.js";
import { optionsDialog } from "./ui/options.js";
import { scoresDialog } from "./ui/scores.js";

/** @type {Record<string, keyof Commands | undefined>} */
export const SHORTCUTS = {
  f2: "restart",
  f3: "replay",
  u: "undo",
  p: "pause",
  g: "go",
  w: "watch",
  s: "step",
  b: "chooseBoard",
  t: "scores",
  o: "options",
  "+": "zoomIn",
  "=": "zoomIn",
  "-": "zoomOut",
  0: "zoomToFit",
  "?": "keys",
};

/** @typedef {ReturnType<typeof createCommands>} Commands */

/**
 * Everything that a button or a key can ask for, apart from playing a cell.
 * @param {{table: Table, view: BoardView, hand: Hand, settings: Settings, watch: Watch}} parts
 * @param {() => Options | null} options
 */
export function createCommands({ table, view, hand, settings, watch }, options) {
  /** @param {Request} request */
  async function start(request) {
    hand.interrupted.emit();
    const refusal = await table.start(request);
    if (refusal) toast(refusal);
  }
  const pause = () => table.act(table.state?.paused ? "resume" : "pause");

  return {
    restart: () => start({ type: "new" }),
    replay: () => start({ type: "replay" }),
    netlogo: () => start({ type: "new", board: "netlogo", rules: "netlogo" }),
    classic: () => start({ type: "new", board: "beginner", rules: "classic" }),
    undo: () => table.act("undo"),
    pause,
    // In NetLogo, GO is a button that stays down until it is pressed again.
    go: () => table.state?.rules === "netlogo" && (table.state.awaiting_go ? table.act("go") : pause()),
    watch: () => watch.toggle(),
    step: () => watch.step(),
    swapTap: () => settings.update({ tapFlags: !settings.values.tapFlags }),
    ...zoomCommands(view),
    menu: dialogOpener("menu-dialog"),
    chooseBoard: boardChooser(table, settings, options),
    scores: scoresDialog(table, options),
    options: optionsDialog(table, settings, options),
    keys: dialogOpener("keys-dialog"),
    about: dialogOpener("about-dialog"),
  };
}
