/** @import { GameGestures } from "./gestures.js" */
/** @import { Offer } from "../generated/types.js" */
/** @import { GameSession } from "./session.js" */
import { isOver } from "../net/protocol.js";
import { byId, setText } from "../ui/dom.js";
import { modeInForce } from "../ui/modes.js";
import { boardName } from "../ui/words.js";

/**
 * The board's name, the mine counter, the face and the clock.
 * @param {GameSession} session @param {GameGestures} gestures @param {() => Offer | null} options
 */
export function bindBar(session, gestures, options) {
  const face = byId("face");
  let pressing = false;
  let timer = 0;

  function showFace() {
    const { state } = session;
    const look = state && isOver(state) ? state.status : pressing ? "wary" : "calm";
    if (face.dataset.look !== look) face.dataset.look = look;
  }

  function showClock() {
    const ms = session.clockMs;
    for (const id of ["clock", "clock-monitor"]) setText(byId(id), Math.floor(ms / 1000));
    clearTimeout(timer);
    if (session.state?.running) timer = setTimeout(showClock, Math.max(20, 1000 - (ms % 1000)));
  }

  function show() {
    const { state } = session;
    showFace();
    if (!state) return;
    setText(byId("board-name"), boardName(state, options()));
    for (const id of ["mode-name", "mode-caption"]) setText(byId(id), modeInForce(state));
    setText(byId("mines-left"), state.mines_left);
    showClock();
  }

  gestures.pressing.listen((down) => {
    pressing = down;
    showFace();
  });
  session.changed.listen(show);
  show();
  return show;
}
