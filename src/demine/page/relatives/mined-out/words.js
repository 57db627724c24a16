/** @import { FenceView as View } from "../../generated/types.js" */
import { numeral, plural } from "../../ui/words.js";
import { fencesOf } from "./view.js";

export const HOW_TO = [
  "Cross the field and leave by the far gate. Step up, down, left or right: click, tap, swipe or use the keys.",
  "The number on your face counts the mines on your four sides. The fence and ducklings count too.",
  "You have one life, and the fence is as deadly as a mine. The pale ground never has a mine.",
  "Rescue the ducklings for points. Fewer steps earn more, and nothing moves until you do.",
  "On later levels a mine spreader drives across the field, and a beetle follows your trail. Free the glow-worm on level 9 to win.",
];

/** What is new on each level. */
const BRIEFINGS = [
  "Reach the chequered line beyond the far gate",
  "Rescue the ducklings. Your detector counts them as mines",
  "A mine spreader may come and move the mines",
  "If you take too long, a beetle will follow your trail",
  "The beetle comes sooner, and runs faster",
  "The beetle is faster than you: get out within 110 steps",
  "Few mines, but the beetle is at your heels",
  "The gate opens when the detector reads 3",
  "Find a way in to the glow-worm",
];

/** @type {Record<string, string>} */
const REASONS = { ducklings: "ducklings", speed: "speed", start: "starting here", worm: "the glow-worm" };

/** @param {View} view */
export const earningsOf = ({ earnings }) =>
  Object.entries(earnings)
    .map(([reason, points]) => `${numeral(points)} for ${REASONS[reason]}`)
    .join(", ");

/** What the last step brought about. @param {View} view @param {View | null} before on the same level */
export function newsOf(view, before) {
  if (!view.steps) return BRIEFINGS[view.level - 1];
  if (!before) return "";
  const news = [
    view.ducklings.length < before.ducklings.length &&
      `You saved a duckling: +${view.points - before.points}`,
    view.is_gate_open && !before.is_gate_open && "The gate is open",
    view.spread !== null && "The spreader has moved some mines",
    view.bug !== null && before.bug === null && "The beetle is on your trail",
    !view.trail.length && before.trail.length && "Your trail has faded",
  ];
  return news.filter(Boolean).join(" · ");
}

/** What to bear in mind when there is no news. @param {View} view */
export function outlookOf({ is_gate_open, worm, worth, bug_in }) {
  const aim = is_gate_open || worm !== null ? `Speed bonus: ${numeral(worth)}` : "Find a 3 to open the gate";
  return bug_in === null ? aim : `${aim} · Beetle in ${plural(bug_in, "step")}`;
}

/** What the eye would see on a cell. @param {View} view @param {number} cell */
export function thingAt(view, cell) {
  if (cell === view.bug) return "the beetle";
  if (cell === view.worm) return "the glow-worm";
  if (view.ducklings.includes(cell)) return "a duckling";
  if (view.mines.includes(cell)) return "a mine";
  return fencesOf(view).includes(cell) ? "the fence" : null;
}
