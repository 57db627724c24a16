/** The odds for a board that is being played elsewhere, from its clues and the cards turned so far. */

/** @import { Help } from "../help.js" */
/** @import { Shell } from "../shell.js" */
/** @import { Clue } from "./layout.js" */
/** @import { CardOdds as Odds, CluesProblem as Problem } from "../../generated/types.js" */
import { currentPage, goTo, pageLink } from "../../addresses.js";
import { setText } from "../../ui/dom.js";
import { say } from "../../ui/speech.js";
import { capital, plural } from "../../ui/words.js";
import { CardGrid } from "./cards.js";
import { ClueForm } from "./form.js";
import { CARDS, GRID, placeOf } from "./layout.js";
import { adviceOf, OddsRequest } from "./odds.js";

/** @type {Help} */
const HELP = {
  howTo: [
    "Use this page while you play somewhere else. Type the total and the bombs of each row and column. The cursor moves on by itself; type a total of 0 as 00.",
    "Give the level if you know it, since that makes the odds more accurate. Give the number of threes only if your puzzle states it.",
    "Each card shows its chance of being a bomb, a 1, a 2 or a 3. The ringed card is the safest that may be a 2 or a 3. Dashed cards cannot be either.",
    "When you turn a card in your game, click or tap it here until it shows the same value. Right-click or hold to cover it again.",
  ],
  keys: [
    ["Move", "Arrows"],
    ["Enter a card", "1, 2, 3"],
    ["Cover it again", "0, Backspace"],
    ["New board", "N"],
  ],
};
const SHORTCUTS = { 0: "enter", 1: "enter", 2: "enter", 3: "enter", backspace: "enter", n: "clear" };
const STORED = "demine.flip.typed";

export class Helper {
  #shell;
  #board;
  #cardGrid;
  #form = new ClueForm();
  /** @type {(number | null)[]} */
  #cards = Array(CARDS).fill(null);
  /** @type {Odds | Problem | null} */
  #answer = null;
  #oddsRequest = new OddsRequest((answer) => {
    this.#answer = answer;
    this.#draw();
  });

  /** @param {Shell} shell */
  constructor(shell) {
    this.#shell = shell;
    this.#board = shell.useBoard("Cards. Arrows move, 1 to 3 enter a turned card, and 0 covers it again.");
    this.#cardGrid = new CardGrid(this.#board);
  }

  async start() {
    const [shell, board, form] = [this.#shell, this.#board, this.#form];
    await board.load(GRID);
    shell.boardArea.after(form.element);
    shell.addTool("clear", "plus", "New board", "Empty the clues and the cards (N)").className = "";
    shell.addTool("back", "play", "Back to the game", "Your own game is kept").className = "";
    shell.showCaption("When you turn a card, choose it here to enter its value.");
    const commands = {
      enter: (/** @type {string} */ key) => this.#enter(board.controls.target(), Number(key) || null),
      clear: () => {
        this.#cards.fill(null);
        form.clear();
        this.#update();
      },
      back: () => goTo(pageLink(currentPage())),
    };
    shell.addCommands(commands, SHORTCUTS);
    board.gestures.chosen.listen(([cell]) => this.#choose(cell));
    board.gestures.flagged.listen((cell) => this.#enter(cell, null));
    form.changed.listen(() => this.#update());
    form.finished.listen(() => board.view.canvas.focus());
    shell.isIdle = () => !this.#oddsRequest.isWaiting;
    this.#restore();
    this.#update();
    shell.open(HELP);
    if (!form.clues.flat().some((number) => number !== null)) form.focus(0);
  }

  /** Each choice of a card gives it the next value. @param {number} cell */
  #choose(cell) {
    const { card, line } = placeOf(cell);
    if (line !== undefined) this.#form.focus(line);
    else if (card !== undefined) this.#enter(cell, ((this.#cards[card] ?? 0) + 1) % 4 || null);
  }

  /** @param {number | null} cell @param {number | null} value */
  #enter(cell, value) {
    const card = cell === null ? undefined : placeOf(cell).card;
    if (cell === null || card === undefined) return;
    this.#cards[card] = value;
    this.#update();
    say(this.#board.describe(cell));
  }

  #update() {
    const { clues, level, threes, texts } = this.#form;
    const isWhole = !clues.flat().includes(null);
    if (!isWhole) this.#answer = null;
    this.#oddsRequest.ask(
      isWhole ? { clues: /** @type {Clue[]} */ (clues), cards: this.#cards, level, threes } : null,
    );
    this.#draw();
    try {
      sessionStorage.setItem(STORED, JSON.stringify({ texts, cards: this.#cards }));
    } catch {
      // Without storage, only a reload forgets the board.
    }
  }

  #restore() {
    try {
      const { texts, cards } = JSON.parse(sessionStorage.getItem(STORED) ?? "");
      this.#form.texts = texts;
      this.#cards = this.#cards.map((_, card) => ([1, 2, 3].includes(cards[card]) ? cards[card] : null));
    } catch {
      // Nothing has been typed yet.
    }
  }

  #draw() {
    const [answer, form] = [this.#answer, this.#form];
    const odds = answer && "chances" in answer ? answer : null;
    const fault = answer && "problem" in answer ? answer : null;
    const faultyLines = fault?.lines ?? [];
    this.#cardGrid.show({ clues: form.clues, cards: [...this.#cards], odds, faultyLines });
    form.blame(faultyLines);
    form.status.className = fault ? "error" : "";
    const missing = form.clues.filter((clue) => clue.includes(null)).length;
    const waiting = missing ? `Type the clues: ${plural(missing, "line")} to go.` : "Counting…";
    setText(
      form.status,
      fault ? capital(fault.problem).replace(/\w$/, "$&.") : odds ? summaryOf(odds) : waiting,
    );
  }
}

/** @param {Odds} odds */
function summaryOf(odds) {
  const fit = `${plural(odds.boards, "board")} ${odds.boards === 1 ? "fits" : "fit"}`;
  return `${adviceOf(odds)} ${fit}, at level ${odds.levels.join(" or ")}.`;
}
