/** The keys of the game, and those that the player has chosen in their place. A key is named as by `keyOf`. */

/** @import { Settings } from "../settings.js" */

/** Under each heading: what a key can do, its words, and its usual keys. @type {Record<string, Record<string, string[]>>} */
export const ACTIONS = {
  Playing: {
    restart: ["New game", "f2"],
    replay: ["Replay this board", "f3"],
    openPointed: ["Open under the pointer"],
    flagPointed: ["Flag under the pointer", "m"],
    openCursor: ["Open at the cursor", " "],
    flagCursor: ["Flag at the cursor", "f"],
    cursorUp: ["Cursor up"],
    cursorLeft: ["Cursor left"],
    cursorDown: ["Cursor down"],
    cursorRight: ["Cursor right"],
    pause: ["Pause", "p"],
    go: ["NetLogo's GO", "g"],
  },
  Help: {
    undo: ["Undo", "u"],
    hint: ["Hint", "h"],
    hintBack: ["Step back in a hint", "backspace"],
    odds: ["Odds", "r"],
    analyse: ["Analysis", "a"],
    watch: ["Watch the computer", "w"],
    step: ["One move by the computer", "s"],
  },
  Dialogs: {
    chooseBoard: ["Choose a board", "b"],
    share: ["Share or open a board", "l"],
    statistics: ["Statistics", "i"],
    review: ["Review", "v"],
    scores: ["Best times, or who leads a race", "t"],
    people: ["Who is in the race", "e"],
    options: ["Options", "o"],
    keys: ["How to play", "?"],
  },
  View: {
    zoomIn: ["Zoom in", "+", "="],
    zoomOut: ["Zoom out", "-"],
    zoomToFit: ["Show the whole board", "0"],
    switchView: ["3D or flat", "d"],
    turnLeft: ["Turn left in 3D", "4"],
    turnRight: ["Turn right in 3D", "6"],
    turnUp: ["Turn up in 3D", "8"],
    turnDown: ["Turn down in 3D", "2"],
    resetView: ["Reset the 3D view", "5"],
    peel: ["Peel a slice off", "]"],
    unpeel: ["Put a slice back", "["],
    peelAxis: ["Change the side to peel", "x"],
  },
};

const USUAL = new Map(Object.values(ACTIONS).flatMap((group) => Object.entries(group)));

/** Keys that keep their use, so that no choice of others can leave the game unplayable. @type {[RegExp, string][]} */
const RESERVED = [
  [/^arrow/, "The arrows always move the cursor."],
  [/^enter$/, "Enter always opens the cell at the cursor."],
  [/^page(up|down)$/, "Page Up and Page Down always change the layer."],
  [/^(f5|f11|f12|tab|escape|delete|contextmenu)$/, "That key belongs to the browser."],
  [/^(dead|process|unidentified|)$/, "That key types nothing by itself."],
];

/** Why a key cannot be chosen, if it cannot. @param {string} key */
export const whyReserved = (key) => RESERVED.find(([keys]) => keys.test(key))?.[1];

/** @param {string} action */
export const nameOf = (action) => USUAL.get(action)?.[0] ?? action;

/** A key as it is printed on a keyboard. @param {string} key */
export const labelOf = (key) =>
  key === " " ? "Space" : key.replace(/^[^ß]/u, (first) => first.toUpperCase());

/** @param {string} action */
export const usualLabel = (action) => labelOf(USUAL.get(action)?.[1] ?? "");

/** The option holds only the keys that were changed, as JSON. An empty key is none. @param {string} text */
function parse(text) {
  try {
    return Object.entries(JSON.parse(text)).filter(
      ([action, key]) => USUAL.has(action) && typeof key === "string" && (!key || !whyReserved(key)),
    );
  } catch {
    return [];
  }
}

export class Keymap {
  #settings;

  /** @param {Settings} settings */
  constructor(settings) {
    this.#settings = settings;
    /** @readonly */ this.changed = settings.changed;
  }

  get isUsual() {
    return this.#chosen.size === 0;
  }

  /** @param {string} key */
  actionOf(key) {
    return this.#inForce.get(key);
  }

  /** Empty if the action has no key. @param {string} action */
  label(action) {
    return labelOf([...this.#inForce].find(([, each]) => each === action)?.[0] ?? "");
  }

  /** Such as `Undo (U)`. @param {string} text @param {string} action */
  titled(text, action) {
    const label = this.label(action);
    return label ? `${text} (${label})` : text;
  }

  /** Whatever had the key loses it. @param {string} action @param {string} key empty for none */
  choose(action, key) {
    const chosen = this.#chosen;
    for (const [other, its] of chosen) if (its === key) chosen.set(other, "");
    if (key === (USUAL.get(action)?.[1] ?? "")) chosen.delete(action);
    else chosen.set(action, key);
    this.#settings.update({ keys: JSON.stringify(Object.fromEntries(chosen)) });
  }

  reset() {
    this.#settings.update({ keys: "{}" });
  }

  /** @returns {Map<string, string>} */
  get #chosen() {
    return new Map(parse(this.#settings.values.keys));
  }

  /** The action of each key. A chosen key wins over a usual one. */
  get #inForce() {
    const chosen = this.#chosen;
    /** @type {Map<string, string>} */
    const actions = new Map();
    for (const [action, [, ...keys]] of USUAL)
      for (const key of chosen.has(action) ? [] : keys) actions.set(key, action);
    for (const [action, key] of chosen) if (key) actions.set(key, action);
    return actions;
  }
}
