/** @import { BareBoard } from "../../frame/board.js" */
/** @import { ShownEfficiency } from "../../generated/types.js" */

import { byId, setText } from "../../ui/dom.js";
import { say } from "../../ui/speech.js";
import { capital, numeral } from "../../ui/words.js";
import { ReplayCursor } from "./cursor.js";

/** The best moves, shown on the board in place of the game, one at a time. */
export class BestSolution {
  isShown = false;

  #board;
  #grid;
  #found;
  #cursor;
  #slider = byId("best-step", HTMLInputElement);

  /**
   * @param {BareBoard} board @param {string} grid @param {ShownEfficiency} found
   * @param {() => void} onShow @param {() => void} onLeave
   */
  constructor(board, grid, found, onShow, onLeave) {
    this.#board = board;
    this.#grid = grid;
    this.#found = found;
    this.#cursor = new ReplayCursor(found.timeline, board.shown?.cells.length ?? 0);
    this.#slider.max = String(found.fewest);
    this.#slider.oninput = () => this.#turnTo(this.#slider.valueAsNumber);
    byId("best-previous").onclick = () => this.step(-1);
    byId("best-next").onclick = () => this.step(1);
    byId("best-toggle").hidden = !found.fewest;
    byId("best-toggle").onclick = () => {
      if (this.isShown) return onLeave();
      this.#setShown(true);
      onShow();
      this.#turnTo(this.#cursor.count);
      board.view.update([...this.#cursor.cells.keys()], []);
      byId("best-steps").scrollIntoView({ block: "nearest" });
    };
    this.hide();
  }

  hide() {
    this.#setShown(false);
  }

  /** @param {1 | -1} direction */
  step(direction) {
    this.#turnTo(Math.min(Math.max(this.#cursor.count + direction, 0), this.#found.fewest));
    say(byId("best-move").textContent ?? "");
  }

  /** @param {boolean} isShown */
  #setShown(isShown) {
    this.isShown = isShown;
    byId("best-steps").hidden = !isShown;
    setText(byId("best-toggle"), isShown ? "Back to your game" : "Step through the best solution");
  }

  /** Show the board after so many moves, with the next one outlined. @param {number} count */
  #turnTo(count) {
    const { fewest, kinds, timeline } = this.#found;
    const { view } = this.#board;
    const changed = this.#cursor.wind(count);
    this.#board.show(this.#grid, this.#cursor.cells, this.#cursor.ended ? "won" : "playing");
    view.update(changed, []);
    const cell = timeline.targets[count] ?? null;
    view.annotate(cell === null ? null : { best: [cell] });
    if (cell !== null) view.moveCamera((camera) => camera.show([cell]));
    const words =
      cell === null
        ? `Done in ${numeral(fewest)}.`
        : `${numeral(count + 1)} of ${numeral(fewest)}: ${capital(kinds[count])} ${view.camera?.geometry.label(cell)}.`;
    setText(byId("best-move"), words);
    this.#slider.value = String(count);
    this.#slider.ariaValueText = words;
  }
}
