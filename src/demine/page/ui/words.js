/** How the page words things. */

/** @import { State } from "../classic/session.js" */
/** @import { Category, Offer, Shape } from "../generated/types.js" */
import { rate } from "./percent.js";

/** @type {Record<string, string | undefined>} */
const NEIGHBORHOODS = { "": "All that touch", edges: "Edges only", knight: "Knight's move" };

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

/** With its thousands set apart. @param {number} count */
export const numeral = (count) => COUNTS.format(count);

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} ms */
export const seconds = (ms) => `${(ms / 1000).toFixed(3)} s`;

/** @param {string} name */
export const neighborhoodName = (name) => NEIGHBORHOODS[name] ?? capital(name);

/** @param {string} rule */
export const firstClickName = (rule) => FIRST_CLICKS[rule] ?? capital(rule);

/** @param {readonly string[]} reasons */
export const whyUnranked = (reasons) => reasons.map((reason) => UNRANKED[reason] ?? reason).join(", ");

/**
 * The parts of a grid or a board, such as `hex+edges:5x3~f8fe/3`. Those that it leaves out are empty.
 * @param {string} board
 */
export function partsOf(board) {
  const [, kind = "", size = "", mask = "", mines = ""] =
    board.match(/^(?:(.*):)?([\dx]+)(?:~(\w+))?(?:\/(\d+)|\/\?)?$/) ?? [];
  const [shape, neighborhood = ""] = kind.split("+");
  return { kind, shape, neighborhood, sides: size.split("x"), mask, mines };
}

/** A board that names no shape is on the first with as many dimensions. @param {string} board @param {Offer | null} options */
export function shapeOf(board, options) {
  const { shape, sides } = partsOf(board);
  return options?.shapes.find(({ name, dimensions }) =>
    shape ? name === shape : dimensions === sides.length,
  );
}

/** @param {Shape | undefined} shape @param {string} neighborhood */
export const levelsOf = (shape, neighborhood) =>
  (shape?.neighborhoods.find(({ name }) => name === neighborhood) ?? shape)?.levels ?? {};

/** @param {string} board */
export function sizeName(board) {
  const { sides, mask, mines } = partsOf(board);
  const bits = [...mask].map((digit) => Number.parseInt(digit, 16).toString(2)).join("");
  const size = mask ? plural(bits.replaceAll("0", "").length, "cell") : sides.join("×");
  return mines ? `${size}, ${plural(Number(mines), "mine")}` : size;
}

/** @param {Pick<Category, "board" | "rules">} game @param {Offer | null} options */
export function boardName({ board, rules }, options) {
  const { shape: written, neighborhood, mask } = partsOf(board);
  const shape = shapeOf(board, options);
  const levels = rules === "netlogo" ? [] : Object.entries(levelsOf(shape, neighborhood));
  const level = levels.find(([, size]) => size === board)?.[0];
  const parts = [
    rules === "netlogo" && "NetLogo",
    shape ? shape !== options?.shapes[0] && shape.title : capital(written),
    neighborhood && neighborhoodName(neighborhood),
    mask && "Own outline",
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
    result.clicks > 0 && `${rate(result.solved_bbbv / result.clicks)}\u00a0eff.`,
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
