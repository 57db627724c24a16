/** @import { ClassicCommand, Offer } from "../generated/types.js" */
/** @import { Change } from "./session.js" */
import { call } from "../net/transport.js";
import { Signal } from "../signal.js";
import { isOutOfSight, onSightChange } from "../ui/dialog.js";
import { messageOf } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { Consent } from "./consent.js";
import { LiveBoard } from "./live-board.js";
import { Watch } from "./watch.js";

/**
 * The state of the game's page, and the board on which it is played.
 * All of it is up to date by the time that `session.changed` tells the other parts of a reply.
 */
export class Game extends LiveBoard {
  /** @readonly */ watch = new Watch(this.session, this.settings);
  /** @readonly */ consent = new Consent(this.session, this.settings);
  /** The offer has come, as it does after each connection. @readonly */
  offered = new Signal();

  /** @type {Offer | null} */
  #offer = null;

  constructor() {
    super({ room: "classic" });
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

  /** @protected @override @param {Change} change */
  follow(change) {
    super.follow(change);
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
