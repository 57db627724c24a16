/** Puts the page together. */

/** @import { Offer } from "./generated/types.js" */
import { drawIcons } from "./art/icons.js";
import { BoardView } from "./board/view.js";
import { bindBar } from "./classic/bar.js";
import { keepClearOf } from "./classic/clearance.js";
import { createCommands, SHORTCUTS } from "./classic/commands.js";
import { Consent } from "./classic/consent.js";
import { bindDisplay } from "./classic/display.js";
import { bindDock } from "./classic/dock.js";
import { GameGestures } from "./classic/gestures.js";
import { HintCard } from "./classic/hint.js";
import { followLink } from "./classic/links.js";
import { bindNetLogo } from "./classic/netlogo.js";
import { bindOverlay } from "./classic/odds.js";
import { GameSession } from "./classic/session.js";
import { Watch } from "./classic/watch.js";
import { bindButtons } from "./input/buttons.js";
import { Cursor } from "./input/cursor.js";
import { guardDoublePresses } from "./input/double.js";
import { bindKeyboard } from "./input/keyboard.js";
import { Mouse } from "./input/mouse.js";
import { Touch } from "./input/touch.js";
import { call } from "./net/transport.js";
import { Settings } from "./settings.js";
import { bindSpace } from "./solid/switch.js";
import { isOutOfSight, onSightChange } from "./ui/dialog.js";
import { byId, messageOf, setText } from "./ui/dom.js";
import { bindMap } from "./ui/map.js";
import { bindNotices, toast } from "./ui/notices.js";
import { bindSpeech } from "./ui/speech.js";
import { welcome } from "./ui/welcome.js";

guardDoublePresses();
const canvas = byId("board", HTMLCanvasElement);
export const session = new GameSession();
export const view = new BoardView(canvas);
const settings = new Settings();
const gestures = new GameGestures(session, view, settings);
const mouse = new Mouse(view, gestures);
const cursor = new Cursor(view, gestures);
const watch = new Watch(session, settings);
const consent = new Consent(session, settings);
new Touch(view, gestures, settings);

/** @type {Offer | null} */
let options = null;

drawIcons();
bindDisplay(session, view, settings);
// Before anything rewrites text, which would make this wait for a layout.
session.changed.listen(() => mouse.refresh());
const showBar = bindBar(session, gestures, () => options);
bindDock(session, settings, watch, consent);
bindOverlay(session, view);
bindNetLogo(session);
bindMap(view);
bindNotices(session);
bindSpeech(session, view, cursor);
// After the speech about a game, which must not talk over its hint.
const hints = new HintCard(session, view, cursor);
keepClearOf(
  view,
  ["consent", "hint", "result", "watch"].map((id) => byId(id)),
);
const switchView = bindSpace({ session, view, settings, gestures, mouse, cursor });
const { receive, tryMode, ...commands } = createCommands(
  { session, view, gestures, settings, watch, hints, consent, switchView },
  () => options,
);
bindButtons(commands, canvas);
bindKeyboard({ canvas, gestures, mouse, cursor }, commands, SHORTCUTS);
onSightChange(() => session.setHidden(isOutOfSight()));

session.connectionChanged.listen(async ({ online }) => {
  if (!online) return;
  try {
    options = await call("boards.offer", {});
    setText(byId("version"), options.version);
    showBar();
    followLink({ receive, tryMode });
  } catch (error) {
    toast(messageOf(error));
  }
});
addEventListener("hashchange", () => followLink({ receive, tryMode }));
canvas.focus();
welcome();
