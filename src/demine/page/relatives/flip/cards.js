/** The cards as they lie on the bare board, and their turning over. */

import { percent } from "../../board/annotations.js";
/** @import { Mood } from "../../art/themes.js" */
/** @import { Frame } from "../../board/painter.js" */
/** @import { BareBoard } from "../../frame/board.js" */
/** @import { Clue } from "./layout.js" */
/** @import { CardOdds as Odds } from "../../generated/types.js" */
import { isStill } from "../../board/ripple.js";
import { COVERED } from "../../generated/constants.js";
import { capital } from "../../ui/words.js";
import { Motion } from "../motion.js";
import { CardArt } from "./art.js";
import { BOMB, CELLS, cardName, clueWords, GRID, lineName, placeOf, SIDE, valueName } from "./layout.js";

/**
 * @typedef {object} Picture
 * @property {(number | null)[][]} clues
 * @property {(number | null)[]} cards null while covered
 * @property {Odds | null} odds
 * @property {number[]} [turned] if given, the other open cards were only shown afterwards
 * @property {number[][]} [memos]
 * @property {number[]} [faultyLines]
 * @property {number} [payout]
 * @property {Mood} [mood]
 */

const TURN_MS = 240;
/** The rest of the board waits for the last card to be seen, and then turns in a wave. */
const REVEAL_MS = 420;
const WAVE_MS = 35;
const BLANKS = new Uint8Array(CELLS).fill(COVERED);

export class CardGrid {
  #board;
  /** @type {Picture | null} */
  #picture = null;
  /** Each card that is turning, when it starts and what it showed. @type {Map<number, {start: number, from: number | null}>} */
  #turning = new Map();
  #motion = new Motion();

  /** @param {BareBoard} board */
  constructor(board) {
    this.#board = board;
    board.describe = (cell) => this.#describe(cell);
  }

  /** The grid must have been loaded. @param {Picture} picture */
  show(picture) {
    const [old, now] = [this.#picture, performance.now()];
    this.#picture = picture;
    picture.cards.forEach((value, card) => {
      if (!old || old.cards[card] === value || isStill()) return;
      const wave = WAVE_MS * (Math.floor(card / SIDE) + (card % SIDE));
      const isByHand = picture.turned?.includes(card) ?? true;
      const delay = isByHand ? 0 : value === null ? wave : REVEAL_MS + wave;
      this.#turning.set(card, { start: now + delay, from: old.cards[card] });
    });
    this.#motion.run(() => this.#paint(picture));
  }

  /** Says whether a card is still turning. @param {Picture} picture */
  #paint(picture) {
    const now = performance.now();
    for (const [card, { start }] of this.#turning) if (now >= start + TURN_MS) this.#turning.delete(card);
    this.#board.show(GRID, BLANKS, picture.mood, {
      cell: (pen, frame, cell, x, y) => {
        pen.save();
        pen.transform(frame.camera.scale, 0, 0, frame.camera.scale, x, y);
        this.#draw(pen, frame, picture, cell);
        pen.restore();
      },
    });
    return this.#turning.size > 0;
  }

  /** @param {CanvasRenderingContext2D} pen @param {Frame} frame @param {Picture} picture @param {number} cell */
  #draw(pen, { scene, highlights }, { clues, cards, odds, turned, memos, faultyLines, payout }, cell) {
    const artist = new CardArt(pen, scene.theme);
    const { card, line } = placeOf(cell);
    if (card === undefined) {
      if (line !== undefined) artist.clue(clues[line], !!faultyLines?.includes(line));
      else if (payout !== undefined) artist.coin(payout);
      return;
    }
    const turning = this.#turning.get(card);
    const progress = turning ? Math.min(1, Math.max(0, performance.now() - turning.start) / TURN_MS) : 1;
    const value = turning && progress < 0.5 ? turning.from : cards[card];
    const lift = Math.sin(Math.PI * progress);
    pen.transform(Math.abs(Math.cos(Math.PI * progress)), (progress < 0.5 ? 0.1 : -0.1) * lift, 0, 1, 0, 0);
    if (value !== null) {
      const isByHand = turned?.includes(card) ?? true;
      if (!isByHand) pen.scale(0.76, 0.76);
      artist.face(value, isByHand && value === BOMB);
      return;
    }
    if (highlights.pressed.includes(cell)) pen.scale(0.94, 0.94);
    if (odds) artist.odds(odds.chances[card], memos?.[card] ?? [], odds.useless.includes(card));
    else artist.back(memos?.[card] ?? []);
    if (odds?.best === card) artist.ring();
  }

  /** @param {number} cell */
  #describe(cell) {
    if (!this.#picture) return "";
    const { clues, cards, odds, memos, payout } = this.#picture;
    const { card, line } = placeOf(cell);
    /** @param {number} index */
    const told = (index) => {
      const words = clues[index].includes(null)
        ? "not typed yet"
        : clueWords(/** @type {Clue} */ (clues[index]));
      return `${capital(lineName(index))}: ${words}.`;
    };
    if (line !== undefined) return told(line);
    if (card === undefined) return payout === undefined ? "Corner." : `Payout ${payout}.`;
    const [value, lines] = [cards[card], `${told(Math.floor(card / SIDE))} ${told(SIDE + (card % SIDE))}`];
    if (value !== null) return `${capital(valueName(value))}, ${cardName(card)}.`;
    const chances = odds?.chances[card].map((chance, each) => `${valueName(each)}: ${percent(chance, true)}`);
    const notes = [
      memos?.[card].length && `Marked ${memos[card].map(valueName).join(", ")}.`,
      chances && `${capital(chances.join(", "))}.`,
      odds?.best === card && "The best card.",
      odds?.useless.includes(card) && "Cannot be a 2 or a 3.",
    ];
    return ["Covered.", ...notes.filter(Boolean), lines].join(" ");
  }
}
