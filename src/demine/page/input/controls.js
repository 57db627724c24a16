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
  #settings;

  /** @param {BoardView} view @param {Gestures} gestures @param {Settings} settings */
  constructor(view, gestures, settings, { hasTapSwitch = false } = {}) {
    this.#view = view;
    this.#gestures = gestures;
    this.#settings = settings;
    /** @readonly */ this.keymap = new Keymap(settings);
    /** @readonly */ this.mouse = new Mouse(view, gestures);
    /** @readonly */ this.cursor = new Cursor(view, gestures);
    // The switch between tapping and holding applies only where it can be seen.
    new Touch(view, gestures, {
      get values() {
        return { ...settings.values, tapFlags: hasTapSwitch && settings.values.tapFlags };
      },
    });
  }

  /** The cell that a key applies to: the cursor's if it shows, or else the one under the pointer. */
  target() {
    return this.#view.highlights.cursor[0] ?? this.mouse.cell ?? this.cursor.reveal();
  }

  /**
   * Make the page's buttons and keys run commands.
   * @template {string} Name
   * @param {Record<Name, (key: string, isHeld?: boolean) => unknown>} own
   * @param {Record<string, NoInfer<Name> | keyof ReturnType<typeof zoomCommands>>} shortcuts
   */
  bind(own, shortcuts) {
    /** @type {Record<string, string | undefined>} */
    const actions = { ...ZOOM_KEYS, ...shortcuts, ...MOVE_KEYS };
    this.#bind(own, (key) => actions[key]);
  }

  /**
   * The same for a page on which Minesweeper is played against the clock, with the player's own keys and cell size.
   * A command has the key of the action in keymap.js that has its name, and `dismiss` has Esc.
   * @param {Record<string, (key: string, isHeld?: boolean) => unknown>} own
   */
  bindGame(own) {
    const resize = () => this.#view.setCellSize(this.#settings.values.cellSize);
    this.#settings.changed.listen(resize);
    resize();
    showKeys(this.keymap, this.#view.canvas);
    this.#bind(own, (key) => (key === "escape" ? "dismiss" : this.keymap.actionOf(key)));
  }

  /**
   * @param {Record<string, (key: string, isHeld?: boolean) => unknown>} own
   * @param {(key: string) => string | undefined} actionOf
   */
  #bind(own, actionOf) {
    const { canvas } = this.#view;
    const commands = { ...zoomCommands(this.#view), ...own };
    const parts = { canvas, gestures: this.#gestures, mouse: this.mouse, cursor: this.cursor };
    bindButtons(commands, canvas);
    bindKeyboard(parts, commands, actionOf);
    canvas.focus();
  }
}
