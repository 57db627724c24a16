/** @import { Annotations } from "../../board/annotations.js" */
/** @import { BoardView } from "../../board/view.js" */
/** @import { Description, GradedMove as Move, Proof, Rating, Reason, Step } from "../../generated/types.js" */
/** @import { Thought } from "../guesses.js" */
/** @import { Playback } from "./playback.js" */

import { setIcon } from "../../art/icons.js";
import { MISTAKES } from "../../generated/constants.js";
import { call } from "../../net/transport.js";
import { Signal } from "../../signal.js";
import { make, messageOf } from "../../ui/dom.js";
import { lettered, plain, spoken, stepAnnotations, strung } from "../../ui/reasons.js";
import { say } from "../../ui/speech.js";
import { capital } from "../../ui/words.js";
import { GuessList } from "../guesses.js";
import { latestOnly } from "./api.js";
import { priorAt } from "./odds.js";

/**
 * A reason whose letters point at their cells.
 * @param {BoardView} view @param {Reason} reason @param {Map<number, string>} [names] @param {Step} [step]
 */
export function pointing(view, reason, names, step) {
  if (!view.camera) return [plain(reason)];
  const point = (/** @type {number[]} */ pointed) => view.annotate({ ...view.annotations, pointed });
  return lettered(reason, view.camera.geometry, point, step?.groups, names).nodes;
}

/** Why the chosen move has its grade, in words and on the board. */
export class Explanation {
  element = make("div", { id: "explanation" });
  /** All that thinking longer has found in this game, whenever that grows. @type {Signal<Rating[]>} */
  rated = new Signal();

  #view;
  #playback;
  #board;
  /** In the other modes a forced guess cannot kill, or has no odds. */
  #isPlain;
  #guesses;
  /** By the move's index. @type {Map<number, Thought>} */
  #thoughts = new Map();
  #words = make("div");
  /** The letters of the cells that the words and the list of guesses name. @type {Map<number, string>} */
  #names = new Map();
  #ask = latestOnly();
  /** The review brings the proofs of mistakes, and those of safe moves are asked for. @type {Map<Move, Proof>} */
  #fetched = new Map();
  /** @type {Move | undefined} */
  #move;
  #inFull = false;
  #step = 0;
  /** Whether the board was zoomed in for a reason, and not by the player. */
  #hasZoomed = false;

  /** @param {BoardView} view @param {Playback} playback @param {Description} about */
  constructor(view, playback, { board, mode }) {
    this.#view = view;
    this.#playback = playback;
    this.#board = board;
    this.#isPlain = mode === "plain" && !playback.review.no_guess;
    this.#guesses = new GuessList(view, (cell) => pointing(view, [{ cell, text: "" }], this.#names)[0]);
    this.#guesses.improved.listen(() => this.#draw());
    this.#guesses.settled.listen((thought) => {
      if (this.#move) this.#thoughts.set(this.#move.index, thought);
      this.rated.emit([...this.#thoughts].map(([index, { play }]) => ({ index, guesses: play.guesses })));
    });
    this.element.append(this.#words, this.#guesses.element);
  }

  /** @param {Move | undefined} move @param {boolean} inFull whether to go into its proof */
  show(move, inFull) {
    if (move === this.#move && inFull === this.#inFull) return;
    const isRegraded = move?.index === this.#move?.index && inFull === this.#inFull;
    [this.#move, this.#inFull, this.#step] = [move, inFull, 0];
    if (!isRegraded) this.#offerThinking();
    this.#draw();
    if (!move || !inFull) return;
    if (this.#view.camera) say(spoken(move.parts, this.#view.camera.geometry));
    if (move.grade === "safe") this.#ask(() => this.#fetch(move));
  }

  /** @param {1 | -1} direction */
  browse(direction) {
    if (!this.#proof?.steps[this.#step + direction]) return;
    this.#step += direction;
    this.#draw();
    const { camera } = this.#view;
    if (camera) say(spoken(this.#proof.steps[this.#step].parts, camera.geometry));
  }

  #offerThinking() {
    const move = this.#move;
    const isForced = move?.grade === "best-guess" || move?.grade === "worse-guess";
    if (!isForced || move.sealed || !this.#inFull || !this.#isPlain) return this.#guesses.hide();
    const position = { board: this.#board, cells: [...this.#playback.cursor.cells] };
    const prior = priorAt(this.#playback);
    const question = { position, prior, played: move.opened, hasExactRisks: move.exact };
    this.#guesses.show(question, this.#thoughts.get(move.index));
  }

  get #proof() {
    const move = this.#move;
    if (!move || !this.#inFull) return undefined;
    return this.#fetched.get(move) ?? { preface: move.preface_parts, steps: move.steps };
  }

  /** @param {Move} move */
  async #fetch(move) {
    if (move !== this.#move || this.#fetched.has(move)) return;
    const [board, data] = [this.#board, Uint8Array.from(this.#playback.cursor.cells)];
    try {
      this.#fetched.set(move, await call("review.proof", { board, opened: move.opened }, { data }));
      if (move === this.#move) this.#draw();
    } catch (error) {
      if (move === this.#move)
        this.#words.append(make("p", { className: "error" }, capital(messageOf(error))));
    }
  }

  #draw() {
    const [view, move, proof] = [this.#view, this.#move, this.#proof];
    if (!move) {
      view.annotate(null);
      if (this.#hasZoomed) view.moveCamera((camera) => camera.zoom(0));
      this.#hasZoomed = false;
      return;
    }
    this.#names = new Map();
    const names = this.#names;
    const parts = [make("p", {}, ...pointing(view, move.parts, names))];
    const atFault = move.fatal || MISTAKES.includes(move.grade);
    const better = move.better === null ? [] : [move.better];
    /** @type {Annotations} */
    const marks = {
      [atFault ? "blamed" : "played"]: [move.cell],
      best: better,
      wrongFlags: move.wrong_flags,
    };
    const step = proof?.steps[this.#step];
    if (proof && step) {
      const reason = strung(this.#step ? [] : proof.preface, step.parts);
      const words = make("p", {}, ...pointing(view, reason, names, step));
      parts.push(make("div", { className: "proof" }, this.#pager(proof.steps.length), words));
      Object.assign(marks, stepAnnotations(proof.steps, this.#step));
      // Stepping through a game would flash if every move dimmed the board.
      marks.spotlight &&= atFault;
    }
    this.#words.replaceChildren(...parts);
    this.#guesses.draw();
    view.annotate({ ...marks, names });
    const wasWhole = !view.camera?.zoomedIn;
    view.moveCamera((camera) => camera.show([move.cell, ...better, ...(step?.clues ?? [])], this.#inFull));
    this.#hasZoomed ||= wasWhole && !!view.camera?.zoomedIn;
    if (this.#inFull) this.element.parentElement?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} count */
  #pager(count) {
    /** @param {1 | -1} direction @param {string} icon @param {string} title */
    const arrow = (direction, icon, title) => {
      const disabled = this.#step + direction < 0 || this.#step + direction >= count;
      const button = make("button", {
        type: "button",
        className: "quiet round",
        title,
        ariaLabel: title,
        disabled,
      });
      button.onclick = () => this.browse(direction);
      setIcon(button, icon);
      return button;
    };
    if (count === 1) return make("header", {}, make("span", {}, "The proof"));
    const title = make("span", {}, `The proof: step ${this.#step + 1} of ${count}`);
    return make("header", {}, title, arrow(-1, "back", "Previous step"), arrow(1, "next", "Next step"));
  }
}
