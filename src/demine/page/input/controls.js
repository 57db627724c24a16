/** @import { BoardView } from "../board/view.js" */
/** @import { Gestures } from "./gestures.js" */
/** @import { Settings } from "../settings.js" */
import { bindButtons, ZOOM_KEYS, zoomCommands } from "./buttons.js";
import { Cursor } from "./cursor.js";
import { showKeys } from "./key-labels.js";
import { bindKeyboard, MOVE_KEYS } from "./keyboard.js";
import { Keymap } from "./keymap.js";
import { Mouse } from "./mouse.js";
import { Touch } from "./touch.js";

/** Mouse, touch and keyboard, for a board on any page. */
export class Controls {
  #view;
  #gestures;
  #isLive;

  /**
   * A live board is one on which Minesweeper is played against the clock, in a game or a race.
   * @param {BoardView} view @param {Gestures} gestures @param {Settings} settings
   */
  constructor(view, gestures, settings, { isLive = false } = {}) {
    this.#view = view;
    this.#gestures = gestures;
    this.#isLive = isLive;
    /** @readonly */ this.keymap = new Keymap(settings);
    /** @readonly */ this.mouse = new Mouse(view, gestures);
    /** @readonly */ this.cursor = new Cursor(view, gestures);
    // The switch between tapping and holding applies only where it can be seen.
    new Touch(view, gestures, {
      get values() {
        return { ...settings.values, tapFlags: isLive && settings.values.tapFlags };
      },
    });
  }

  /** The cell that a key applies to: the cursor's if it shows, or else the one under the pointer. */
  target() {
    return this.#view.highlights.cursor[0] ?? this.mouse.cell ?? this.cursor.reveal();
  }

  /**
   * Make the page's buttons and keys run commands.
   * In a live game, a command that is named in keymap.js has the player's key for it, and needs no shortcut.
   * @template {string} Name
   * @param {Record<Name, (key: string, isHeld?: boolean) => unknown>} own
   * @param {Record<string, NoInfer<Name> | keyof ReturnType<typeof zoomCommands>>} shortcuts
   */
  bind(own, shortcuts) {
    const { canvas } = this.#view;
    const commands = { ...zoomCommands(this.#view), ...own };
    const parts = { canvas, gestures: this.#gestures, mouse: this.mouse, cursor: this.cursor };
    /** @type {Record<string, string | undefined>} */
    const fixed = this.#isLive ? shortcuts : { ...ZOOM_KEYS, ...shortcuts, ...MOVE_KEYS };
    bindButtons(commands, canvas);
    bindKeyboard(parts, commands, (key) => [
      this.#isLive ? this.keymap.actionOf(key) : undefined,
      fixed[key],
    ]);
    if (this.#isLive) showKeys(this.keymap, canvas);
    canvas.focus();
  }
}
