/** The game itself: turning, marking, collecting and dealing. */

/** @import { CardOdds as Odds, CardsView as View } from "../../generated/types.js" */
/** @import { Help } from "../help.js" */
/** @import { Shell } from "../shell.js" */
/** @import { Move, State } from "../session.js" */
import { goTo } from "../../addresses.js";
import { setIcon } from "../../art/icons.js";
import { byId, make } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { say } from "../../ui/speech.js";
import { capital, numeral, plural } from "../../ui/words.js";
import { BetweenRounds } from "../between-rounds.js";
import { RelativeSession } from "../session.js";
import { inTurn } from "../turns.js";
import { CardGrid } from "./cards.js";
import { BOMB, cardName, cardsOf, GRID, placeOf, VALUES, valueName } from "./layout.js";
import { adviceOf, OddsRequest } from "./odds.js";

/** @type {Help} */
const HELP = {
  howTo: [
    "Each card is a 1, a 2, a 3 or a bomb. At the end of each row and column you see its total, and how many bombs it has.",
    "The cards that you turn over are multiplied together. Turn every 2 and 3 to win that many coins and go up a level.",
    "A bomb loses the round's coins. Collect ends the round early and keeps them. Either way, you may drop to a lower level.",
    "To leave a memo, pick a mark under the board and then choose cards. Right-click or hold a card to mark it as a bomb.",
    "Choose the total of a row or column that has no bombs to turn all its cards.",
    "Fill your purse with 50,000 coins in as few rounds as you can.",
  ],
  keys: [
    ["Move", "Arrows"],
    ["Turn a card", "Space"],
    ["Memo (0 is a bomb)", "0, 1, 2, 3"],
    ["Collect", "C"],
    ["Next round", "Enter, D"],
    ["Odds", "R"],
  ],
};
const SHORTCUTS = {
  0: "memo",
  "`": "memo",
  1: "memo",
  2: "memo",
  3: "memo",
  c: "collect",
  d: "onward",
  r: "odds",
};
/** How long a finished board is safe from Space. */
const LOOK_MS = 700;

