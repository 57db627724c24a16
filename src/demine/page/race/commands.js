/** What a button or a key can ask for in a race, apart from playing a cell. */

/** @import { RaceGame } from "./game.js" */
import { bindSpace } from "../solid/switch.js";
import { confirmLoss } from "../ui/confirm.js";
import { dialogOpener } from "../ui/dialog.js";
import { byId } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { sayPositions } from "./speech.js";

const SHORTCUTS = /** @type {const} */ ({ e: "people", t: "positions" });

/** @param {RaceGame} game */
export function bindCommands(game) {
  const { session, settings, race, controls } = game;
  const openPeople = dialogOpener("people-dialog");
  const commands = {
    swapTap: () => settings.update({ tapFlags: !settings.values.tapFlags }),
    switchView: bindSpace(game),
    keys() {
      const [open, flag] = ["openCursor", "flagCursor"].map((action) => controls.keymap.label(action));
      const moves = [`${open || "Enter"} opens`, flag && `${flag} flags`].filter(Boolean).join(", ");
      toast(`The arrows move, ${moves}, T says who leads, and E shows the entrants.`);
    },
    positions: () => sayPositions(race),
    people: () => game.stage !== "lobby" && openPeople(),
    start: () => session.act({ type: "start" }),
    endRound: () => session.act({ type: "end_round" }),
    giveUp: () =>
      confirmLoss("Give up this round?", "You are placed by how far you have come.", "Give up", () =>
        session.act({ type: "give_up" }),
      ),
  };
  controls.bind(commands, SHORTCUTS);

  // A dialog must not cover the start of a round, nor ask about one that is over.
  let phase = race.about?.phase;
  game.changed.listen(() => {
    if (phase === race.about?.phase) return;
    phase = race.about?.phase;
    const asking = "#confirm-dialog[open]";
    const inTheWay = phase === "countdown" || phase === "lobby" ? "dialog[open]" : asking;
    for (const dialog of document.querySelectorAll(inTheWay))
      if (dialog instanceof HTMLDialogElement) dialog.close();
    if (phase === "countdown") byId("board").focus();
  });
}
