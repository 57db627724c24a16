import { hasServer } from "../net/transport.js";
import { byId, messageOf, setShown, setText } from "./dom.js";
import { capital, plural } from "./words.js";

const TOAST_MS = 6000;
const READING_MS_A_LETTER = 70;
let toastTimer = 0;

/** @param {string} id @param {string | null} text */
export function notice(id, text) {
  setText(byId(id), text ?? "");
  setShown(byId(id), !!text);
}

/** Say something for a few seconds. @param {string} message */
export function toast(message) {
  notice("toast", capital(message));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(
    () => notice("toast", null),
    Math.max(TOAST_MS, READING_MS_A_LETTER * message.length),
  );
}

/** For a part of the page that is fetched when it is first wanted. @param {unknown} error */
export const failedToLoad = (error) =>
  toast(`That did not load; reload the page to try again. ${messageOf(error)}`);

/** @param {boolean} online @param {number} waiting */
export function showLink(online, waiting) {
  const moves = waiting ? `${plural(waiting, "move")} waiting.` : "Your game is kept.";
  // The site loses its line only while one tab takes over from another.
  const cause = hasServer ? "No connection. Trying again." : "Switching tabs…";
  notice("offline", online ? null : `${cause} ${moves}`);
}
