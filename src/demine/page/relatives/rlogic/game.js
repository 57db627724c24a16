/** Crossing: from corner to corner, with a detector and no map. */

/** @import { Look } from "../../board/scene.js" */
/** @import { CrossingView as View } from "../../generated/types.js" */
/** @import { Fields, Options } from "../session.js" */
/** @import { Shell } from "../shell.js" */
import { disc, drawSymbol, stroke } from "../../art/symbols.js";
import { COVERED, FATAL_MINE, SHOWN_MINE } from "../../generated/constants.js";
import { RLOGIC } from "../../generated/relatives.js";
import { setText } from "../../ui/dom.js";
import { say } from "../../ui/speech.js";
import { capital, plural } from "../../ui/words.js";
import { moodOf, RelativeSession } from "../session.js";
import { keysOf } from "../walk/directions.js";
import { drawAt, drawTrail } from "../walk/figure.js";
import { Steering } from "../walk/steering.js";
import { shape, trailColor, Walker } from "../walk/walker.js";

/** In CSS pixels. The whole field fits the narrowest phone. */
const LEAST_CELL = 18;

/** @type {Record<Options<"rlogic">["path"], string>} */
const PROMISES = {
  no_guess: "you never have to guess",
  open: "there is a way through",
  any: "there may be no way through",
};

/** @type {Fields<"rlogic">} */
const FIELDS = [
  { name: "mines", label: "Mines", kind: "number", min: RLOGIC.FEWEST_MINES, max: RLOGIC.MOST_MINES },
  {
    name: "path",
    label: "Kind of field",
    kind: "cards",
    choices: [
      ["no_guess", "No guessing", "Logic is enough"],
      ["open", "A way through", "You may have to guess"],
      ["any", "Any field", "It may be blocked"],
    ],
  },
];

const HOW_TO = [
  "Walk from the top left corner to the tent, a square at a time, straight or diagonally.",
  "The number on your face counts the mines in the eight squares around you. One mine ends the game.",
  "Numbers do not stay on the ground and you cannot mark anything, so you have to remember them.",
  "Click, tap or swipe the way you want to go, or use the keys. The fewer steps you take, the better your score.",
];

/** @param {View} view */
const placeOf = ({ trail }) => trail[trail.length - 1];

/** @param {View} view */
function codesOf({ goal, trail, ending }) {
  const codes = new Uint8Array(goal + 1).fill(COVERED);
  codes[goal] = 0;
  for (const cell of ending?.mines ?? []) codes[cell] = SHOWN_MINE;
  for (const cell of trail) codes[cell] = codes[cell] === SHOWN_MINE ? FATAL_MINE : 0;
  return codes;
}

/** @param {CanvasRenderingContext2D} pen */
function tent(pen) {
  stroke(pen, "#8a7a66", 0.08, "M0-.4V-.84");
  shape(pen, "#ffc629", "M0-.86 .42-.72 0-.58Z", 0);
  shape(pen, "#e8553c", "M0-.46 .8 .68H-.8Z", 0.07);
  shape(pen, "#5a1f16", "M0 .02 .27 .68H-.27Z", 0);
}

/** @param {View} view @param {Walker} walker @returns {Look} */
function lookOf({ goal, trail, ending }, walker) {
  return {
    over(pen, frame) {
      const { camera, scene } = frame;
      drawTrail(pen, camera, trail, ending ? `${scene.theme.pointer}24` : trailColor(scene.theme));
      if (ending?.route) drawTrail(pen, camera, ending.route, scene.theme.flag.cloth, true);
      ending?.readings.forEach((reading, step) => {
        if (!reading || scene.cells[trail[step]] !== 0) return;
        drawAt(pen, camera, trail[step], () => {
          // It hides the lines that pass beneath.
          disc(pen, scene.theme.ground[scene.mood].land, 0, 0, 0.7);
          drawSymbol(pen, reading, scene.theme, 0);
        });
      });
      if (walker.cell !== goal) drawAt(pen, camera, goal, () => tent(pen));
      walker.paint(pen, frame, 8);
    },
  };
}

/** @param {Shell} shell */
export function start(shell) {
  /** @type {RelativeSession<"rlogic">} */
  const session = new RelativeSession(shell);
  const board = shell.useBoard(
    "The field. The arrows step, and Q, E, Z and C diagonally. Space reads the detector.",
  );
  const walker = new Walker(board.view);
  walker.follow(LEAST_CELL);

  /** @param {View} view */
  const tell = (view) =>
    say(`${plural(view.reading, "mine")} around ${board.view.camera?.geometry.label(placeOf(view))}.`);

  const steering = new Steering(shell, board, {
    ways: 8,
    at: () => session.inPlay && placeOf(session.inPlay),
    step: (step) => session.play(step),
    isSafe: (to) => session.state?.view.reading === 0 || !!session.state?.view.trail.includes(to),
    act: () => session.state && !session.state.paused && tell(session.state.view),
  });
  // Nothing can be marked, so a slow tap is still a step.
  steering.acceptSlowTaps();

  board.describe = (cell) => {
    const view = session.state?.view;
    const mine = view?.ending?.mines.includes(cell) && "a mine";
    const ground = cell === view?.goal ? "the tent" : view?.trail.includes(cell) ? "your trail" : "unknown";
    return `${capital(mine || ground)}, ${board.view.camera?.geometry.label(cell)}.`;
  };

  session.start({
    howTo: HOW_TO,
    keys: keysOf(8),
    timed: true,
    fields: () => FIELDS,
    counters: ({ view, paused }) => [
      { label: "Detector", value: view.ending || paused ? "–" : view.reading },
      { label: "Steps", value: view.trail.length - 1 },
    ],
    async show({ view, options, outcome, paused }, before) {
      await board.load(view.grid);
      const mood = moodOf(outcome);
      board.show(view.grid, codesOf(view), mood, lookOf(view, walker));
      walker.reading = outcome ? null : view.reading;
      walker.moveTo(mood === "lost" ? null : placeOf(view), before ? undefined : 0);
      walker.standBack(!!outcome);
      setText(steering.padMiddle, outcome || paused ? "" : view.reading);
      shell.showCaption(`${options.mines} mines, and ${PROMISES[options.path]}`);
      if (!outcome && !paused) tell(view);
    },
  });
}
