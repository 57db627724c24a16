/** @import { LiveBoard } from "../classic/live-board.js" */

import { FLAG } from "../generated/constants.js";
import { isNumber, isUnflagged } from "../net/protocol.js";
import { byId, setText } from "../ui/dom.js";
import { plural } from "../ui/words.js";
import { Steering } from "./steering.js";

export { SolidView } from "./view.js";

const SLICES = ["column", "row", "layer"];

/** The buttons beside the 3D view, and the words over it. @param {LiveBoard} game */
export function bindControls(game) {
  const { view, session } = game;
  const { mouse, cursor } = game.controls;
  const steering = new Steering(game);
  const slider = byId("peel", HTMLInputElement);
  slider.oninput = () => steering.peel(() => slider.valueAsNumber);
  // Or the keys that are meant for the board would go on moving it.
  slider.onpointerup = () => setTimeout(() => view.canvas.focus());
  byId("peel-less").onclick = () => steering.peel((peeled) => peeled - 1);
  byId("peel-more").onclick = () => steering.peel((peeled) => peeled + 1);
  byId("peel-axis").onclick = () => steering.steer((solid) => solid.nextAxis());
  byId("space-reset").onclick = () => steering.steer((solid) => solid.reset());

  /** No side shows all the neighbours of a cell, so those of a number are counted out. */
  function tally() {
    const { neighbors } = view.highlights;
    // A finger leaves the cursor, unseen, where it touched.
    const cell = view.highlights.cursor[0] ?? mouse.cell ?? cursor.cell;
    if (cell === null || !neighbors.length || !isNumber(session.cells[cell])) return "";
    const around = neighbors.map((neighbor) => session.cells[neighbor]);
    const flags = plural(around.filter((code) => code === FLAG).length, "flag");
    return `Around this ${session.cells[cell]}: ${flags}, ${around.filter(isUnflagged).length} covered`;
  }

  view.painted.listen(() => {
    const solid = view.standIn;
    if (!solid) return;
    const { axis, slices, peeled, front } = solid.cut;
    const { pinned, facings } = solid.body;
    const bare = `${SLICES[axis]} ${Math.floor(front)}`;
    if (slider.ariaValueText !== `${bare} of ${slices}` || slider.valueAsNumber !== peeled) {
      Object.assign(slider, { max: slices - 1, value: peeled, ariaValueText: `${bare} of ${slices}` });
    }
    setText(byId("peel-axis"), pinned ? "XYZ"[axis] : "Auto");
    const advice = facings ? "Drag to turn" : "Drag to turn, peel to get inside";
    const status = peeled ? `Peeled to ${bare}` : session.state?.status === "ready" ? advice : "";
    setText(byId("space-caption"), [status, tally()].filter(Boolean).join("\n"));
  });
}
