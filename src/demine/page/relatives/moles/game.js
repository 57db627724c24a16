/** @import { Counter, Shell } from "../shell.js" */
/** @import { Fields, Game, State } from "../session.js" */
/** @import { PatrolView as View } from "../../generated/types.js" */
import { addIcons } from "../../art/icons.js";
import { call } from "../../net/transport.js";
import { say } from "../../ui/speech.js";
import { capital, plural } from "../../ui/words.js";
import { moodOf, RelativeSession } from "../session.js";
import { keysOf } from "../walk/directions.js";
import { bindControls } from "./controls.js";
import { Garden } from "./garden.js";
import { CATCH_SECONDS, contentOf, MISTAKE_SECONDS, newsOf } from "./view.js";

const HOW_TO = [
  "Catch every mole. Each square that you drive over shows how many moles are left in the eight squares around it.",
  "Click or tap a square to drive there. The buggy can hover straight to any paved or cleared square.",
  "To catch a mole, right-click or hold its square, or press Extract first. Then drive on to the hole to see one more number.",
  "Driving over a mole, or extracting where there is none, costs one of your three repairs. Pick up a spanner to get another.",
  `You never have to guess. In Time Attack a catch adds ${CATCH_SECONDS} seconds, and a mistake costs ${MISTAKE_SECONDS}.`,
];

/** @type {Record<string, string | undefined>} */
const ADVICE = {
  easy: "one number at a time is enough",
  medium: "you will need two numbers at once",
  hard: "you will need three numbers or more",
  evil: "you will need to count the moles left",
};

addIcons({
  streak: "M13.5 3 5 13.5h6L10.5 21 19 10.5h-6z",
  mole: "M3 20h18M6.5 20v-9a5.5 6.5 0 0 1 11 0v9M9.8 10.5v.1M14.2 10.5v.1M11 14h2l-1 1zM8.5 14 2.5 13M8.5 16l-6 1M15.5 14l6-1M15.5 16l6 1",
  spanner: "M14 4a5 5 0 0 0-3.3 6.5L4 17.2 6.8 20l6.7-6.7A5 5 0 0 0 20 10l-.2-2.5-3 3-3.3-3.3 3-3z",
  nozzle: "M9.5 3v7L5 20h14l-4.5-10V3M12 17v-4.5M10 14.5l2-2 2 2",
  rotor: "M4 17C5 5 17 4 19.5 15M15.5 13l4 3 2.5-4.3M2.5 20.5h4M17 20.5h4.5",
});

/** @param {State<"moles">} state */
function captionOf({ view, options }) {
  if (view.attack) return `Time Attack, lawn ${view.attack.lawn}`;
  const advice = ADVICE[view.levels[options.level - 1]?.[1]];
  return `${options.level}. ${view.name}${advice ? `: ${advice}` : ""}`;
}

/** @param {State<"moles">} state @returns {Counter[]} */
function counters({ view: { left, repairs, attack } }) {
  const moles = { label: "Moles left", icon: "mole", value: left };
  if (!attack) return [moles, { label: "Repairs", icon: "spanner", value: repairs ?? 0 }];
  return [
    moles,
    { label: "Points", icon: "trophy", value: attack.points },
    { label: "Streak", icon: "streak", value: attack.streak },
  ];
}

/** @param {View["levels"]} levels @returns {Promise<Fields<"moles">>} */
async function fields(levels) {
  const tables = await call("relatives.scores", { name: "moles" }).catch(() => []);
  const best = new Map(tables.map(({ category, best }) => [category, best[0]?.text]));
  const cleared = levels.filter((_, index) => best.has(`Level ${index + 1}`)).length;
  return [
    {
      name: "mode",
      label: "Mode",
      kind: "cards",
      choices: [
        ["puzzle", "Puzzles", `${cleared} of ${levels.length} cleared`],
        ["time", "Time Attack", best.get("Time Attack") ?? "Against the clock"],
      ],
    },
    {
      name: "level",
      label: "Level",
      kind: "cards",
      when: ({ mode }) => mode === "puzzle",
      choices: levels.map(([name, needs], index) => {
        const record = best.get(`Level ${index + 1}`);
        return [index + 1, `${index + 1}. ${name}`, record ? `✓ ${record}` : capital(needs)];
      }),
    },
  ];
}

/** @type {NonNullable<Game<"moles">["sequel"]>} */
function sequel({ view, options, outcome }) {
  if (view.attack) return null;
  if (!outcome?.won) return { label: "Try again", options };
  const level = options.level + 1;
  if (level > view.levels.length) return { label: "Time Attack", options: { mode: "time" } };
  return { label: "Next level", options: { mode: "puzzle", level } };
}

/** @param {Shell} shell */
export function start(shell) {
  /** @type {RelativeSession<"moles">} */
  const session = new RelativeSession(shell);
  const board = shell.useBoard(
    "The lawn. Arrows drive, Shift with an arrow extracts, and H looks around and hovers.",
  );
  const garden = new Garden(board);
  const dropMode = bindControls(shell, board, session, garden);
  board.describe = (cell) =>
    session.state
      ? `${contentOf(session.state.view, cell)}, ${board.view.camera?.geometry.label(cell)}.`
      : "";

  session.start({
    howTo: HOW_TO,
    keys: [
      ...keysOf(8),
      ["Extract, with a direction", "Shift"],
      ["Extract on the next step", "Space"],
      ["Hover to a square", "H"],
      ["Next level", "Enter"],
    ],
    timed: true,
    fields: () => fields(session.state?.view.levels ?? []),
    counters,
    sequel,
    async show(state, before) {
      const { view, outcome } = state;
      const same = before && before.view.attack?.lawn === view.attack?.lawn ? before.view : null;
      if (!same || outcome) dropMode();
      await garden.show(view, same, moodOf(outcome));
      if (before?.view.moves === view.moves) return;
      const news = before ? newsOf(view, before.view) : "";
      shell.showCaption(news && view.last?.[0] !== "hovered" ? news : captionOf(state));
      say(
        `${before ? news : `${captionOf(state)}.`} ${board.describe(view.at)} ${plural(view.left, "mole")} left.`,
      );
    },
  });
}
