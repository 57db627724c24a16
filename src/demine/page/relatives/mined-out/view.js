/** What the server says of a level, and how it looked at any step. */

/**
 * What is drawn.
 * @typedef {object} Moment
 * @property {number} at
 * @property {number} reading
 * @property {number[]} trail empty once it has faded
 * @property {number[]} fence
 * @property {number[]} gate
 * @property {boolean} is_gate_open
 * @property {number[]} mines those in sight
 * @property {number[]} ducklings
 * @property {number | null} worm
 * @property {number | null} bug
 * @property {number | null} spread the row that the spreader has just crossed
 * @property {"through" | "worm" | "mine" | "fence" | "bug" | null} ending
 */

/**
 * @typedef {object} Replay
 * @property {number[]} readings at each step
 * @property {(number | null)[]} bug at each step
 * @property {number[]} ducklings at the start
 * @property {number | null} gate_opened_at
 * @property {{step: number, row: number, mines_before: number[]}[]} spreads
 */

/**
 * @typedef {object} Standing
 * @property {string} grid
 * @property {number} level
 * @property {number} points
 * @property {Record<string, number>} earnings
 * @property {number} worth the points for getting through now
 * @property {number} steps
 * @property {number | null} bug_in steps until it sets out
 * @property {Replay | null} replay
 */

/** @typedef {Moment & Standing} View */

export const [COLUMNS, ROWS] = [32, 22];

/** @param {Moment} moment */
export const isLost = ({ ending }) => ending === "mine" || ending === "fence" || ending === "bug";

/** @param {Moment} moment */
export const fencesOf = ({ fence, gate, is_gate_open }) => (is_gate_open ? fence : [...fence, ...gate]);

/** A finished level as it was after a step, with every mine in sight. @param {View} view @param {number} step @returns {Moment} */
export function momentAt(view, step) {
  const { replay } = view;
  if (!replay || step >= view.steps) return view;
  const trail = view.trail.slice(0, step + 1);
  return {
    ...view,
    at: trail[step],
    reading: replay.readings[step],
    trail,
    is_gate_open: step >= (replay.gate_opened_at ?? Infinity),
    mines: replay.spreads.find((spread) => spread.step > step)?.mines_before ?? view.mines,
    ducklings: replay.ducklings.filter((cell) => !trail.includes(cell)),
    bug: replay.bug[step],
    spread: replay.spreads.find((spread) => spread.step === step)?.row ?? null,
    ending: null,
  };
}
