/** The files of a drop, with each folder replaced by the replays in it. */

import { REPLAY_EXTENSIONS } from "../generated/constants.js";

/** A reader gives a folder's entries a batch at a time. @param {FileSystemDirectoryEntry} folder */
async function entriesOf(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return entries;
    entries.push(...batch);
  }
}

/** In the order of their names, less the hidden ones. @param {FileSystemEntry} entry @returns {Promise<File[]>} */
async function replaysIn(entry) {
  if (entry.isFile) {
    const found = /** @type {FileSystemFileEntry} */ (entry);
    return REPLAY_EXTENSIONS.some((extension) => entry.name.toLowerCase().endsWith(extension))
      ? [await new Promise((resolve, reject) => found.file(resolve, reject))]
      : [];
  }
  const entries = (await entriesOf(/** @type {FileSystemDirectoryEntry} */ (entry)))
    .filter(({ name }) => !name.startsWith("."))
    .sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
  return (await Promise.all(entries.map(replaysIn))).flat();
}

/** Call it while the drop is being handled: the browser empties `items` afterwards. @param {DataTransfer} dropped */
export async function filesOf({ items }) {
  const parts = Array.from(items, (item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? replaysIn(entry) : (item.getAsFile() ?? []);
  });
  const files = (await Promise.all(parts)).flat();
  if (!files.length) throw new Error("there are no replays in that folder");
  return files;
}