export class Rounds {
  #shell;
  #board;
  #cardGrid;
  /** @type {RelativeSession<"flip">} */
  #session;
  #oddsRequest = new OddsRequest((answer) => {
    this.#odds = "problem" in answer ? null : answer;
    if ("problem" in answer) toast(answer.problem);
    else byId("spoken").append(make("p", {}, adviceOf(answer)));
    this.#draw();
  });
  /** @type {Odds | null} */
  #odds = null;
  /** @type {View | null} */
  #shown = null;
  #shownAt = 0;
  #isByKey = false;
  /** The memo that choosing a card makes, in place of turning it. @type {number | null} */
  #pen = null;
  #pens = [null, ...VALUES].map((value) => ({ value, button: this.#penButton(value) }));
  #betweenRounds = new BetweenRounds("Next round");
  #oddsButton;

  /** @param {Shell} shell */
  constructor(shell) {
    this.#shell = shell;
    this.#session = new RelativeSession(shell);
    this.#board = shell.useBoard(
      "Cards. Arrows move, Space turns a card, 0 to 3 make memos, and C collects.",
    );
    this.#cardGrid = new CardGrid(this.#board);
    const pens = this.#pens.map(({ button }) => button);
    shell.tools.append(
      make("div", { id: "pens", role: "group", ariaLabel: "What choosing a card does" }, ...pens),
    );
    shell.addTool("collect", "coins", "Collect", "Keep the coins and end the round (C)").className = "";
    this.#oddsButton = shell.addTool("odds", "percent", "Odds", "The odds of each card (R)");
    shell.addTool(
      "helper",
      "keyboard",
      "Type clues",
      "Get the odds for a board that you are playing somewhere else",
    );
  }

  start() {
    const [shell, board, session] = [this.#shell, this.#board, this.#session];
    board.gestures.chosen.listen(([cell]) => this.#choose(cell));
    board.gestures.flagged.listen((cell) => this.#mark(cell, BOMB));
    const commands = {
      memo: (/** @type {string} */ key) => this.#mark(board.controls.target(), Number(key) || BOMB),
      collect: () => inTurn(() => this.#collect(false)),
      onward: () => this.#dealNext(),
      odds: () => inTurn(() => this.#toggleOdds()),
      helper: () => goTo("?helper"),
    };
    shell.addCommands(commands, SHORTCUTS);
    this.#take(null);
    for (const type of ["keydown", "pointerdown"])
      addEventListener(
        type,
        () => {
          this.#isByKey = type === "keydown";
        },
        { capture: true },
      );
    session.start({
      ...HELP,
      timed: false,
      fields: () => [],
      counters: ({ view }) => [
        { label: "Level", value: view.level },
        { label: "Round", value: view.round },
        { label: "Purse", value: numeral(view.purse) },
      ],
      show: (state, before) => this.#show(state, before),
    });
  }

  /** @param {number | null} value */
  #penButton(value) {
    const name = value === null ? "Turn cards" : `Memo: ${valueName(value)}`;
    const title = value === null ? name : `${name} (${value})`;
    const button = make("button", { type: "button", ariaLabel: name, title }, value ? String(value) : "");
    if (!value) setIcon(button, value === null ? "pointer" : "bomb");
    button.onclick = () => this.#take(value === this.#pen ? null : value);
    return button;
  }

  /** @param {number | null} pen */
  #take(pen) {
    this.#pen = pen;
    for (const { value, button } of this.#pens) button.ariaPressed = String(value === pen);
    this.#draw();
  }

  /** @param {number} cell */
  #choose(cell) {
    const { card, line } = placeOf(cell);
    if (this.#shown?.ending) {
      // Only by a key, and not before the board is shown: a late click must not sweep it away.
      const isSeen = performance.now() - this.#shownAt > LOOK_MS;
      if (this.#isByKey && isSeen) this.#dealNext();
    } else if (this.#pen !== null) this.#mark(cell, this.#pen);
    else if (card !== undefined) this.#playInRound({ kind: "turn", card });
    else if (line !== undefined) this.#playInRound({ kind: "line", line });
    else inTurn(() => this.#collect(true));
  }

  #dealNext() {
    inTurn(() => this.#session.state?.view.ending && this.#session.play({ kind: "deal" }));
  }

  /** A move that comes just after the round's last is dropped. @param {Move<"flip">} move */
  #playInRound(move) {
    inTurn(() => this.#session.state?.view.ending || this.#session.play(move));
  }

  /** @param {number | null} cell @param {number} value */
  #mark(cell, value) {
    if (cell === null) return;
    const { card, line } = placeOf(cell);
    if (card !== undefined) this.#playInRound({ kind: "memo", cards: [card], value });
    else if (line !== undefined) this.#playInRound({ kind: "memo", cards: cardsOf(line), value });
  }

  /** @param {boolean} isByCoin the coin lies among the clues, where it is easily hit by mistake */
  async #collect(isByCoin) {
    const view = this.#session.state?.view;
    if (!view || view.ending) return;
    const collect = () => this.#session.play({ kind: "collect" });
    const falls = view.next_level < view.level;
    const cost = falls
      ? `You would go down from level ${view.level} to level ${view.next_level}`
      : "That ends the round";
    const why = `with ${plural(view.turned.length, "card")} turned`;
    if (falls || isByCoin || !view.payout)
      this.#session.confirm(
        `Collect ${plural(view.payout, "coin")}?`,
        `${cost}, ${why}.`,
        "Collect",
        collect,
      );
    else await collect();
  }

  #toggleOdds() {
    const purse = this.#session.state?.view.purse;
    const kept = purse ? `Your score of ${plural(purse, "coin")} stands. ` : "";
    const cost = "What you win in the rest of this game will not count for the best scores.";
    return this.#session.playForHelp({ kind: "odds" }, "Show the odds", kept + cost);
  }

  /** @param {State<"flip">} state @param {State<"flip"> | null} before */
  async #show({ view, outcome }, before) {
    await this.#board.load(GRID);
    const old = before?.view.round === view.round ? before.view : null;
    const wantsOdds = view.shows_odds && !view.ending;
    this.#shown = view;
    this.#shownAt = performance.now();
    if (!old || !wantsOdds) this.#odds = null;
    if (!old) this.#oddsRequest.ask(null);
    this.#oddsRequest.ask(wantsOdds ? { clues: view.clues, cards: view.cards, level: view.level } : null);
    this.#oddsButton.ariaPressed = String(view.shows_odds);
    if (view.ending && !outcome) this.#betweenRounds.show(verdictOf(view), view.reason, view.ending);
    else this.#betweenRounds.hide();
    this.#take(old ? this.#pen : null);
    say(newsOf(view, old));
  }

  #draw() {
    const view = this.#shown;
    if (!view) return;
    const mood = view.ending === "won" || view.ending === "lost" ? view.ending : "playing";
    this.#cardGrid.show({ ...view, odds: this.#odds, mood });
    const streak = view.streak ? ` · Streak for level 8: ${Math.min(view.streak, 5)} of 5` : "";
    const turned = view.turned.length ? `${plural(view.turned.length, "card")} turned` : "Turn a card";
    const marking = this.#pen !== null && `Choose cards to mark as a ${valueName(this.#pen)}`;
    this.#shell.showCaption(marking || (this.#odds ? adviceOf(this.#odds) : turned + streak));
  }
}

/** @param {View} view */
function verdictOf({ ending, payout, cards, turned }) {
  if (ending !== "lost") return `${ending === "won" ? "You won" : "You collected"} ${plural(payout, "coin")}`;
  const forfeit = turned.reduce((product, card) => product * (cards[card] || 1), 1);
  return turned.length > 1 ? `A bomb: ${plural(forfeit, "coin")} lost` : "A bomb";
}

/** @param {View} view @param {View | null} old the same round, a move ago */
function newsOf(view, old) {
  if (!old && !view.ending) return `Round ${view.round}, level ${view.level}.`;
  const news = view.turned
    .slice(old?.turned.length)
    .map((card) => `${capital(valueName(view.cards[card] ?? BOMB))}, ${cardName(card)}.`);
  if (view.ending) return [...news, `${verdictOf(view)}.`, view.reason].join(" ");
  if (news.length) return [...news, `Payout ${view.payout}.`].join(" ");
  if (view.shows_odds !== old?.shows_odds) return `Odds are ${view.shows_odds ? "on" : "off"}.`;
  const marked = view.memos.flatMap((memos, card) =>
    String(memos) === String(old.memos[card])
      ? []
      : `${capital(cardName(card))}: ${memos.map(valueName).join(", ") || "no memo"}.`,
  );
  return marked.join(" ") || "Nothing changed.";
}
