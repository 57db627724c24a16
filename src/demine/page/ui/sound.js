/** Sound for any page with a board. It follows from what the board shows, so it can tell nothing more. */

/** @import { Settings } from "../settings.js" */
/** @typedef {keyof typeof import("./tones.js").TONES} Tone */
import { FATAL_MINE, FLAG, QUESTION } from "../generated/constants.js";
import { isNumber } from "../net/protocol.js";
import { playTone } from "./tones.js";

/** Closer sounds would pile up into a loud one, as when the computer plays flat out. */
const LEAST_GAP_SECONDS = 0.05;
/** A note that is due before the next block of samples would lose its soft start. */
const LEAD_SECONDS = 0.015;

/**
 * The sound of a move, if it changed anything.
 * @param {Readonly<Uint8Array>} cells as they are shown now @param {readonly number[]} changed @param {boolean} hasWon
 * @returns {Tone | null}
 */
function toneOf(cells, changed, hasWon) {
  if (!changed.length) return null;
  if (hasWon) return "won";
  const codes = changed.map((cell) => cells[cell]);
  if (codes.includes(FATAL_MINE)) return "lost";
  if (codes.some(isNumber)) return codes.includes(0) ? "area" : "open";
  return codes.includes(FLAG) || codes.includes(QUESTION) ? "flag" : "unflag";
}

export class Sound {
  #settings;
  /** @type {AudioContext | undefined} */
  #context;
  #quietUntil = 0;

  /** @param {Settings} settings */
  constructor(settings) {
    this.#settings = settings;
    // A browser starts sound only within a press, and a move's reply comes after it.
    for (const type of ["pointerup", "keydown", "change"]) addEventListener(type, () => this.#follow(), true);
    settings.changed.listen(() => this.#context && this.#follow());
  }

  /** Call it after each of the player's moves. @param {Parameters<typeof toneOf>} move */
  playMove(...move) {
    const tone = this.#settings.values.sound && toneOf(...move);
    if (tone) this.play(tone);
  }

  /** @param {Tone} tone */
  play(tone) {
    const context = this.#context;
    if (!context || !this.#settings.values.sound) return;
    const at = context.currentTime + LEAD_SECONDS;
    if (at < this.#quietUntil && tone !== "won" && tone !== "lost") return;
    this.#quietUntil = at + LEAST_GAP_SECONDS;
    playTone(context, tone, at);
  }

  #follow() {
    if (this.#settings.values.sound) {
      this.#context ??= new AudioContext();
      if (this.#context.state !== "running") this.#context.resume();
    } else {
      this.#context?.close();
      [this.#context, this.#quietUntil] = [undefined, 0];
    }
  }
}
