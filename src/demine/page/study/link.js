/** A position as the address of the analysis board. docs/studying.md gives the format. */

import { pageLink } from "../addresses.js";
import {
  BLANK,
  COVERED,
  DOUBTFUL,
  FLAG,
  OUT_OF_SIGHT,
  SHOWN_MINE,
  WRONG_FLAG,
} from "../generated/constants.js";
import { isNumber } from "../net/protocol.js";

/** Numbers are written in this base, one character each. */
const BASE = 36;

/** @type {Record<string, number | undefined>} */
const CODES = { H: COVERED, F: FLAG, M: SHOWN_MINE, B: BLANK, D: DOUBTFUL, O: OUT_OF_SIGHT };
const LETTERS = new Map(Object.entries(CODES).map(([letter, code]) => [code, letter]));

/**
 * What a game adds to its position: the first click's cell where a mine under it moves, that it needs no guess,
 * that it was dealt in a 3BV range, or that it is in a special mode of another program.
 * @typedef {{relocated_from?: number | null, no_guess?: boolean, ranged?: boolean, other_mode?: boolean}} Prior
 */

/** @param {number} code */
function symbolOf(code) {
  if (isNumber(code)) return code.toString(BASE);
  return LETTERS.get(code === WRONG_FLAG ? FLAG : code) ?? "H";
}

/**
 * @param {string} board such as `hex:9x9/10`, with `?` for no total
 * @param {Readonly<Uint8Array>} cells
 * @param {Prior} [prior] @param {boolean} [isTotalAssumed]
 */
export function analysisLink(
  board,
  cells,
  { relocated_from: first = null, no_guess: noGuess, ranged, other_mode: otherMode } = {},
  isTotalAssumed = false,
) {
  const symbols = Array.from(cells, symbolOf);
  const text = symbols.slice(0, symbols.findLastIndex((symbol) => symbol !== "H") + 1).join("");
  const packed = text.replace(/(.)\1{4,}/g, (run, symbol) => `${symbol}-${run.length}_`);
  const dealing = `${first === null ? "" : `&relocate=${first}`}${ranged ? "&3bv=range" : ""}`;
  const prior = noGuess ? "&mode=no-guess" : `${dealing}${otherMode ? "&mode=other" : ""}`;
  // Ahead of the cells, so that a link that is cut short cannot lose it.
  const total = isTotalAssumed ? "&total=assumed" : "";
  return pageLink("analysis", `board=${encodeURI(board)}${total}${packed && `&cells=${packed}`}${prior}`);
}

/**
 * The board that an address names, and a reader for its cells, once it is known how many there are.
 * @param {string} fragment
 */
export function readLink(fragment) {
  const fields = new URLSearchParams(fragment.replace(/^#/, "").replaceAll("+", "%2B"));
  const board = fields.get("board");
  const first = fields.get("relocate")?.match(/^\d{1,7}$/);
  /** @type {Prior} */
  const prior = {
    relocated_from: first ? Number(first[0]) : null,
    no_guess: fields.get("mode") === "no-guess",
    ranged: fields.get("3bv") === "range",
    other_mode: fields.get("mode") === "other",
  };
  const isTotalAssumed = fields.get("total") === "assumed";
  return board
    ? {
        board,
        prior,
        isTotalAssumed,
        cells: (/** @type {number} */ size) => unpack(fields.get("cells") ?? "", size),
      }
    : null;
}

/** @param {string} packed @param {number} size */
function unpack(packed, size) {
  const cells = new Uint8Array(size).fill(COVERED);
  let filled = 0;
  for (const [, symbol, count = 1] of packed.matchAll(/(.)(?:-(\d+)_?)?/gs)) {
    const code = /[0-9a-z]/.test(symbol) ? Number.parseInt(symbol, BASE) : CODES[symbol];
    if (code === undefined) throw new Error(`"${symbol}" is not a cell`);
    const end = filled + Number(count);
    if (end > size) throw new Error("it has more cells than its board");
    cells.fill(code, filled, end);
    filled = end;
  }
  return cells;
}
