/** The figures that are charted, and how each is worded. */

import { AVERAGED_GAMES } from "../../generated/constants.js";
import { chance, rate } from "../../ui/percent.js";
import { plural } from "../../ui/words.js";

/**
 * @typedef {object} Figure
 * @property {string} name
 * @property {string} meaning
 * @property {string} noun what is counted
 * @property {(value: number) => string} text
 * @property {string} [unit] of a share, `%`
 * @property {boolean} [lowerIsBetter]
 * @property {number} [ceiling]
 * @property {boolean} [averageOnly] a game's value is all or nothing, so only the line is drawn
 */

/** @import { Point, Series } from "../../generated/types.js" */
/** @typedef {"own" | "imported"} Source */

export const SOURCES = /** @type {const} */ (["own", "imported"]);

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @type {Record<string, Figure>} */
export const FIGURES = {
  time: {
    name: "Time",
    meaning: "Seconds to clear the board",
    noun: "win",
    text: (seconds) => `${seconds.toFixed(seconds < 100 ? 2 : 1)} s`,
    lowerIsBetter: true,
  },
  bbbv_per_second: {
    name: "3BV/s",
    meaning: "The left clicks that the board needs (its 3BV), divided by your time",
    noun: "win",
    text: (speed) => speed.toFixed(2),
  },
  efficiency: {
    name: "Efficiency",
    meaning: "The board's 3BV, divided by your clicks. Chords can take it past 100%",
    noun: "win",
    text: rate,
    unit: "%",
  },
  win_rate: {
    name: "Win rate",
    meaning: "The share of games won. For imported replays, it counts only the games that were saved",
    noun: "game",
    text: rate,
    unit: "%",
    ceiling: 1,
    averageOnly: true,
  },
  accuracy: {
    name: "Accuracy",
    meaning: "The share of your moves that were proven safe or the best guess, in your latest games",
    noun: "game",
    text: (share) => chance(share),
    unit: "%",
    ceiling: 1,
  },
};

/** Which games a point stands for. @param {Point} point @param {Source} source @param {Figure} figure */
export function gamesOf({ games, first, last }, source, { noun }) {
  const when = games > 1 ? `${plural(games, noun)}, ${DAY.formatRange(first, last)}` : MOMENT.format(last);
  return source === "imported" ? `${when} · imported` : when;
}

/** @param {Point} point @param {Figure} figure */
export function valueText({ games, value }, { averageOnly, text }) {
  return averageOnly && games === 1 ? (value ? "Won" : "Not won") : text(value);
}

/** The latest games against those before them. @param {Series} series @param {Figure} figure */
export function changeOf({ games, recent, before }, { noun, text, lowerIsBetter, unit }) {
  const latest = games > 1 ? `last ${plural(Math.min(games, AVERAGED_GAMES), noun)}` : `1 ${noun}`;
  const step = before === null ? "" : text(Math.abs(recent - before));
  if (before === null || !Number.parseFloat(step)) return { text: latest, better: false };
  const amount = unit ? step.replace(unit, " points") : step;
  return { text: `${recent > before ? "▲" : "▼"} ${amount}`, better: recent < before === !!lowerIsBetter };
}
