/** @import { Table } from "../table.js" */
import { byId, setText } from "./dom.js";
import { capital, plural } from "./words.js";

const TOAST_MS = 6000;
let toastTimer = 0;

/** @param {string} id @param {string | null} text */
function notice(id, text) {
  setText(byId(id), text ?? "");
  byId(id).hidden = !text;
}

/** Say something for a few seconds. @param {string} message */
export function toast(message) {
  notice("toast", capital(message));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => notice("toast", null), TOAST_MS);
}

/** Show a lost connection, or a failure to save, for as long as it lasts. @param {Table} table */
export function bindNotices(table) {
  table.link.listen(({ online, waiting }) => {
    const moves = waiting ? `${plural(waiting, "move")} waiting.` : "Your game is kept.";
    notice("offline", online ? null : `No connection. Trying again. ${moves}`);
  });
  table.changed.listen(({ state, before, fresh }) => {
    notice("trouble", state.trouble && capital(state.trouble));
    if (fresh || state.awaiting_go !== before?.awaiting_go) notice("toast", null);
  });
  table.failed.listen(toast);
  byId("trouble").onclick = () => toast(table.state?.trouble ?? "");
}
