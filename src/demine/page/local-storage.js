/** A browser may refuse its storage, or hold anything in it. */

/** What a use of the storage gives, or undefined if it fails. @template T @param {() => T} use */
export function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} key */
export const stored = (key) => attempt(() => JSON.parse(localStorage.getItem(key) ?? ""));
