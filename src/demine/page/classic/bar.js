/** @import { Game } from "./game.js" */
/** @import { GameSession } from "./session.js" */
import { drawIcons } from "../art/icons.js";
import { isOver } from "../net/protocol.js";
import { byId, setText } from "../ui/dom.js";
import { modeInForce } from "../ui/modes.js";
import { notice, showLink, toast } from "../ui/notices.js";
import { showWait } from "../ui/waiting.js";
import { welcome } from "../ui/welcome.js";
import { capital } from "../ui/words.js";

/** Or the sign would come and go at every guess of the computer's. */
const STEP_PATIENCE_MS = 1500;

/** Above the board: its name, the mine counter, the face, the clock and any notice. @param {Game} game */
export function bindBar(game) {
  const { session, gestures } = game;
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
    setText(byId("board-name"), state.board_name);
    for (const id of ["mode-name", "mode-caption"]) setText(byId(id), modeInForce(state));
    setText(byId("mines-left"), state.mines_left);
    showClock();
  }

  gestures.pressing.listen((down) => {
    pressing = down;
    showFace();
  });
  session.changed.listen(show);
  drawIcons();
  show();
  bindNotices(session);
  welcome();
}

/** Show a lost connection, a slow deal or a failure to save for as long as it lasts. @param {GameSession} session */
function bindNotices(session) {
  session.connectionChanged.listen(({ online, waiting }) => showLink(online, waiting));
  session.changed.listen(({ state, before, fresh }) => {
    notice("trouble", state.trouble && capital(state.trouble));
    if (fresh || state.awaiting_go !== before?.awaiting_go) notice("toast", null);
  });
  session.awaited.listen(({ reply, type }) => {
    const cancel = () => session.cancel();
    if (type === "step") showWait(reply, "The computer is thinking…", cancel, STEP_PATIENCE_MS);
    else if ((type === "open" || type === "chord") && session.state?.status === "playing")
      showWait(reply, "Checking that move… Cancelling unranks the game.", cancel);
    else showWait(reply, "Dealing a board…", cancel);
  });
  session.failed.listen(toast);
  byId("trouble").onclick = () => toast(session.state?.trouble ?? "");
}
