/** @import { Address } from "../net/connection.js" */
/** @import { Change } from "./session.js" */
import { BoardView } from "../board/view.js";
import { Controls } from "../input/controls.js";
import { guardDoublePresses } from "../input/double.js";
import { Settings } from "../settings.js";
import { byId } from "../ui/dom.js";
import { Display } from "./display.js";
import { GameGestures } from "./gestures.js";
import { GameSession } from "./session.js";

/**
 * A room's game on the page's board, with the player's options and every way to play a cell.
 * The ordinary game and a race both extend it, so that they feel the same.
 */
export class LiveBoard {
  /** @readonly */ settings = new Settings();
  /** @readonly */ view = new BoardView(byId("board", HTMLCanvasElement));
  #display;

  /** @param {Address} address */
  constructor(address) {
    /** @readonly */ this.session = new GameSession(address, (change) => this.follow(change));
    /** @readonly */ this.gestures = new GameGestures(this.session, this.view, this.settings);
    /** @readonly */ this.controls = new Controls(this.view, this.gestures, this.settings, {
      isLive: true,
    });
    this.#display = new Display(this.session, this.view, this.settings);
    guardDoublePresses();
  }

  /** It is told of each reply before `session.changed` is. @protected @param {Change} change */
  follow(change) {
    this.#display.follow(change);
    this.gestures.follow(change);
    // The pointer is found on the new board, and before any text is rewritten, which would cost a layout.
    this.controls.mouse.refresh();
  }
}
