/** @import { FenceView as View } from "../../generated/types.js" */
/** @import { Moment } from "./view.js" */
import { setIcon } from "../../art/icons.js";
import { make, setText } from "../../ui/dom.js";
import { momentAt } from "./view.js";

/** Long enough to take in how the level ended. */
const PAUSE_MS = 900;
const [SLOWEST_STEP_MS, QUICKEST_STEP_MS] = [140, 30];
/** A long walk is played faster, to last about this long. */
const LENGTH_MS = 7000;

/** Walks a finished level again with its mines in sight. */
export class Replay {
  isPlaying = false;

  #label = make("span");
  /** Starts it, or skips it. @readonly */
  button = make("button", { type: "button", id: "replay", className: "quiet" }, this.#label);
  #show;
  #timer = 0;

  /** @param {(view: View, moment: Moment, glideMs: number) => void} show */
  constructor(show) {
    this.#show = show;
    this.button.dataset.command = "replay";
    this.stop();
  }

  /** @param {View} view @param {boolean} [afterPause] */
  play(view, afterPause = false) {
    const stepMs = Math.min(Math.max(LENGTH_MS / view.steps, QUICKEST_STEP_MS), SLOWEST_STEP_MS);
    /** @param {number} step */
    const advance = (step) => {
      this.#show(view, momentAt(view, step), step ? stepMs : 0);
      if (step < view.steps) this.#timer = setTimeout(() => advance(step + 1), stepMs);
      else this.stop();
    };
    this.#setPlaying(true);
    this.#timer = setTimeout(() => advance(0), afterPause ? PAUSE_MS : 0);
  }

  /** Go straight to the end. @param {View} view */
  skip(view) {
    this.stop();
    this.#show(view, view, 0);
  }

  stop() {
    this.#setPlaying(false);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    clearTimeout(this.#timer);
    this.isPlaying = isPlaying;
    setText(this.#label, isPlaying ? "Skip" : "Replay");
    setIcon(this.button, isPlaying ? "step" : "replay");
    this.button.ariaLabel = isPlaying ? "Skip the replay" : "Replay";
    this.button.title = `${this.button.ariaLabel} (R)`;
  }
}
