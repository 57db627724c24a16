/** Files on their way from one page to the next, in the browser's storage. */

const STORE = "dropped";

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

/** @param {File} picture */
export const leavePicture = (picture) => inStore((store) => store.put(picture, "picture"));

/** A screenshot may show more than a game, so it is kept no longer than it must be. @returns {Promise<File | undefined>} */
export const takePicture = () =>
  inStore((store) => {
    const request = store.get("picture");
    store.delete("picture");
    return request;
  });
