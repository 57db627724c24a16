/** @import { BareBoard } from "../../frame/board.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Corrector } from "../screenshot/corrector.js" */
import { BLANK, COVERED, FLAG, OUT_OF_SIGHT, SHOWN_MINE } from "../../generated/constants.js";
import { toast } from "../../ui/notices.js";
import { say } from "../../ui/speech.js";
import { Palette } from "../palette.js";

/** Two digits typed within this time make one number, where a cell has that many neighbours. */
const SECOND_DIGIT_MS = 900;

/** @type {Record<string, number | undefined>} */
const TYPED = { h: COVERED, delete: COVERED, backspace: COVERED, "*": SHOWN_MINE, _: BLANK };
export const TYPING_KEYS = [..."0123456789", ...Object.keys(TYPED)];

const MARKS = [
  { code: COVERED, name: "Covered", caption: true },
  { code: FLAG, name: "Flag", caption: true },
  { code: SHOWN_MINE, name: "Mine", caption: true },
  { code: BLANK, name: "Blank", caption: true },
];

/**
 * Make clicks, taps and keys write on the draft, and give the command for `TYPING_KEYS`.
 * @param {Draft} draft @param {BareBoard} board
 * @param {() => Corrector | undefined} corrector takes over while the position has a screenshot
 */
export function bindEditor(draft, board, corrector) {
  const palette = new Palette(1);
  let [grid, highest] = ["", 0];
  let last = { cell: -1, number: 0, at: 0 };

  function showPalette() {
    const geometry = board.view.camera?.geometry;
    if (!geometry) return;
    grid = draft.now.grid;
    highest = geometry.mostNeighbors;
    const numbers = Array.from({ length: highest + 1 }, (_, code) => ({
      code,
      name: String(code),
    }));
    palette.show([...MARKS, ...numbers], geometry, board.theme);
  }

  /** @param {number[]} cells @param {number} code */
  function write(cells, code) {
    // A number there would have neighbours that the board lacks.
    const inSight = cells.filter((cell) => draft.now.cells[cell] !== OUT_OF_SIGHT);
    if (!inSight.length) return toast("That line stands for what is beyond the picture's edge.");
    draft.write(inSight, code);
    say(board.describe(inSight[0]));
  }

  /** @param {number[]} cells @param {number} code */
  const toggle = (cells, code) =>
    write(cells, cells.length === 1 && draft.now.cells[cells[0]] === code ? COVERED : code);

  /** On a screenshot a click only picks a cell, or a stray one would rewrite many. @param {number[]} cells */
  const click = (cells) => (corrector() ? corrector()?.pick(cells[0]) : toggle(cells, palette.chosen));

  board.gestures.paints = true;
  board.gestures.chosen.listen(click);
  board.gestures.flagged.listen((cell) => toggle([cell], FLAG));
  draft.changed.listen(() => {
    board.gestures.paints = !draft.now.picture;
    if (draft.now.grid !== grid) showPalette();
  });
  board.themed.listen(showPalette);
  showPalette();

  return (/** @type {string} */ key) => {
    const cell = board.controls.target();
    if (cell === null) return;
    const code = TYPED[key];
    const joined = 10 * last.number + Number(key);
    const continues =
      cell === last.cell && performance.now() - last.at < SECOND_DIGIT_MS && joined <= highest;
    const number = continues ? joined : Number(key);
    last = { cell: code === undefined ? cell : -1, number, at: performance.now() };
    write(corrector()?.reach(cell) ?? [cell], code ?? number);
  };
}
