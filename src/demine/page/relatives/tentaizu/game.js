/** Star Chart: the page of the Tentaizu puzzles. */

/** @import { Shell } from "../shell.js" */
import { addIcons } from "../../art/icons.js";
import { byId } from "../../ui/dom.js";
import { say } from "../../ui/speech.js";
import { RelativeSession } from "../session.js";
import { iconButton } from "./button.js";
import { Card } from "./card.js";
import { FIELDS } from "./fields.js";
import { sweepByFinger } from "./finger.js";
import { printer } from "./printing.js";
import { Sky } from "./sky.js";
import { caption, describe, news } from "./words.js";

const ICONS = {
  eye: "M2.5 12C7 4.5 17 4.5 21.5 12 17 19.5 7 19.5 2.5 12zM9.3 12a2.7 2.7 0 1 0 5.4 0 2.7 2.7 0 1 0-5.4 0",
  star: "M12 3.5l2.6 5.6 6 .8-4.4 4.2 1.1 6-5.3-2.9-5.3 2.9 1.1-6L3.4 9.9l6-.8z",
  printer: "M7 8.5V4h10v4.5M7 16.5H5.5q-2 0-2-2v-4q0-2 2-2h13q2 0 2 2v4q0 2-2 2H17M7 13.5h10V20H7z",
};

const HOW_TO = [
  "Find every star. A number counts the stars that touch it, even at a corner. A cell with a number is never a star.",
  "Some stars touch no number, so the total is a clue too. There is one solution, and you never have to guess.",
  "Click or tap a cell once to mark it empty, and again to make it a star. Right-click or hold to place a star at once.",
  "Drag to mark many cells empty. Once a number has all its stars, click it to mark the rest around it empty.",
];

/** @param {Shell} shell */
export function start(shell) {
  /** @type {RelativeSession<"tentaizu">} */
  const session = new RelativeSession(shell);
  addIcons(ICONS);
  const board = shell.useBoard("Star chart. Arrow keys move, Space marks a cell empty and F marks a star.");
  const [sky, card] = [new Sky(board), new Card(board)];
  const current = () => session.state?.view;
  /** @param {"clear" | "solve"} kind */
  const command = (kind) => () => session.play({ kind });

  board.gestures.paints = true;
  sweepByFinger(board);
  board.gestures.chosen.listen((cells) =>
    session.play(cells.length > 1 ? { kind: "sweep", cells } : { kind: "cycle", cell: cells[0] }),
  );
  board.gestures.flagged.listen((cell) => session.play({ kind: "star", cell }));
  board.describe = (cell) => {
    const [chart, geometry] = [current(), board.view.camera?.geometry];
    return chart && geometry ? describe(chart, geometry, cell) : "";
  };

  const undo = shell.addTool("undo", "undo", "Undo", "Undo (U)");
  shell.addTool("clear", "replay", "Clear", "Clear all marks (C)");
  shell.addTool("hint", "bulb", "Hint", "Take a hint, which leaves the puzzle unranked (H)");
  shell.addTool("solve", "eye", "Solve", "Show the solution (S)");
  shell.addTool("print", "printer", "Print", "Print a sheet of puzzles (E)");
  // The result covers the tools, and Print is the one that is still of use.
  byId("again").before(iconButton("print", "printer", "Print a sheet", "E"));
  shell.addCommands(
    {
      // A held key goes on past the first move, and that is no mistake.
      undo: () => (current()?.can_undo || !shell.isIdle()) && session.play({ kind: "undo" }),
      clear: command("clear"),
      hint: () =>
        session.playForHelp(
          { kind: "hint" },
          "Take a hint",
          "This puzzle will not count for the best scores.",
        ),
      solve: () =>
        session.inPlay &&
        session.confirm("Show the solution?", "That ends this puzzle.", "Show it", command("solve")),
      dismiss: () => current()?.hint && session.play({ kind: "dismiss" }),
      print: printer(board, current),
    },
    { u: "undo", c: "clear", h: "hint", s: "solve", escape: "dismiss", e: "print" },
  );

  session.start({
    howTo: HOW_TO,
    keys: [
      ["Move", "Arrows"],
      ["Change the mark", "Space"],
      ["Place a star", "F"],
      ["Undo", "U"],
      ["Clear all marks", "C"],
      ["Hint", "H"],
      ["Show the solution", "S"],
      ["Print a sheet", "E"],
    ],
    timed: true,
    fields: () => FIELDS,
    counters({ view: { stars, total } }) {
      const found = stars.length;
      return [{ label: "Stars", icon: "star", value: total === null ? found : `${found}/${total}` }];
    },
    // The same typed puzzle again would be no new game.
    sequel: ({ options }) => (options.form === "typed" ? { label: "New game", options: {} } : null),
    async show({ view, paused }, before) {
      await sky.show(view, before?.view);
      card.showHint(paused ? null : view.hint);
      undo.ariaDisabled = String(!view.can_undo);
      shell.showCaption(caption(view));
      const geometry = board.view.camera?.geometry;
      const words = before && geometry && !view.solution && news(view, before.view, geometry);
      if (words) say(words);
    },
  });
}
