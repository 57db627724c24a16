/** @import { ClassicCommand, Offer } from "../generated/types.js" */
/** @import { Change } from "./session.js" */
import { BoardView } from "../board/view.js";
import { Controls } from "../input/controls.js";
import { guardDoublePresses } from "../input/double.js";
import { call } from "../net/transport.js";
import { Settings } from "../settings.js";
import { Signal } from "../signal.js";
import { isOutOfSight, onSightChange } from "../ui/dialog.js";
import { byId, messageOf } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { Consent } from "./consent.js";
import { Display } from "./display.js";
import { GameGestures } from "./gestures.js";
import { GameSession } from "./session.js";
import { Watch } from "./watch.js";

/**
 * The state of the game's page, and the board on which it is played.
 * All of it is up to date by the time that `session.changed` tells the other parts of a reply.
 */
export class Game {
  /** @readonly */ settings = new Settings();
  /** @readonly */ session = new GameSession((change) => this.#follow(change));
  /** @readonly */ view = new BoardView(byId("board", HTMLCanvasElement));
  /** @readonly */ gestures = new GameGestures(this.session, this.view, this.settings);
  /** @readonly */ controls = new Controls(this.view, this.gestures, this.settings, { hasTapSwitch: true });
  /** @readonly */ watch = new Watch(this.session, this.settings);
  /** @readonly */ consent = new Consent(this.session, this.settings);
  /** The offer has come, as it does after each connection. @readonly */
  offered = new Signal();

  #display = new Display(this.session, this.view, this.settings);
  /** @type {Offer | null} */
  #offer = null;

  constructor() {
    guardDoublePresses();
    onSightChange(() => this.session.setHidden(isOutOfSight()));
    this.session.connectionChanged.listen(({ online }) => online && this.#fetchOffer());
  }

  /** The boards and modes that the application has. */
  get offer() {
    return this.#offer;
  }

  /** Start another game. A refusal is shown to the player. @param {ClassicCommand} request */
  async start(request) {
    this.gestures.interrupted.emit();
    const refusal = await this.session.start(request);
    if (refusal) toast(refusal);
  }

  /** @param {Change} change */
  #follow(change) {
    this.#display.follow(change);
    this.gestures.follow(change);
    // The pointer is found on the new board, and before any text is rewritten, which would cost a layout.
    this.controls.mouse.refresh();
    this.watch.follow(change);
    this.consent.follow(change);
  }

  async #fetchOffer() {
    try {
      this.#offer = await call("boards.offer", {});
      this.offered.emit();
    } catch (error) {
      toast(messageOf(error));
    }
  }
}
