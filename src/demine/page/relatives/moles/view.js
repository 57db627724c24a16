/** What the rules say of a lawn, and how to put it in words. */

/** @import { PatrolView as View } from "../../generated/types.js" */
import { MOLES } from "../../generated/relatives.js";
import { plural } from "../../ui/words.js";

export const [CATCH_SECONDS, MISTAKE_SECONDS] = [MOLES.CATCH_MS / 1000, MOLES.MISTAKE_MS / 1000];

/** @type {Record<string, string | undefined>} */
const OBSTACLES = { H: "Hedge", T: "Tree", "~": "Water", F: "Flower bed" };
const EVENTS = {
  drove: "",
  hovered: "Hovered.",
  caught: "Caught a mole.",
  missed: "No mole there.",
  bumped: "You drove over a mole.",
};

/** @param {View} view @param {number} cell */
export const isObstacle = (view, cell) => view.marks[cell] in OBSTACLES;

/** @param {View} view @param {number} cell */
export const isPaved = (view, cell) => "SO=".includes(view.marks[cell]);

/** @param {View} view @param {number} cell */
export const isCleared = (view, cell) =>
  view.numbers[cell] !== null ||
  isPaved(view, cell) ||
  view.holes.includes(cell) ||
  view.scars.includes(cell);

/** @param {View} view @param {number} cell */
export const isGrass = (view, cell) => !isObstacle(view, cell) && !isCleared(view, cell);

/** @param {View} view @param {number} cell */
export const hasSpare = (view, cell) => view.marks[cell] === "+" && view.numbers[cell] === null;

/** @param {View} view @param {number} cell */
export function contentOf(view, cell) {
  const number = view.numbers[cell];
  if (view.moles.includes(cell)) return "Mole";
  if (number !== null) return `${cell === view.at ? "Buggy, " : ""}${plural(number, "mole")} near`;
  const ground = isGrass(view, cell)
    ? "Grass"
    : isPaved(view, cell)
      ? "Paving, not visited"
      : "Hole, not visited";
  return OBSTACLES[view.marks[cell]] ?? `${ground}${hasSpare(view, cell) ? ", with a spanner" : ""}`;
}

/** What a move did, beyond moving the buggy. @param {View} view @param {View} before */
export function newsOf(view, before) {
  if (!view.last) return "";
  const [[event, cell], { attack }] = [view.last, view];
  const isMistake = event === "missed" || event === "bumped";
  const gain = attack && attack.points - (before.attack?.points ?? 0);
  const isNewLawn = attack?.lawn !== before.attack?.lawn;
  const news = [
    isNewLawn && !isMistake ? "A new lawn!" : EVENTS[event],
    isMistake &&
      (attack ? `${MISTAKE_SECONDS} seconds lost.` : `${plural(view.repairs ?? 0, "repair")} left.`),
    gain && `+${gain} points, +${CATCH_SECONDS} seconds.`,
    !isNewLawn && hasSpare(before, cell) && !hasSpare(view, cell) && "The spanner gives you one more repair.",
  ];
  return news.filter(Boolean).join(" ");
}
