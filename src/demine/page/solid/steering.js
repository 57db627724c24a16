/** @import { LiveBoard } from "../classic/live-board.js" */
/** @import { SolidView } from "./view.js" */

import { FATAL_MINE } from "../generated/constants.js";
import { isTaken } from "../input/keyboard.js";
import { keyOf } from "../input/layouts.js";
import { SLOP } from "../input/touch.js";
import { byId } from "../ui/dom.js";
import { Stance } from "./orbit.js";

/** How far a mouse can slip, in CSS pixels, and still be clicking. */
const MOUSE_SLOP = 5;
const DOUBLE_TAP_MS = 300;
const DEGREES_A_PIXEL = 0.4;
const DEGREES_A_KEY = 15;
/** A touchpad sends many small steps, and a wheel one of about 100 a notch. */
const WHEEL_A_SLICE = 50;

/** Turning and peeling by mouse, finger and key. Playing is left to the flat view's own inputs. */
export class Steering {
  #game;
  /** @type {PointerEvent | null} where the one pointer that is down last turned the solid from */
  #grip = null;
  /** @type {{event: MouseEvent, cell: number | null} | null} */
  #lastPress = null;
  #mouseInUse = false;
  #wheeled = 0;

  /** @param {LiveBoard} game */
  constructor(game) {
    this.#game = game;
    const { view, session } = game;
    const { mouse } = game.controls;
    // Captured on the way to the canvas, ahead of the inputs that play.
    const boardArea = byId("board-area");
    boardArea.addEventListener("pointerdown", (event) => this.#down(event), true);
    boardArea.addEventListener(
      "mousedown",
      (event) => this.#guard(event, event.detail > 1 && event.buttons === 1),
      true,
    );
    boardArea.addEventListener("wheel", (event) => this.#wheel(event), { capture: true, passive: false });
    addEventListener("pointermove", (event) => this.#move(event), true);
    addEventListener("pointerup", () => this.#release());
    addEventListener("pointercancel", () => this.#release());
    addEventListener("keydown", (event) => this.#key(event), true);
    // Another cell can come under a mouse that lies still.
    view.painted.listen(() => view.standIn && this.#mouseInUse && mouse.refresh());
    // A game begins and ends whole, with its marked start or its fatal mine in sight.
    session.changed.listen(({ fresh, state, before }) => {
      if (!fresh && !(state.result && !before?.result)) return;
      this.steer((solid) => {
        solid.body.peeled = 0;
        const fatal = session.cells.indexOf(FATAL_MINE);
        if (state.start !== null) solid.follow(state.start);
        else if (fatal >= 0 && solid.body.facings) solid.follow(fatal);
      });
    });
  }

  /** @param {(solid: SolidView) => void} change */
  steer(change) {
    const { view } = this.#game;
    const solid = view.standIn;
    if (solid) view.moveCamera(() => change(solid));
  }

  /** The keyboard's cursor stays in the bare slice. @param {(peeled: number) => number} count */
  peel(count) {
    const { view } = this.#game;
    const { cursor } = this.#game.controls;
    this.steer(({ body, orbit, cut }) => {
      if (body.facings) return;
      body.peel(count(cut.peeled), orbit.goal);
      const { cell } = cursor;
      if (cell === null) return;
      cursor.jump(body.surfaced(cell, orbit.goal));
      for (const shown of view.highlights.cursor) if (shown !== cell) cursor.moved.emit(shown);
    });
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { view } = this.#game;
    this.#release();
    if (event.pointerType !== "mouse" && event.isPrimary)
      this.#guard(event, event.timeStamp - (this.#lastPress?.event.timeStamp ?? 0) < DOUBLE_TAP_MS);
    const plain = event.button === 0 && !(event.altKey || event.shiftKey || event.ctrlKey);
    if (view.standIn && event.target === view.canvas && event.isPrimary && plain) this.#grip = event;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    this.#mouseInUse = event.pointerType === "mouse";
    const [grip, { view, gestures }] = [this.#grip, this.#game];
    const solid = view.standIn;
    if (!solid || grip?.pointerId !== event.pointerId) return;
    // A second button makes it a chord, and none means that the release went unseen.
    if (event.buttons !== 1) return this.#release();
    const [dx, dy] = [event.clientX - grip.clientX, event.clientY - grip.clientY];
    if (!solid.turning) {
      if (Math.hypot(dx, dy) < (this.#mouseInUse ? MOUSE_SLOP : SLOP)) return;
      solid.turning = true;
      gestures.interrupted.emit();
      view.canvas.style.cursor = "grabbing";
    }
    this.#grip = event;
    this.steer(({ orbit }) => orbit.turn(-dx * DEGREES_A_PIXEL, dy * DEGREES_A_PIXEL));
  }

  #release() {
    const { view } = this.#game;
    this.#grip = null;
    view.canvas.style.cursor = "";
    if (view.standIn?.turning) this.steer((solid) => Object.assign(solid, { turning: false }));
  }

  /**
   * Opening a cube uncovers the one behind it, which the rest of a double click or tap must not open.
   * @param {MouseEvent} event @param {boolean} repeated
   */
  #guard(event, repeated) {
    const { view } = this.#game;
    if (!view.standIn || view.standIn.body.facings || event.target !== view.canvas) return;
    const [last, cell] = [this.#lastPress, view.cellAt(event)];
    const still = last && Math.hypot(event.x - last.event.x, event.y - last.event.y) < SLOP;
    if (repeated && still && cell !== last.cell) {
      event.preventDefault();
      event.stopPropagation();
    } else this.#lastPress = { event, cell };
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    const { view } = this.#game;
    if (!view.standIn || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_A_SLICE);
    if (view.standIn.body.facings)
      return this.steer((solid) => solid.zoom(Math.exp(-pixels / 600), view.locate(event)));
    this.#wheeled += pixels;
    if (Math.abs(this.#wheeled) < WHEEL_A_SLICE) return;
    this.peel((peeled) => peeled + Math.sign(pixels));
    this.#wheeled = 0;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const key = keyOf(event);
    // Many keyboards need AltGr for a bracket.
    const modified = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (!this.#game.view.standIn || modified || isTaken(event.target, key)) return;
    /** @param {number} yaw @param {number} pitch */
    const turn = (yaw, pitch) =>
      this.steer(({ orbit }) => {
        const { goal } = orbit;
        orbit.glideTo(new Stance(goal.yaw + yaw * DEGREES_A_KEY, goal.pitch + pitch * DEGREES_A_KEY));
      });
    const action = this.#game.controls.keymap.actionOf(key);
    if (key === "pagedown" || action === "peel") this.peel((peeled) => peeled + 1);
    else if (key === "pageup" || action === "unpeel") this.peel((peeled) => peeled - 1);
    else if (action === "turnLeft" || action === "turnRight") turn(action === "turnRight" ? 1 : -1, 0);
    else if (action === "turnDown" || action === "turnUp") turn(0, action === "turnUp" ? 1 : -1);
    else if (action === "resetView") this.steer((solid) => solid.reset());
    else if (action === "peelAxis") this.steer((solid) => solid.nextAxis());
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
