/** @import { BoardView } from "../board/view.js" */
/** @import { Gestures } from "./gestures.js" */
/** @import { Settings } from "../settings.js" */
import { bindButtons, ZOOM_KEYS, zoomCommands } from "./buttons.js";
import { Cursor } from "./cursor.js";
import { bindKeyboard } from "./keyboard.js";
import { Mouse } from "./mouse.js";
import { Touch } from "./touch.js";

/** Mouse, touch and keyboard, for a board on any page. */
export class Controls {
  #view;
  #gestures;

  /** @param {BoardView} view @param {Gestures} gestures @param {Settings} settings */
  constructor(view, gestures, settings, { hasTapSwitch = false } = {}) {
    this.#view = view;
    this.#gestures = gestures;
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
    const { canvas } = this.#view;
    const commands = { ...zoomCommands(this.#view), ...own };
    const parts = { canvas, gestures: this.#gestures, mouse: this.mouse, cursor: this.cursor };
    bindButtons(commands, canvas);
    bindKeyboard(parts, commands, { ...ZOOM_KEYS, ...shortcuts });
    canvas.focus();
  }
}
