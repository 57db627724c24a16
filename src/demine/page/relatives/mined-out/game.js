/** Behind the Fence: nine fields to cross with a four-way detector. */

/** @import { Geometry } from "../../board/geometry.js" */
/** @import { Fields } from "../session.js" */
/** @import { Shell } from "../shell.js" */
/** @import { FenceView as View } from "../../generated/types.js" */
import { isStill } from "../../board/ripple.js";
import { MINED_OUT } from "../../generated/relatives.js";
import { byId, setText } from "../../ui/dom.js";
import { say } from "../../ui/speech.js";
import { capital, numeral } from "../../ui/words.js";
import { BetweenRounds } from "../between-rounds.js";
import { RelativeSession } from "../session.js";
import { directionsOf, keysOf } from "../walk/directions.js";
import { Steering } from "../walk/steering.js";
import { Replay } from "./replay.js";
import { Scenery } from "./scenery.js";
import { earningsOf, HOW_TO, newsOf, outlookOf, thingAt } from "./words.js";

/** A held key stops this far from the beetle, which covers up to three cells at a time. */
const BEETLE_DISTANCE = 3;

/** @type {Fields<"mined-out">} */
const FIELDS = [
  {
    name: "level",
    label: "First level, and the bonus for clearing it",
    kind: "cards",
    choices: MINED_OUT.STARTING_BONUS.map((bonus, index) => [
      index + 1,
      String(index + 1),
      bonus ? `+${numeral(bonus)}` : "No bonus",
    ]),
  },
];

/** Whether what is in sight shows a step to be harmless. @param {View} view @param {Geometry} geometry @param {number} to */
function isSafe(view, geometry, to) {
  const { x, y } = geometry;
  const { bug } = view;
  if (bug !== null && Math.abs(x[bug] - x[to]) + Math.abs(y[bug] - y[to]) <= BEETLE_DISTANCE) return false;
  const inSight = geometry.neighbors(view.at).filter((cell) => cell !== bug && thingAt(view, cell));
  return !inSight.includes(to) && (inSight.length === view.reading || view.trail.includes(to));
}

/** The reading, and what lies on each side as the screen has it. @param {View} view @param {Geometry} geometry */
function surroundings(view, geometry) {
  const sides = directionsOf(4).flatMap(({ name, way: [dx, dy] }) => {
    const cell = geometry.cellAt([geometry.x[view.at] + dx, geometry.y[view.at] + dy]);
    const thing = cell !== null && thingAt(view, cell);
    return thing ? [`${name}, ${thing}.`] : [];
  });
  return [`Reads ${view.reading} at ${geometry.label(view.at)}.`, ...sides].join(" ");
}

/** @param {Shell} shell */
export function start(shell) {
  /** @type {RelativeSession<"mined-out">} */
  const session = new RelativeSession(shell);
  const board = shell.useBoard("The field. The arrows step, and Space reads the detector.");
  // The view follows the walker, so turning would gain nothing, and the gate belongs at the top.
  board.view.mayTurn = false;
  const scenery = new Scenery(board);
  const replay = new Replay((view, moment, glideMs) => scenery.show(view.grid, moment, glideMs));
  const betweenRounds = new BetweenRounds("Next level");

  const onward = () =>
    shell.isIdle() && session.state?.view.ending === "through" && session.play({ kind: "onward" });

  function toggleReplay() {
    const view = session.state?.view;
    if (view?.ending) replay.isPlaying ? replay.skip(view) : replay.play(view);
  }

  /** @param {View} view */
  function tell(view, news = "") {
    const geometry = board.view.camera?.geometry;
    if (geometry) say(`${news && `${news}. `}${surroundings(view, geometry)}`);
  }

  const steering = new Steering(shell, board, {
    ways: 4,
    at: () => (session.state && !session.state.view.ending ? session.state.view.at : null),
    step: (step) => session.play(step),
    isSafe: (to) =>
      !!session.state && !!board.view.camera && isSafe(session.state.view, board.view.camera.geometry, to),
    act() {
      if (replay.isPlaying) return toggleReplay();
      return session.state && !session.state.view.ending ? tell(session.state.view) : onward();
    },
  });
  steering.acceptSlowTaps();

  board.describe = (cell) => {
    const view = session.state?.view;
    const thing = view && (thingAt(view, cell) ?? (view.trail.includes(cell) && "your trail"));
    return `${capital(thing || "grass")}, ${board.view.camera?.geometry.label(cell)}.`;
  };

  /** @param {View} view @param {boolean} isFresh whether the level has only now ended */
  function showEnding(view, isFresh) {
    (view.ending === "through" ? betweenRounds.button : byId("again")).before(replay.button);
    if (view.ending === "through") {
      betweenRounds.show(`Level ${view.level} cleared`, earningsOf(view), "won");
      say(`Level ${view.level} cleared: ${earningsOf(view)}. Press Enter for the next level.`);
    }
    if (isFresh && !isStill()) replay.play(view, true);
  }

  shell.addCommands({ onward, replay: toggleReplay }, { r: "replay" });
  session.start({
    howTo: HOW_TO,
    keys: [...keysOf(4), ["Start or skip the replay", "R"], ["Next level", "Enter"]],
    timed: false,
    fields: () => FIELDS,
    counters: ({ view }) => [
      { label: "Level", value: view.level },
      { label: "Detector", value: view.ending ? "–" : view.reading },
      { label: "Points", value: numeral(view.points) },
    ],
    async show({ view }, last) {
      const before = last?.view.level === view.level ? last.view : null;
      // A change of name, say, must not cut a replay short.
      if (before?.steps === view.steps) return;
      await board.load(view.grid);
      replay.stop();
      scenery.show(view.grid, view, before?.steps === view.steps - 1 ? undefined : 0);
      scenery.standBack(!!view.ending);
      setText(steering.padMiddle, view.ending ? "" : view.reading);
      if (view.ending !== "through") betweenRounds.hide();
      if (view.ending) return showEnding(view, !!before);
      const news = newsOf(view, before);
      shell.showCaption(news || outlookOf(view));
      byId("caption").classList.toggle("news", !!news);
      tell(view, news);
    },
  });
}
