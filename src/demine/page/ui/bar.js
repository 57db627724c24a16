/** @import { Hand } from "../input/hand.js" */
/** @import { Offer } from "../generated/types.js" */
/** @import { Table } from "../table.js" */
import { isOver } from "../net/protocol.js";
import { byId, setText } from "./dom.js";
import { modeInForce } from "./modes.js";
import { boardName } from "./words.js";

/**
 * The board's name, the mine counter, the face and the clock.
 * @param {Table} table @param {Hand} hand @param {() => Offer | null} options
 */
export function bindBar(table, hand, options) {
  const face = byId("face");
  let pressing = false;
  let timer = 0;

  function showFace() {
    const { state } = table;
    const look = state && isOver(state) ? state.status : pressing ? "wary" : "calm";
    if (face.dataset.look !== look) face.dataset.look = look;
  }

  function showClock() {
    const ms = table.clockMs;
    for (const id of ["clock", "clock-monitor"]) setText(byId(id), Math.floor(ms / 1000));
    clearTimeout(timer);
    if (table.state?.running) timer = setTimeout(showClock, Math.max(20, 1000 - (ms % 1000)));
  }

  function show() {
    const { state } = table;
    showFace();
    if (!state) return;
    setText(byId("board-name"), boardName(state, options()));
    for (const id of ["mode-name", "mode-caption"]) setText(byId(id), modeInForce(state));
    setText(byId("mines-left"), state.mines_left);
    showClock();
  }

  hand.pressing.listen((down) => {
    pressing = down;
    showFace();
  });
  table.changed.listen(show);
  show();
  return show;
}
