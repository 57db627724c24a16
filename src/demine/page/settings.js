import { DEFAULTS, profile } from "./profile.js";
import { Signal } from "./signal.js";

/** @typedef {typeof DEFAULTS} Values */

/** The profile's options, less anything missing or of the wrong type. @returns {Values} */
function load() {
  const { options } = profile;
  const known = Object.entries(DEFAULTS).map(([name, usual]) => [
    name,
    typeof options[name] === typeof usual ? options[name] : usual,
  ]);
  return Object.fromEntries(known);
}

/** The options that change how the game looks and responds. */
export class Settings {
  changed = new Signal();
  #values = load();

  constructor() {
    profile.changed.listen(() => {
      const values = load();
      if (JSON.stringify(values) === JSON.stringify(this.#values)) return;
      this.#values = values;
      this.changed.emit();
    });
  }

  /** @returns {Readonly<Values>} */
  get values() {
    return this.#values;
  }

  /** @param {Partial<Values>} values */
  update(values) {
    profile.update(values);
  }
}
