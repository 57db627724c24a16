/** How the page words things. */

/** @import { Category, Options, State } from "../net/protocol.js" */

/** @type {Record<string, string | undefined>} */
const SHAPES = { hex: "Hexagon" };

/** @type {Record<string, string | undefined>} */
const FIRST_CLICKS = {
  any: "Can be a mine",
  safe: "Always safe",
  opening: "Always opens an area",
  relocate: "Moves a mine away (as in XP)",
};

/** @type {Record<string, string | undefined>} */
const UNRANKED = {
  undo: "undo used",
  computer: "computer's help",
  known_board: "known board",
  hint: "hint used",
  overlay: "odds shown",
  code: "shared early",
  analysis: "analysed",
  undated: "no date",
};

const COUNTS = new Intl.NumberFormat("en");

/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${COUNTS.format(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} ms */
export const seconds = (ms) => `${(ms / 1000).toFixed(3)} s`;

/** @param {string} shape */
export const shapeName = (shape) => SHAPES[shape] ?? capital(shape);

/** @param {string} rule */
export const firstClickName = (rule) => FIRST_CLICKS[rule] ?? capital(rule);

/** @param {readonly string[]} reasons */
export const whyUnranked = (reasons) => reasons.map((reason) => UNRANKED[reason] ?? reason).join(", ");

/** The parts of a board such as `hex:9x9/10`. The default shape is left unnamed. @param {string} board */
export function partsOf(board) {
  const [, shape = "", width, height, mines] = board.match(/^(?:(.*):)?(\d+)x(\d+)\/(\d+|\?)$/) ?? [];
  return { shape, width, height, mines };
}

/** @param {string} board */
export function sizeName(board) {
  const { width, height, mines } = partsOf(board);
  return `${width}×${height}, ${plural(Number(mines), "mine")}`;
}

/** @param {Pick<Category, "board" | "rules">} game @param {Options | null} options */
export function boardName({ board, rules }, options) {
  const levels = options?.shapes.flatMap((shape) => Object.entries(shape.levels)) ?? [];
  const level = rules === "netlogo" ? undefined : levels.find(([, size]) => size === board)?.[0];
  const { shape } = partsOf(board);
  const parts = [
    rules === "netlogo" && "NetLogo",
    shapeName(shape),
    level ? capital(level) : sizeName(board),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Readonly<State>} state */
export function resultWords({ status, result, unranked }) {
  if (!result) return null;
  const won = status === "won";
  const time = seconds(result.ms);
  const figures = [
    `3BV ${won ? "" : `${result.solved_bbbv} of `}${result.bbbv}`,
    result.bbbv_per_second !== null && `${result.bbbv_per_second.toFixed(2)} 3BV/s`,
    result.clicks > 0 && `${Math.round((100 * result.solved_bbbv) / result.clicks)}%\u00a0eff.`,
  ];
  const { is_best: best, previous_best_ms: previous, rank } = result;
  const remarks = [
    unranked.length > 0 && `Unranked: ${whyUnranked(unranked)}`,
    best && (previous === null ? "The first win on this board" : `The best was ${seconds(previous)}`),
    !best && rank && `Number ${rank} among the best times`,
    won && result.no_flags && "No flags",
  ];
  return {
    verdict: won ? (best ? `New best time: ${time}` : `Cleared in ${time}`) : `Lost after ${time}`,
    blunder: result.blunder?.text ?? "",
    figures: figures.filter(Boolean).join(" · "),
    remark: remarks.filter(Boolean).join(" · "),
  };
}
