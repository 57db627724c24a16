/** @import { BareBoard } from "../../frame/board.js" */
/** @import { Shell } from "../shell.js" */
/** @import { RelativeSession } from "../session.js" */
/** @import { Garden } from "./garden.js" */
import { say } from "../../ui/speech.js";
import { inTurn } from "../turns.js";
import { Steering } from "../walk/steering.js";
import { isCleared, isGrass, isObstacle } from "./view.js";

const PROMPTS = {
  drive: "",
  extract: "Choose the square with the mole.",
  hover: "Choose a cleared square with the arrows, then press Enter.",
};

/**
 * Turn gestures into moves. Gives the function that drops a mode which was chosen but not used.
 * @param {Shell} shell @param {BareBoard} board @param {RelativeSession<"moles">} session @param {Garden} garden
 */
export function bindControls(shell, board, session, garden) {
  /** What the next choice of a square does. @type {keyof typeof PROMPTS} */
  let mode = "drive";

  /** @param {number} cell @param {boolean} extracts */
  async function act(cell, extracts) {
    const view = session.inPlay;
    if (!view || isObstacle(view, cell)) return;
    const kind = extracts || (mode === "extract" && isGrass(view, cell)) ? "extract" : "drive";
    if (mode === "extract") setMode("drive");
    if (kind === "extract" ? isGrass(view, cell) : cell !== view.at) await session.play({ kind, cell });
  }

  /** @param {typeof mode} next */
  function setMode(next) {
    if (next === mode) return;
    if (mode === "hover") board.view.highlight("cursor", []);
    mode = next;
    steering.hasKeys = mode !== "hover";
    garden.arm(mode === "extract");
    for (const button of buttons) button.ariaPressed = String(button.dataset.command === mode);
    shell.showCaption(PROMPTS[mode]);
    if (mode !== "drive") say(PROMPTS[mode]);
    if (mode === "hover") board.controls.target();
  }

  /** @param {typeof mode} wanted */
  const toggle = (wanted) => setMode(mode === wanted || !session.inPlay ? "drive" : wanted);

  // The board reports a click with Shift as it does any other.
  let isShifted = false;
  addEventListener(
    "pointerup",
    (event) => {
      isShifted = event.shiftKey;
    },
    { capture: true },
  );
  addEventListener(
    "keydown",
    () => {
      isShifted = false;
    },
    { capture: true },
  );

  const steering = new Steering(shell, board, {
    ways: 8,
    at: () => session.inPlay?.at ?? null,
    step: (_step, to, shifted) => act(to, shifted),
    isSafe: (to) => !!session.state && isCleared(session.state.view, to),
    choose: (cell) => {
      if (mode === "hover") setMode("drive");
      return act(cell, isShifted);
    },
    act: (key) =>
      key === "enter" && session.state?.outcome ? session.again() : key !== "m" && toggle("extract"),
  });
  board.gestures.flagged.listen((cell) => inTurn(() => act(cell, true)));
  // A click goes to the very square that it is on, however far that is.
  board.gestures.aim = (cell) => {
    const view = session.inPlay;
    return view && !isObstacle(view, cell) ? cell : null;
  };

  const buttons = [
    shell.addTool("extract", "nozzle", "Extract", "Catch a mole with your next move (Space)"),
    shell.addTool(
      "hover",
      "rotor",
      "Hover",
      "Choose a cleared square with the arrow keys, and fly there (H)",
    ),
  ];
  for (const button of buttons) button.ariaPressed = "false";
  if (matchMedia("(any-pointer: coarse)").matches) steering.padMiddle.append(buttons[0]);
  shell.addCommands(
    {
      extract: () => inTurn(() => toggle("extract")),
      hover: () => toggle("hover"),
      cancel: () => setMode("drive"),
    },
    { h: "hover", escape: "cancel" },
  );
  return () => setMode("drive");
}
