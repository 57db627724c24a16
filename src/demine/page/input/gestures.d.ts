import type { Signal } from "../signal.js";

/**
 * What a gesture asks for. A click opens a covered cell or, if the option is on, chords a number;
 * `either` does so whatever the option says.
 */
export type Intent = "click" | "either" | "chord";

/** Mouse, touch and keyboard report to this, and each page gives the gestures its own meaning. */
export interface Gestures {
  /** Whatever is being held must be let go without effect. */
  interrupted: Signal;
  point(cell: number | null): void;
  /** Hold down the cells that playing here would open. */
  press(cell: number | null, intent: Intent): void;
  release(): void;
  play(cell: number | null, intent: Intent): Promise<void>;
  flag(cell: number | null): void;
  isNumber(cell: number | null): boolean;
}
