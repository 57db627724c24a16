/** Files that are dropped on a page, and their way to the review page. */

import { goTo, pageLink } from "../addresses.js";
import { exceptBackups } from "./backup.js";
import { messageOf } from "./dom.js";
import { filesOf } from "./folders.js";
import { toast } from "./notices.js";

const STORE = "dropped";

/** @param {DragEvent} event */
const carriesFiles = (event) => !!event.dataTransfer?.types.includes("Files");

/**
 * Make the whole page take files and folders. A backup is offered for restoring instead.
 * @param {(files: File[]) => unknown} take @param {(error: unknown) => unknown} [complain]
 */
export function bindDrop(take, complain = (error) => toast(messageOf(error))) {
  /** @param {boolean} shown */
  const veil = (shown) => document.documentElement.toggleAttribute("data-dropping", shown);
  // Entering the next element comes before leaving the last.
  let depth = 0;
  addEventListener("dragenter", (event) => carriesFiles(event) && veil(++depth > 0));
  addEventListener("dragleave", (event) => carriesFiles(event) && veil(--depth > 0));
  addEventListener("dragover", (event) => carriesFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    depth = 0;
    veil(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    filesOf(event.dataTransfer).then(exceptBackups(take), complain);
  });
}

/**
 * @template T
 * @param {(store: IDBObjectStore) => IDBRequest<T>} act
 * @returns {Promise<T>}
 */
function inStore(act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`demine-${STORE}`);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, "readwrite");
      const request = act(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** Only the latest are kept, so that a reload finds them. @param {File[]} files */
export const keepFiles = (files) => inStore((store) => store.put(files, "latest"));

/** @returns {Promise<File[]>} */
export const keptFiles = async () => (await inStore((store) => store.get("latest"))) ?? [];

/** @param {File[]} files */
export async function sendToReview(files) {
  try {
    await keepFiles(files);
    goTo(pageLink("review", { file: "1" }));
  } catch (error) {
    toast(`The browser could not pass this on (${messageOf(error)}). Drop it on the Review page.`);
  }
}
