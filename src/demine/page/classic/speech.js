/** @import { LiveBoard } from "./live-board.js" */
/** @import { Change } from "./session.js" */
import { percent } from "../board/annotations.js";
import { isNumber } from "../net/protocol.js";
import { modeInForce } from "../ui/modes.js";
import { plain, spoken } from "../ui/reasons.js";
import { contentOf, say, sayNext } from "../ui/speech.js";
import { capital, plural } from "../ui/words.js";

/** An opening with more numbers than this is only counted. */
const MOST_READ_OUT = 8;

/** @type {Record<string, string>} */
const SIGNS = { "~": "about ", "<": "under ", ">": "over " };

/**
 * Tell a screen reader what the eye would see.
 * @param {LiveBoard} game @param {(change: Change) => string | null} [own] a page's words in place of the usual ones
 */
export function bindSpeech({ session, view, controls: { cursor, keymap } }, own) {
  /** @param {number} cell */
  function riskAt(cell) {
    const { odds } = view;
    const risk = odds?.risks.get(cell) ?? odds?.rest ?? null;
    if (!odds || risk === null || session.state?.paused || isNumber(session.cells[cell])) return "";
    return `, ${percent(risk, odds.exact).replace(/[~<>]/, (sign) => SIGNS[sign])} risk`;
  }

  /** @param {number} cell */
  function describe(cell) {
    const content = session.state?.paused ? "hidden" : contentOf(session.cells[cell]);
    return `${capital(content)}, ${view.camera?.geometry.label(cell)}${riskAt(cell)}.`;
  }

  /** @param {Change} change */
  function news({ state, before, fresh, move, changed, opened }) {
    // A new hint speaks for itself.
    if (state.hint && JSON.stringify(state.hint) !== JSON.stringify(before?.hint)) return null;
    const words = state.result?.words;
    if (words) {
      const outcome = state.status === "won" ? "You won" : "You hit a mine";
      const sentences = [outcome, ...Object.values(words)]
        .filter(Boolean)
        .map((text) => text.replace(/\.$/, ""));
      const geometry = view.camera?.geometry;
      const { cause } = state;
      const why =
        cause && `${cause.headline}. ${geometry ? spoken(cause.text, geometry) : plain(cause.text)}`;
      if (fresh || !before?.result) return `${sentences.join(". ")}. ${why ?? ""}`.trim();
      // The cause comes a moment after the result, which it must not cut short.
      if (why && !before.cause) sayNext(why);
      return null;
    }
    if (fresh) {
      const game = [
        state.status === "ready" ? "New game" : "Game in progress",
        state.size_name,
        modeInForce(state),
      ];
      const start = ` ${keymap.label("openCursor") || "Enter"} opens the marked start.`;
      return `${game.filter(Boolean).join(", ")}.${state.start === null ? "" : start}`;
    }
    if (state.paused !== before?.paused) return state.paused ? "Paused." : "Resumed.";
    if (state.overlay !== before?.overlay) return state.overlay ? "Odds are on." : "Odds are off.";
    if (!move) return null;
    if (move.cell === null) return `Undid a move. ${plural(state.mines_left, "mine")} left.`;
    if (move.wave) return `Marked ${move.wave.marks.length} and opened ${plural(opened.length, "cell")}.`;
    if (!changed.length) return `Nothing changed. ${describe(move.cell)}`;
    if (!opened.length) return `${describe(move.cell)} ${plural(state.mines_left, "mine")} left.`;
    const numbers = opened.filter((cell) => session.cells[cell] > 0);
    const told = numbers.length && numbers.length <= MOST_READ_OUT ? numbers : [move.cell];
    return `Opened ${plural(opened.length, "cell")}. ${told.map(describe).join(" ")}`;
  }

  cursor.moved.listen((cell) => say(describe(cell)));
  session.changed.listen((change) => {
    const words = own?.(change) ?? news(change);
    if (words) say(words);
  });
}
