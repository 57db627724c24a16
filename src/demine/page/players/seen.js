/** What a guest is told of who sees what. Keep it true to server/leaderboards.py and server/owner.py. */

import { sheet } from "../ui/dialog.js";
import { make } from "../ui/dom.js";

const TOLD = {
  "Everyone on this server":
    "Your name, and on the leaderboards your best times, win rates and best streaks. In a race they see your progress, and afterwards your result and replay. In Seedbed they see your place and points.",
  "The owner, as well":
    "How many games you have played and won here, your accuracy, how many lessons and puzzles you have done, and when you last played. The owner can export these figures, rename you, or remove you with all your games.",
  "Only you":
    "Your other replays, your drills, and the games that you import or restore. All of it is stored on the owner's computer, though, so the owner can read the files.",
};

/** @type {ReturnType<typeof sheet> | undefined} */
let built;

export function explainWhatIsSeen() {
  const parts = Object.entries(TOLD).flatMap(([who, what]) => [make("h3", {}, who), make("p", {}, what)]);
  built ??= sheet("seen", "Who sees what", ...parts);
  built.open();
}

/** @param {string} label */
export const whatIsSeenButton = (label) =>
  make("button", { type: "button", className: "link", onclick: explainWhatIsSeen }, label);
