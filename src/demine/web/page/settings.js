import { Signal } from "./signal.js";

const KEY = "demine.settings";

const DEFAULTS = {
  theme: "meadow",
  questionMarks: false,
  clickChords: true,
  tintOverflagged: false,
  dimFinished: false,
  outlineOnSquares: false,
  outlineOnOthers: true,
  inSpace: true,
  tapFlags: false,
  holdMs: 250,
  watchSpeed: 4,
  knowsHelpUnranks: false,
};

/** @typedef {typeof DEFAULTS} Values */

/** Whatever is stored, less anything missing or of the wrong type. @returns {Values} */
function load() {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    const known = Object.entries(DEFAULTS).map(([name, usual]) => [
      name,
      typeof stored[name] === typeof usual ? stored[name] : usual,
    ]);
    return Object.fromEntries(known);
  } catch {
    return DEFAULTS;
  }
}

/** The player's options, remembered by the browser and shared by its tabs. */
export class Settings {
  changed = new Signal();
  #values = load();

  constructor() {
    addEventListener("storage", () => {
      this.#values = load();
      this.changed.emit();
    });
  }

  /** @returns {Readonly<Values>} */
  get values() {
    return this.#values;
  }

  /** @param {Partial<Values>} values */
  update(values) {
    this.#values = { ...this.#values, ...values };
    try {
      localStorage.setItem(KEY, JSON.stringify(this.#values));
    } catch {
      // A browser that refuses storage keeps the options until the page closes.
    }
    this.changed.emit();
  }
}
