/** The dialog that makes a sheet and prints it. */

import { DIFFICULTIES } from "../../generated/constants.js";
/** @import { BareBoard } from "../../frame/board.js" */
/** @import { StarChartView as Chart } from "../../generated/types.js" */
/** @import { PrintablePuzzle as Printable } from "../../generated/types.js" */
import { dialogOpener } from "../../ui/dialog.js";
import { make, messageOf, setText } from "../../ui/dom.js";
import { capital } from "../../ui/words.js";
import { ask } from "../questions.js";
import { sheet } from "./sheet.js";

const COUNTS = ["6", "12", "24"];
const RISING = "rising";
const USUAL_BOARD = "7x7/10";

/** Gives the function that opens it. @param {BareBoard} board @param {() => Chart | undefined} current */
export function printer(board, current) {
  const count = make("select", { name: "count" }, ...COUNTS.map((each) => new Option(each)));
  const grade = make("select", { name: "grade" });
  const note = make("p", { className: "note", role: "status" });
  const error = make("p", { className: "error", role: "alert" });
  const rows = [
    make("label", { className: "row" }, "Puzzles", count),
    make("label", { className: "row" }, "Difficulty", grade),
  ];
  const form = make(
    "form",
    {},
    ...rows,
    note,
    error,
    make("button", { type: "submit", className: "primary" }, "Print"),
  );
  const header = make("header", {}, make("h2", {}, "Print a sheet"));
  const dialog = make(
    "dialog",
    { id: "print-dialog", className: "sheet", ariaLabel: "Print a sheet" },
    header,
    form,
  );
  const paper = make("div", { id: "paper" });
  document.body.append(dialog, paper);

  let name = USUAL_BOARD;
  /** @type {readonly string[]} */
  let grades = DIFFICULTIES;
  let making = new AbortController();
  const describe = () =>
    setText(note, `New puzzles (${name}) for A4 or Letter paper, with their solutions on a separate page.`);

  /** @param {AbortSignal} signal */
  async function fillPaper(signal) {
    /** @type {Printable[]} */
    const puzzles = [];
    const [wanted, chosen] = [Number(count.value), grade.value];
    while (puzzles.length < wanted) {
      setText(note, `Making puzzle ${puzzles.length + 1} of ${wanted}…`);
      const difficulty =
        chosen === RISING ? grades[Math.floor((puzzles.length * grades.length) / wanted)] : chosen;
      puzzles.push(await ask("tentaizu", "printable", { board: name, difficulty }, signal));
    }
    paper.replaceChildren(...sheet(puzzles, await board.load(puzzles[0].grid)));
  }

  form.onsubmit = async (event) => {
    event.preventDefault();
    making.abort();
    making = new AbortController();
    const { signal } = making;
    setText(error, "");
    const failure = await fillPaper(signal).then(() => "", messageOf);
    if (signal.aborted) return;
    describe();
    setText(error, capital(failure));
    if (!failure) print();
  };
  dialog.onclose = () => {
    making.abort();
    paper.replaceChildren();
  };

  return dialogOpener("print-dialog", () => {
    const chart = current();
    name = chart?.board ?? USUAL_BOARD;
    grades = chart?.board && chart.total === null ? DIFFICULTIES.slice(0, -1) : DIFFICULTIES;
    const options = grades.map((each) => new Option(capital(each), each, false, each === chart?.difficulty));
    grade.replaceChildren(new Option(`Easy to ${grades.at(-1)}`, RISING), ...options);
    setText(error, "");
    describe();
  });
}
