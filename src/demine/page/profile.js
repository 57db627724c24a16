/** The player's profile, which the server keeps: the name, and the options that every page shares. */

import { attempt, stored } from "./local-storage.js";
import { call } from "./net/transport.js";
import { Signal } from "./signal.js";

/** @import { About } from "./generated/types.js" */
/** @typedef {About["options"]} Options */

/** The last options seen, so that a page begins in the right theme and other tabs hear of a change. */
const COPY = "demine.options";
const RETRY_MS = 2000;

export const DEFAULTS = {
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
  sound: false,
  vibration: true,
  watchSpeed: 4,
  /** In CSS pixels, or 0 to fit the window. */
  cellSize: 0,
  counters: false,
  /** See input/keymap.js. */
  keys: "{}",
  knowsHelpUnranks: false,
  /** Help after the first click costs more, so agreeing to the other does not cover it. */
  knowsHelpForfeits: false,
};

/** What version 1.0.0 kept in this browser, and under which keys. */
function inheritance() {
  const keys = attempt(() =>
    Object.keys(localStorage).filter((key) => /^demine\.(settings|lessons|met\.)/.test(key)),
  );
  const [settings, lessons] = [stored("demine.settings"), stored("demine.lessons")];
  /** @type {Options} */
  const options = {};
  for (const [name, usual] of Object.entries(DEFAULTS))
    if (typeof settings?.[name] === typeof usual && settings[name] !== usual) options[name] = settings[name];
  for (const lesson of Array.isArray(lessons) ? lessons : []) options[`lesson.${lesson}`] = true;
  for (const key of keys ?? [])
    if (key.startsWith("demine.met.")) options[key.slice("demine.".length)] = true;
  return { keys: keys ?? [], options };
}

class Profile {
  changed = new Signal();
  #inherited = inheritance();
  /** @type {Options} */
  #saved = stored(COPY) ?? {};
  /** @type {Options} */
  #unsaved = {};
  /** Changes are sent in turn, so that an older one never wins. @type {Promise<About>} */
  #latest = this.#exchange();
  /** Settles once the server has answered. */
  loaded = this.#latest;

  constructor() {
    addEventListener("storage", ({ key }) => {
      if (key !== COPY) return;
      this.#saved = stored(COPY) ?? this.#saved;
      this.changed.emit();
    });
  }

  /** @returns {Readonly<Options>} */
  get options() {
    return { ...this.#inherited.options, ...this.#saved, ...this.#unsaved };
  }

  /** Settles once they are saved. @param {Options} options */
  update(options) {
    this.#unsaved = { ...this.#unsaved, ...options };
    this.#latest = this.#latest.then(() => this.#exchange());
    this.changed.emit();
    return this.#latest;
  }

  /** The game's own connection reports a server that is away, so this only keeps trying. @returns {Promise<About>} */
  async #exchange() {
    const [chosen, before] = [this.#unsaved, JSON.stringify(this.options)];
    const about = await call("profile.about", { chosen, inherited: this.#inherited.options }).catch(
      () => null,
    );
    if (!about) return new Promise((resolve) => setTimeout(() => resolve(this.#exchange()), RETRY_MS));
    this.#saved = about.options;
    if (this.#unsaved === chosen) this.#unsaved = {};
    attempt(() => {
      localStorage.setItem(COPY, JSON.stringify(this.#saved));
      for (const key of this.#inherited.keys) localStorage.removeItem(key);
    });
    this.#inherited = { keys: [], options: {} };
    if (JSON.stringify(this.options) !== before) this.changed.emit();
    return about;
  }
}

export const profile = new Profile();
