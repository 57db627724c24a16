/** How the page words the ways to play. */

/** @import { State } from "../classic/session.js" */
import { MODE_NAMES, PLAIN } from "../generated/constants.js";
import { wordsFor } from "./words.js";

const DAY = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });

/** What sets a game apart from a plain one, if anything does. @param {Readonly<State>} state */
export function modeInForce({ category, daily, mode, range_name }) {
  if (daily) return `Daily, ${DAY.format(new Date(daily))}`;
  if (category.mode === "shared" && mode !== PLAIN) return `Shared, ${MODE_NAMES[mode].toLowerCase()}`;
  return [category.mode !== PLAIN && wordsFor(MODE_NAMES, category.mode), range_name]
    .filter(Boolean)
    .join(", ");
}
