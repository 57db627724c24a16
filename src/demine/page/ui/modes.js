/** How the page words the ways to play. */

/** @import { State } from "../classic/session.js" */
import { capital } from "./words.js";

export const PLAIN = "plain";
export const NO_GUESS = "no-guess";

const DAY = new Intl.DateTimeFormat("en", { day: "numeric", month: "short", timeZone: "UTC" });

/** @type {Record<string, string | undefined>} */
export const MODE_NOTES = {
  [PLAIN]: "Random mines. You may have to guess.",
  [NO_GUESS]: "Logic alone can clear the board.",
  merciful: "A forced guess never kills.",
  strict: "Merciful, but needless guesses kill.",
};

/** @type {Record<string, string | undefined>} */
export const DIFFICULTY_NOTES = {
  "": "Whatever logic the board happens to need.",
  easy: "One number at a time is always enough.",
  medium: "Somewhere you must compare two numbers.",
  hard: "Somewhere you must combine several numbers.",
  evil: "Somewhere you must count the mines that are left.",
};

/** A mode, or a category's mode such as `no-guess-hard`. @param {string} mode */
export function modeName(mode) {
  if (!mode.startsWith(NO_GUESS)) return capital(mode);
  const difficulty = mode.slice(NO_GUESS.length + 1);
  return difficulty ? `No guess, ${difficulty}` : "No guess";
}

/** What sets a game apart from a plain one, if anything does. @param {Readonly<State>} state */
export function modeInForce({ category, daily, mode }) {
  if (daily) return `Daily, ${DAY.format(new Date(daily))}`;
  if (category.mode === "shared" && mode !== PLAIN) return `Shared, ${modeName(mode).toLowerCase()}`;
  return category.mode === PLAIN ? "" : modeName(category.mode);
}
