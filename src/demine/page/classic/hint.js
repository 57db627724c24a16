/** @import { Annotations } from "../board/annotations.js" */
/** @import { Camera } from "../board/camera.js" */
/** @import { Geometry } from "../board/geometry.js" */
/** @import { BoardView } from "../board/view.js" */
/** @import { Controls } from "../input/controls.js" */
/** @import { State } from "./session.js" */
/** @typedef {HintStage & {earlier?: {safe: number[], mines: number[]}}} Hint */
/** @import { HintStage } from "../generated/types.js" */
/** @import { GameSession } from "./session.js" */
import { mentioned } from "../board/annotations.js";
import { COVERED } from "../generated/constants.js";
import { byId, make, setText } from "../ui/dom.js";
import { lettered, spoken, stepAnnotations, strung } from "../ui/reasons.js";
import { say } from "../ui/speech.js";
import { countWait } from "../ui/waiting.js";

/** What the button that leads to each stage says, counted back from the last. */
const LEADS = ["Show the move", "Why?", "Where?"];

/** The steps to go through. The last stage shows only what they settled. @param {Hint | null | undefined} hint */
const stepsOf = (hint) => (hint && !hint.last ? hint.steps : []);

/** @param {Hint} hint @param {number} step @returns {Annotations} */
function annotationsOf(hint, step) {
  const { region, safe, mines, wrong_flags: wrongFlags, move } = hint;
  const steps = stepsOf(hint);
  const told = steps.length ? stepAnnotations(steps, step) : { safe, mines };
  const best = move === null ? [] : [move];
  if (!steps.length && !hint.last) return { region, spotlight: region.length > 0 };
  return { ...told, best, wrongFlags: hint.last ? wrongFlags : [] };
}

/** Add what the steps that are not told have settled. @param {Annotations} told @param {Hint} hint @returns {Annotations} */
function withEarlier(told, { earlier }) {
  const { safe = [], mines = [] } = told;
  return earlier ? { ...told, safe: [...earlier.safe, ...safe], mines: [...earlier.mines, ...mines] } : told;
}

/** What a game shows on its board unasked: where it starts, or why it was lost. @param {Readonly<State>} state @param {Readonly<Uint8Array>} cells */
function standingAnnotations({ start, cause, hint }, cells) {
  if (!cause) return start === null ? null : { start: [start] };
  // The reason is told on the board as it was, where no mine shows the fatal move.
  if (hint) return { blamed: [cause.cell] };
  const [safe, better] = [cause.safe, cause.better].map((cell) => (cell === null ? [] : [cell]));
  // A tick would hide a wrong flag, or a number that the fatal chord opened.
  return { safe: safe.filter((cell) => cells[cell] === COVERED), best: [...safe, ...better] };
}

/** The hint's card, what is said of a loss, and all that the game draws on the board. */
export class HintCard {
  #session;
  #view;
  #cursor;
  #keymap;
  #step = 0;
  /** What is shown, so that other news costs nothing. */
  #key = "";
  /** @type {Geometry | undefined} */
  #geometry;
  /** @type {Camera | undefined} */
  #camera;
  /** @type {{cells: Set<number>, closely: boolean} | null} what must stay in sight */
  #subject = null;
  /** Whether the whole board was in sight before a hint came closer. */
  #zoomed = false;
  #stopCounting = () => {};

