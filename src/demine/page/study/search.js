/** @import { Methods } from "../generated/types.js" */
import { call } from "../net/transport.js";
import { isDialogOpen } from "../ui/dialog.js";

/** The search of the history for accuracy and drills, a few games at a time. Stopped, it goes on at the next visit. */
export class Search {
  #stopping = new AbortController();

  /** @param {HTMLElement} button stops it, as Escape does while the button is in sight */
  constructor(button) {
    button.onclick = () => this.#stopping.abort();
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && button.offsetParent && !isDialogOpen()) button.click();
    });
  }

  get isStopped() {
    return this.#stopping.signal.aborted;
  }

  /** Review a few more games, and say how many are still to be done. @param {Methods["drills.find"]["takes"]} among */
  next(among) {
    return call("drills.find", among, { signal: this.#stopping.signal }).catch((error) => {
      if (this.isStopped) return 0;
      throw error;
    });
  }
}
