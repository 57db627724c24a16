/** Finding a category of the history, and sending files to be reviewed or added to it. */

/** @import { Category, Upload } from "../generated/types.js" */
import { progressLink } from "../addresses.js";
import { FILE_IS_GONE } from "../generated/constants.js";
import { call } from "./transport.js";

/** Where a category is in a list, or -1. Names will not do, since two outlines can share one. @param {Category[]} categories @param {Category} category */
export const placeAmong = (categories, category) =>
  categories.findIndex((each) => progressLink(each) === progressLink(category));

/** The application keeps only the latest file. @type {{file: File, upload: Upload} | null} */
let sent = null;

/**
 * Do something with a file, which is sent only if the application does not have it.
 * @template T
 * @param {File} file @param {(upload: Upload) => Promise<T>} use @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function withUpload(file, use, signal) {
  if (sent?.file === file) {
    try {
      return await use(sent.upload);
    } catch (error) {
      if (!(error instanceof Error && error.cause === FILE_IS_GONE)) throw error;
    }
  }
  sent = { file, upload: await call("review.upload", { name: file.name }, { data: file, signal }) };
  return use(sent.upload);
}

/** @param {File} file @param {number} [pick] which game of a set, from 1; otherwise all @param {AbortSignal} [signal] */
export const importFile = (file, pick, signal) =>
  withUpload(
    file,
    async (upload) => {
      const { games, refusals } = await call("history.add", { file: upload.file, pick }, { signal });
      return { games, refusals: pick ? refusals : [...upload.refusals, ...refusals] };
    },
    signal,
  );
