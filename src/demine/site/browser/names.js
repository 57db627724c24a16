/** What the tabs of one site share. Two sites on one host, in different folders, share nothing. */

/** The builder joins this module to others, at several depths within the page's folder. */
export const ROOT = new URL(import.meta.url.replace(/^(.*\/)page-[0-9a-f]+\/.*$/, "$1"));

/** For the data folder, its lock, the tabs' channel and the keys in localStorage. */
export const NAME = `demine${encodeURIComponent(ROOT.pathname)}`;

export const siteFolder = async () =>
  (await navigator.storage.getDirectory()).getDirectoryHandle(NAME, { create: true });

/** A browser that refuses all storage may refuse this too, and each tab is then on its own. */
export function openChannel() {
  try {
    return new BroadcastChannel(NAME);
  } catch {
    return new MessageChannel().port1;
  }
}

export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );

/**
 * What a tab asks of the application. An id begins with that of its tab.
 * @typedef {{type: "call", id: string, name: string, text: string, data?: Uint8Array}
 *   | {type: "join", id: string, address: string} | {type: "send", id: string, text: string}
 *   | {type: "abort" | "leave", id: string}} Request
 */

/**
 * What the application answers.
 * @typedef {{type: "answer", id: string, text?: string, data?: Uint8Array<ArrayBuffer>}
 *   | {type: "refusal" | "message", id: string, text: string, code?: string} | {type: "closed", id: string}} Reply
 */

/**
 * What it tells every tab. A host is one run of the application, whose id begins with that of its tab.
 * `trouble` says why nothing is being saved, and `isUnreadable` that saved games were left unopened.
 * @typedef {{type: "host", host: string, isReady: boolean, trouble?: string, isUnreadable?: boolean}} Announcement
 */
