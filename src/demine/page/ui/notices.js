/** @import { GameSession } from "../classic/session.js" */
import { byId, setShown, setText } from "./dom.js";
import { capital, plural } from "./words.js";

const TOAST_MS = 6000;
const READING_MS_A_LETTER = 70;
/** A shorter wait needs no sign. */
const PATIENCE_MS = 200;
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

/** @param {boolean} online @param {number} waiting */
export function showLink(online, waiting) {
  const moves = waiting ? `${plural(waiting, "move")} waiting.` : "Your game is kept.";
  notice("offline", online ? null : `No connection. Trying again. ${moves}`);
}

/** Show a lost connection, a slow deal or a failure to save for as long as it lasts. @param {GameSession} session */
export function bindNotices(session) {
  session.connectionChanged.listen(({ online, waiting }) => showLink(online, waiting));
  session.changed.listen(({ state, before, fresh }) => {
    notice("trouble", state.trouble && capital(state.trouble));
    if (fresh || state.awaiting_go !== before?.awaiting_go) notice("toast", null);
  });
  let dealingTimer = 0;
  session.dealing.listen((dealing) => {
    clearTimeout(dealingTimer);
    if (!dealing) notice("dealing", null);
    else
      dealingTimer = setTimeout(
        () => byId("offline").hidden && notice("dealing", "Dealing a board…"),
        PATIENCE_MS,
      );
  });
  session.failed.listen(toast);
  byId("trouble").onclick = () => toast(session.state?.trouble ?? "");
}
