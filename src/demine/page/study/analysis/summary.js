/** The words at the top of the analysis board's panel, and those that say what the findings rest on. */

/** @import { Findings } from "./analyst.js" */
/** @import { Setup } from "../setup.js" */
import { COVERED, DOUBTFUL, FLAG } from "../../generated/constants.js";
import { capital, plural } from "../../ui/words.js";
import { assumedTotal, drawnCells, hasTotal, isUnknown } from "../setup.js";

/** Whether a layout is known to fit. A position that is too tangled to count needs a search for one. @param {Findings} findings */
export const isPossible = ({ odds, play }) => !!(odds?.exact || play?.is_possible);

/** @param {Findings} findings @param {Setup} setup @returns {[tone: string, headline: string, detail: string]} */
export function summaryOf(findings, setup) {
  const { odds, conflict, error, assuming = [] } = findings;
  const [cells, assumed] = [drawnCells(setup), assumedTotal(setup)];
  if (conflict) return ["bad", "Impossible position", ""];
  if (!odds && error) return ["bad", "Not analysed", capital(error)];
  if (cells.every((code) => code === COVERED))
    return ["", "Set up a position", "Paste a screenshot or text, or pick a tile and click the board."];
  if (!odds) return ["", "Analysing…", ""];
  const mines = odds.mines.filter((cell) => cells[cell] >= COVERED);
  const wrong = odds.safe.filter((cell) => cells[cell] === FLAG).length;
  const needing = odds.safe.filter((cell) => assuming.includes(cell)).length;
  const needingMines = mines.filter((cell) => assuming.includes(cell)).length;
  const ifTotal = `if the assumed total of ${assumed} is right`;
  const remarks = [
    needing && needing < odds.safe.length ? `${needing} of them only ${ifTotal}.` : "",
    mines.length
      ? `${plural(mines.length, "mine")} proven${needingMines ? `, ${needingMines} only ${ifTotal}` : ""}.`
      : "",
    wrong ? `${plural(wrong, "flag")} ${wrong === 1 ? "is" : "are"} wrong.` : "",
  ];
  const detail = remarks.join(" ").trim();
  if (odds.safe.length && !isPossible(findings))
    return ["", `${plural(odds.safe.length, "safe cell")}, if the position is possible`, detail];
  if (needing && needing === odds.safe.length)
    return ["", `${plural(needing, "safe cell")}, ${ifTotal}`, detail];
  if (odds.safe.length) return ["good", plural(odds.safe.length, "safe cell"), detail];
  if (setup.cells.includes(DOUBTFUL)) return ["", "No safe cell yet: confirm the cells in doubt", detail];
  if (setup.cells.some(isUnknown)) return ["", "No safe cell in this part of the board", detail];
  const assumption = assumed === null ? "" : `, ${ifTotal}`;
  if (odds.probabilities.every((risk, cell) => cells[cell] < COVERED || risk === 1))
    return ["good", `Every safe cell is open${assumption}`, detail];
  return ["", odds.exact ? `No safe cell: a guess is needed${assumption}` : "No safe cell was found", detail];
}

/** @param {Findings} findings @param {Setup} setup */
export function caveatsOf(findings, setup) {
  const { odds, play, error } = findings;
  const assumed = assumedTotal(setup);
  const guess = play && play.move !== null && odds?.probabilities[play.move];
  const caveats = [
    odds?.prior.no_guess && "This is from a no-guess game, so only what is proven is shown.",
    typeof odds?.prior.relocated_from === "number" &&
      "The odds allow for the rule that moves a mine from under the first click.",
    odds?.prior.ranged && "This game was dealt in a 3BV range, so its odds are estimates, marked with ~.",
    odds?.prior.other_mode &&
      "This game is in a special mode of another program, so its odds are estimates, marked with ~.",
    odds?.exact === false &&
      !(odds.prior.ranged || odds.prior.other_mode) &&
      "Too tangled to count exactly: ~ marks an estimate, and more cells may be certain.",
    odds &&
      !isPossible(findings) &&
      "No layout that fits has been found, so cells are certain only if the position is possible.",
    odds && !hasTotal(setup) && "With no total, every layout that fits the numbers counts as equally likely.",
    odds &&
      assumed !== null &&
      `The odds ${play?.win_chance || play?.guesses[0]?.win_chance ? "and the win chance " : ""}rest on the assumed total of ${assumed}.`,
    odds && setup.cells.includes(DOUBTFUL) && "The odds treat the cells in doubt as covered.",
    guess && play.win_chance === null && "The move is the computer's choice, not proven to be the best.",
    odds && error && capital(error),
  ];
  return caveats.filter(Boolean).join(" ");
}
