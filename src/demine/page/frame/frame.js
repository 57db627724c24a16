import { byId, make } from "../ui/dom.js";
import { mountBoard } from "./board.js";
import { mountPages } from "./pages.js";
import { themedSettings } from "./theme.js";

/** What a study page with a board begins with: the player's theme, the bar of links and the board. @param {string} label */
export function mountFrame(label) {
  const settings = themedSettings();
  mountPages();
  byId("board-area").append(make("p", { id: "toast", role: "alert", hidden: true }));
  document.body.append(make("div", { id: "spoken", className: "unseen", role: "log" }));
  return mountBoard(label, settings);
}
