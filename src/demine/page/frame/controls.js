/** @import { BoardView } from "../board/view.js" */
/** @import { Gestures } from "../input/gestures.js" */
/** @import { Settings } from "../settings.js" */
import { bindButtons, ZOOM_KEYS, zoomCommands } from "../input/buttons.js";
import { Cursor } from "../input/cursor.js";
import { bindKeyboard } from "../input/keyboard.js";
import { Mouse } from "../input/mouse.js";
import { Touch } from "../input/touch.js";

/** Mouse, touch and keyboard, for a board on any page but the game's. */
export class Controls {
  #view;
  #gestures;

  /** @param {BoardView} view @param {Gestures} gestures @param {Settings} settings */
  constructor(view, gestures, settings) {
    this.#view = view;
    this.#gestures = gestures;
    /** @readonly */ this.mouse = new Mouse(view, gestures);
    /** @readonly */ this.cursor = new Cursor(view, gestures);
    // The game's switch between tapping and holding is not here to be seen, so it must not apply.
    new Touch(view, gestures, {
      get values() {
        return { ...settings.values, tapFlags: false };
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
   * @param {Record<Name, (key: string) => unknown>} own
   * @param {Record<string, NoInfer<Name>>} shortcuts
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
