/** How past games are listed. */

/** @import { Entry } from "../generated/types.js" */
import { reviewLink } from "../addresses.js";
import { setIcon } from "../art/icons.js";
import { call } from "../net/transport.js";
import { confirmLoss } from "./confirm.js";
import { make } from "./dom.js";
import { capital, seconds, whyUnranked } from "./words.js";

/** @param {string} text */
const cell = (text) => make("td", {}, text);

/** @param {string | false} text */
const tag = (text) => (text ? [" ", make("span", { className: "tag" }, text)] : []);

/** The time of day for today's games, and the date for older ones. @param {number} ms */
export function when(ms) {
  const date = new Date(ms);
  const today = date.toDateString() === new Date().toDateString();
  const text = date.toLocaleString(undefined, today ? { timeStyle: "short" } : { dateStyle: "medium" });
  return make("td", { title: date.toLocaleString() }, text);
}

/** @param {Entry} game @param {number} index */
export function bestRow({ id, player, ms, bbbv, ended, no_flags }, index) {
  const name = make("td", { className: "wide" }, make("bdi", {}, player), ...tag(no_flags && "no flags"));
  const time = make("td", {}, make("a", { href: reviewLink(id), title: "Review this game" }, seconds(ms)));
  const rate = ms ? ((1000 * bbbv) / ms).toFixed(2) : "–";
  return make("tr", {}, cell(String(index + 1)), name, time, cell(rate), when(ended));
}

/** @param {Entry} game @param {() => unknown} deleted @param {(error: unknown) => unknown} complain */
function deleteButton({ id, unranked }, deleted, complain) {
  const button = make("button", { type: "button", className: "quiet round", ariaLabel: "Delete this game" });
  setIcon(button, "trash");
  const counted =
    !unranked.length || unranked.includes("forfeited")
      ? " It still counts in your win rate and streaks."
      : "";
  const cost = `Its replay and its drills go too, and this cannot be undone.${counted}`;
  const act = () => call("history.delete", { game: id }).then(deleted, complain);
  button.onclick = () => confirmLoss("Delete this game?", cost, "Delete", act, "Keep it");
  return button;
}

/** @param {Entry} game @param {() => unknown} deleted @param {(error: unknown) => unknown} complain */
export function historyRow(game, deleted, complain) {
  const { id, player, status, ms, bbbv, solved_bbbv, ended, unranked } = game;
  const outcome = make(
    "td",
    { className: "wide" },
    make("span", { className: status }, capital(status)),
    player && " · ",
    make("bdi", { className: "note" }, player),
    ...unranked.flatMap((reason) => tag(whyUnranked([reason]))),
  );
  const solved = status === "won" ? String(bbbv) : `${solved_bbbv}/${bbbv}`;
  const review = make("td", { className: "actions-of-game" }, make("a", { href: reviewLink(id) }, "Review"));
  review.append(deleteButton(game, deleted, complain));
  return make(
    "tr",
    {},
    outcome,
    cell(seconds(ms)),
    make("td", { className: "bbbv" }, solved),
    when(ended),
    review,
  );
}
