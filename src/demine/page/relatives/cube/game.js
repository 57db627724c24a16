/** @import { ScaffoldView as View } from "../../generated/types.js" */
/** @import { Shell } from "../shell.js" */
/** @import { Way } from "./lattice.js" */
import { addIcons } from "../../art/icons.js";
import { CUBE } from "../../generated/relatives.js";
import { freeKey } from "../../input/keyboard.js";
import { say } from "../../ui/speech.js";
import { capital, numeral } from "../../ui/words.js";
import { RelativeSession } from "../session.js";
import { inTurn } from "../turns.js";
import { ahead, nameOf, WAYS, wayBetween } from "./lattice.js";
import { Picture } from "./picture.js";
import { offeredBet, Wager } from "./wager.js";

const HOW_TO = [
  "Set your bet, then climb to the flag by choosing one arrow after another. Five of the 25 joints in between hide a mine, and there are no clues.",
  "Reach the flag and you win your bet. Touch a mine and you lose it.",
  "The odds are against you. Any shortest route gets through 29.2% of the time, and no route does better.",
  `You start with $${CUBE.PURSE}. You can retire after any round, and what is in your purse is then your score.`,
];
const LABEL = "The scaffold. Arrows go left, right, up and down, W goes farther and S nearer.";

addIcons({
  coins: "M5 7a7 3 0 1 0 14 0A7 3 0 1 0 5 7v10a7 3 0 0 0 14 0V7M5 12a7 3 0 0 0 14 0",
  purse: "M9.5 8 7.5 3.5h9L14.5 8C22 13 21 20.5 16 20.5H8C3 20.5 2 13 9.5 8h5",
});

/** @param {number} amount */
const dollars = (amount) => `$${numeral(amount)}`;

/** @param {View} view */
function captionOf({ phase, bet, chance }) {
  if (phase === "won") return bet ? `You made it, and win ${dollars(bet)}.` : "You made it.";
  if (phase === "lost") return bet ? `A mine! You lose ${dollars(bet)}.` : "A mine!";
  if (chance === 1) return "The way to the flag is clear.";
  const percent = `${(100 * (chance ?? 0)).toFixed(1)}%`;
  if (phase === "betting") return `Choose an arrow. Your chance is ${percent}.`;
  return `Your chance from here is ${percent}.`;
}

/** @param {Shell} shell */
export function start(shell) {
  /** @type {RelativeSession<"cube">} */
  const session = new RelativeSession(shell);

  /** @param {(at: number) => Way | undefined} wayFrom */
  const step = (wayFrom) =>
    inTurn(() => {
      const view = session.state?.view;
      if (!view || view.chance === null) return;
      const at = view.trail[view.trail.length - 1];
      const way = wayFrom(at);
      if (!way || !wager.check()) return;
      if (ahead(at, way) === null) return say("No beam leads that way.");
      const [dx, dy, dz] = way.step;
      return session.play({ kind: "step", dx, dy, dz });
    });

  let betsWaiting = 0;
  const picture = new Picture(shell.boardArea, LABEL, (node) => step((at) => wayBetween(at, node)));
  const wager = new Wager(shell, (amount) => {
    betsWaiting++;
    inTurn(() => {
      betsWaiting--;
      return session.play({ kind: "bet", amount });
    });
  });
  async function retire() {
    const { view, outcome } = session.state ?? {};
    if (!view || outcome) return;
    const move = () => session.play({ kind: "retire" });
    // Too soon, the rules say why not.
    if (view.phase === "climbing" || (view.phase === "betting" && view.round === 1)) await move();
    else session.confirm(`Retire with ${dollars(view.purse)}?`, "That ends this game.", "Retire", move);
  }
  shell.addCommands({ retire: () => inTurn(retire) }, { r: "retire" });
  addEventListener("keydown", (event) => {
    const way = WAYS.find(({ codes }) => codes.includes(event.code));
    if (!way || freeKey(event) === null) return;
    event.preventDefault();
    if (!event.repeat) step(() => way);
  });

  session.start({
    howTo: HOW_TO,
    keys: [
      ["Left, right, up, down", "Arrows"],
      ["Farther", "W"],
      ["Nearer", "S"],
      ["Bet less or more", "-, +"],
      ["Bet everything", "M"],
      ["Type a bet", "B"],
      ["Next round", "Enter"],
      ["Retire", "R"],
    ],
    timed: false,
    fields: () => [],
    counters: ({ view }) => [
      { label: "Purse", value: dollars(view.purse) },
      { label: "Round", value: view.round },
    ],
    show({ view, outcome }) {
      picture.show(view, !outcome && view.chance !== null);
      wager.show(view, !!outcome, !betsWaiting);
      shell.showCaption(captionOf(view));
      const money = `Purse ${dollars(view.purse)}, bet ${dollars(offeredBet(view.bet, view.purse))}.`;
      const place = `${capital(nameOf(view.trail[view.trail.length - 1]))}.`;
      say(`${place} ${captionOf(view)} ${view.phase === "climbing" ? "" : money}`);
    },
  });
  picture.element.focus();
}
