/** How a level looked at any step. */

/** @import { FenceView as View } from "../../generated/types.js" */

/**
 * What is drawn.
 * @typedef {Pick<View, "at" | "reading" | "trail" | "fence" | "gate" | "is_gate_open" | "mines" | "ducklings"
 *   | "worm" | "bug" | "spread" | "ending">} Moment
 */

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
