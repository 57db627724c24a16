/** What a button or a key can ask for in a race, apart from playing a cell. */

/** @import { RaceGame } from "./game.js" */
import { bindSpace } from "../solid/switch.js";
import { confirmLoss } from "../ui/confirm.js";
import { dialogOpener } from "../ui/dialog.js";
import { byId } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { sayPositions } from "./speech.js";

/** The keys that are listed after those that play. */
const LISTED = { flagCursor: "flags", scores: "says who leads", people: "shows the racers" };

/** @param {RaceGame} game */
export function bindCommands(game) {
  const { session, settings, race, controls } = game;
  const openPeople = dialogOpener("people-dialog");
  const commands = {
    swapTap: () => settings.update({ tapFlags: !settings.values.tapFlags }),
    switchView: bindSpace(game),
    keys() {
      const { keymap } = controls;
      const others = Object.entries(LISTED)
        .filter(([action]) => keymap.label(action))
        .map(([action, does]) => `, ${keymap.label(action)} ${does}`);
      toast(`The arrows move, ${keymap.label("openCursor") || "Enter"} opens${others.join("")}.`);
    },
    scores: () => sayPositions(race),
    people: () => game.stage !== "lobby" && openPeople(),
    start: () => session.act({ type: "start" }),
    endRound: () => session.act({ type: "end_round" }),
    giveUp: () =>
      confirmLoss("Give up this round?", "You are placed by how far you have come.", "Give up", () =>
        session.act({ type: "give_up" }),
      ),
  };
  controls.bind(commands, {});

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