  /** @param {GameSession} session @param {BoardView} view @param {Controls} controls */
  constructor(session, view, { cursor, keymap }) {
    this.#cursor = cursor;
    this.#keymap = keymap;
    this.#session = session;
    this.#view = view;
    session.changed.listen(() => this.#refresh());
    // A grid arrives after its game, and a tall card shrinks the canvas.
    view.painted.listen((camera) => {
      if (camera === this.#camera) return;
      this.#camera = camera;
      this.#refresh();
      this.#aim();
    });
  }

  /** Go on to the next step of the reason, or else to the next stage. */
  next() {
    const { state } = this.#session;
    if (!state || state.thinking) return;
    if (this.#step + 1 < stepsOf(state.hint).length) this.#turnTo(this.#step + 1);
    else if (state.hint?.last) this.#show();
    else this.#session.act({ type: "hint" });
  }

  back() {
    if (this.#step) this.#turnTo(this.#step - 1);
  }

  dismiss() {
    const { state } = this.#session;
    if (state?.hint || state?.thinking) this.#session.act({ type: "dismiss" });
  }

  /** @param {number} step */
  #turnTo(step) {
    this.#step = step;
    this.#show();
  }

  #refresh() {
    const { state } = this.#session;
    const geometry = this.#view.camera?.geometry;
    if (!state) return;
    const key = JSON.stringify([state.game, state.hint, state.thinking, state.start, state.cause]);
    if (key === this.#key && geometry === this.#geometry) return;
    if (key !== this.#key) this.#step = 0;
    [this.#key, this.#geometry] = [key, geometry];
    this.#show();
  }

  #show() {
    const [state, geometry, view] = [this.#session.state, this.#geometry, this.#view];
    this.#stopCounting();
    if (!state || !geometry) return view.annotate(null);
    let annotations = /** @type {Annotations | null} */ (standingAnnotations(state, this.#session.cells));
    const { hint, thinking, cause } = state;
    /** @param {number[]} pointed */
    const point = (pointed) => view.annotate({ ...annotations, pointed });
    byId("cause").hidden = state.status !== "lost";
    byId("why").hidden = !cause;
    if (hint) {
      const step = stepsOf(hint).at(this.#step);
      const reason = step ? strung(this.#step ? [] : hint.preface, step.parts) : hint.parts;
      const { nodes, names } = lettered(reason, geometry, point, step?.groups);
      annotations = { ...annotations, ...annotationsOf(hint, this.#step), names };
      byId("hint-text").replaceChildren(...nodes);
      byId("hint-text").scrollTop = 0;
      say(spoken(reason, geometry));
    } else if (thinking) {
      const time = make("span", { className: "note" });
      byId("hint-text").replaceChildren("Thinking… ", time);
      this.#stopCounting = countWait((seconds) => setText(time, seconds), null);
    } else if (cause) {
      const { nodes, names } = lettered(cause.text, geometry, point);
      annotations = { ...annotations, names };
      byId("cause-text").replaceChildren(make("strong", {}, `${cause.headline}. `), ...nodes);
    }
    if (!cause) byId("cause-text").replaceChildren("A mistake, or bad luck?");
    if (hint || thinking) this.#showProgress(hint);
    const cells = mentioned(annotations ?? {});
    if (annotations && hint) annotations = withEarlier(annotations, hint);
    view.annotate(annotations);
    const target = state.start ?? annotations?.best?.[0];
    if (target !== undefined && !cause) this.#cursor.jump(target);
    if (cause && cells.size) cells.add(cause.cell);
    this.#subject = cells.size ? { cells, closely: !!hint?.steps.length } : null;
    this.#aim();
  }

  #aim() {
    const subject = this.#subject;
    if (!subject && !this.#zoomed) return;
    this.#view.moveCamera((camera) => {
      if (this.#zoomed && !subject?.closely) camera.zoom(0);
      const whole = !camera.zoomedIn && !camera.large;
      if (subject) camera.show(subject.cells, subject.closely);
      this.#zoomed = camera.zoomedIn && (this.#zoomed || whole);
    });
  }

  /** @param {Hint | null} hint */
  #showProgress(hint) {
    const { stage, stages } = hint ?? { stage: 0, stages: 0 };
    const steps = stepsOf(hint);
    const dots = Array.from({ length: stages }, (_, i) =>
      make("i", { className: i < stage ? "reached" : "" }),
    );
    const count = steps.length > 1 ? [make("span", {}, `Step ${this.#step + 1} of ${steps.length}`)] : [];
    const isOfLoss = !!this.#session.state?.cause;
    byId("hint").ariaLabel = isOfLoss ? "Why the game was lost" : "Hint";
    byId("hint-progress").replaceChildren(...(isOfLoss || (stage === 1 && hint?.last) ? [] : dots), ...count);
    const [back, next] = ["hint-back", "hint-next"].map((id) => byId(id, HTMLButtonElement));
    if (this.#step === 0 && document.activeElement === back) next.focus();
    back.hidden = steps.length < 2;
    back.disabled = this.#step === 0;
    const last = hint?.last;
    next.dataset.command = last ? "dismiss" : "hint";
    next.title = last ? "Close the hint (Esc)" : this.#keymap.titled("Go on", "hint");
    // Not `disabled`, which would lose the focus.
    next.ariaDisabled = String(!hint);
    const close = byId("hint-close");
    close.ariaLabel = hint ? "Close the hint" : "Cancel the hint";
    close.title = `${close.ariaLabel} (Esc)`;
    const lead = isOfLoss ? "The verdict" : (LEADS[stages - stage - 1] ?? LEADS[LEADS.length - 1]);
    setText(next, last ? "Got it" : this.#step + 1 < steps.length ? "Next step" : lead);
  }
}
