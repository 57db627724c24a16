/** How a race is put into words. */

/** @import { AboutRace, RaceSettings, RunOutcome } from "../generated/types.js" */
import { plural } from "../ui/words.js";

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string | undefined>} */
const ENDINGS = { one: "st", two: "nd", few: "rd" };
const LIST = new Intl.ListFormat("en-GB");
const MOST_NAMED = 3;

/** @type {Record<RunOutcome, string>} */
export const OUTCOME_NAMES = {
  racing: "Racing",
  cleared: "Cleared",
  mine: "Hit a mine",
  gave_up: "Gave up",
  unfinished: "Did not finish",
  absent: "Absent",
};

/** @param {number} place */
export const ordinal = (place) => `${place}${ENDINGS[ORDINALS.select(place)] ?? "th"}`;

/** @param {AboutRace} about */
export const roundName = ({ round, settings }) =>
  settings.rounds > 1 ? `Round ${round} of ${settings.rounds}` : "One round";

/** @param {RaceSettings["mine_seconds"]} seconds */
export const mineCost = (seconds) => (seconds ? `costs ${seconds}\u00a0s` : "ends your round");

/** @param {RaceSettings} settings */
export const rulesOf = ({ rounds, mine_seconds, minutes }) =>
  `${plural(rounds, "round")} of up to ${plural(minutes, "minute")}. A mine ${mineCost(mine_seconds)}.`;

/** A name among other words, which one that is written from the right must not reorder. @param {string} name */
export const isolated = (name) => `\u2068${name}\u2069`;

/** @param {string[]} names */
export const listOf = (names) =>
  names.length > MOST_NAMED ? plural(names.length, "racer") : LIST.format(names.map(isolated));
