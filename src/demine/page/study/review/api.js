/** Asking about the game that is being reviewed. */

/** @import { Methods, RaceGame, Upload } from "../../generated/types.js" */
import { withUpload } from "../../net/history.js";

/**
 * A game of the history or of a race, or one of a file's games, counted from 1.
 * @typedef {{game: number} | {race: RaceGame} | {file: File, pick: number}} Source
 */

/** @param {Source} source */
export const nameOf = (source) =>
  "file" in source ? source.file.name : "game" in source ? `game ${source.game}` : `race ${source.race.code}`;

/**
 * @template T
 * @param {Source} source
 * @param {(source: Methods["review.show"]["takes"]["source"], upload?: Upload) => Promise<T>} use
 * @param {AbortSignal} [signal]
 */
export function withSource(source, use, signal) {
  if (!("file" in source)) return use(source);
  return withUpload(source.file, (upload) => use({ file: upload.file, pick: source.pick }, upload), signal);
}

/**
 * Run one piece of work at a time, and of those that come meanwhile only the last.
 * Giving up a request instead would restart the server's worker.
 */
export function latestOnly() {
  /** @type {(() => Promise<void>) | null} */
  let next = null;
  let busy = false;
  return async (/** @type {() => Promise<void>} */ work) => {
    next = work;
    if (busy) return;
    busy = true;
    try {
      while (next) {
        const current = next;
        next = null;
        await current();
      }
    } finally {
      busy = false;
    }
  };
}
