/** @import { BoardView } from "../../board/view.js" */
/** @import { Overlay } from "../../generated/types.js" */
/** @import { Prior } from "../link.js" */
/** @import { Playback } from "./playback.js" */

import { call } from "../../net/transport.js";
import { byId, messageOf, setText } from "../../ui/dom.js";
import { GRACE_MS, showOverlay } from "../../ui/odds.js";
import { capital } from "../../ui/words.js";
import { latestOnly } from "./api.js";

const MOST_KEPT = 300;

/** What is known, at the moment on show, about how the mines were laid. @param {Playback} playback @returns {Prior} */
export function priorAt({ review, cursor }) {
  if (review.no_guess) return { no_guess: true };
  const first = review.moves.findLast(({ grade, index }) => grade === "start" && index < cursor.count);
  const relocation =
    review.relocates && first && cursor.opened[cursor.count - 1] ? { relocated_from: first.cell } : {};
  return { ...relocation, ranged: review.ranged, other_mode: review.other_mode };
}

/** The odds of whatever moment is on show. */
export class ReplayOdds {
  #view;
  #playback;
  #board;
  #ask = latestOnly();
  /** @type {Map<number, Overlay>} by the cursor's revision */
  #kept = new Map();
  /** The revision whose odds are wanted, or 0. */
  #revision = 0;
  #timer = 0;

  /** @param {BoardView} view @param {Playback} playback @param {string} board */
  constructor(view, playback, board) {
    this.#view = view;
    this.#playback = playback;
    this.#board = board;
  }

  /** @param {boolean} wanted */
  show(wanted) {
    const { cursor, playing } = this.#playback;
    const revision = wanted && cursor.opened[cursor.count - 1] && !cursor.ended ? cursor.revision : 0;
    if (revision === this.#revision) return;
    this.#revision = revision;
    const kept = this.#kept.get(revision);
    if (!revision) this.#clear("");
    else if (kept) this.#draw(kept);
    else {
      if (!playing) this.#view.setOdds(null);
      this.#timer ||= setTimeout(() => this.#clear("Working out the odds…"), GRACE_MS);
      this.#ask(() => this.#fetch());
    }
  }

  async #fetch() {
    const revision = this.#revision;
    if (!revision || this.#kept.has(revision)) return;
    const [prior, data] = [priorAt(this.#playback), Uint8Array.from(this.#playback.cursor.cells)];
    try {
      const overlay = await call("review.odds", { board: this.#board, prior }, { data });
      if (this.#kept.size >= MOST_KEPT) this.#kept.clear();
      this.#kept.set(revision, overlay);
      if (revision === this.#revision) this.#draw(overlay);
    } catch (error) {
      if (revision === this.#revision) this.#clear(capital(messageOf(error)));
    }
  }

  /** @param {Overlay} overlay */
  #draw(overlay) {
    this.#clear("");
    showOverlay(this.#view, overlay);
  }

  /** @param {string} caption */
  #clear(caption) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#view.setOdds(null);
    setText(byId("odds-caption"), caption);
  }
}
