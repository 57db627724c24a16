/** Puts the page together. */

/** @import { Offer } from "./generated/types.js" */
import { drawIcons } from "./art/icons.js";
import { BoardView } from "./board/view.js";
import { createCommands, SHORTCUTS } from "./commands.js";
import { bindButtons } from "./input/buttons.js";
import { Cursor } from "./input/cursor.js";
import { guardDoublePresses } from "./input/double.js";
import { Hand } from "./input/hand.js";
import { bindKeyboard } from "./input/keyboard.js";
import { Mouse } from "./input/mouse.js";
import { Touch } from "./input/touch.js";
import { followLink } from "./links.js";
import { call } from "./net/transport.js";
import { bindOverlay } from "./overlay.js";
import { Settings } from "./settings.js";
import { bindSpace } from "./solid/switch.js";
import { bindStage } from "./stage.js";
import { Table } from "./table.js";
import { bindBar } from "./ui/bar.js";
import { keepClearOf } from "./ui/clearance.js";
import { Consent } from "./ui/consent.js";
import { isOutOfSight, onSightChange } from "./ui/dialog.js";
import { bindDock } from "./ui/dock.js";
import { byId, messageOf, setText } from "./ui/dom.js";
import { HintCard } from "./ui/hint.js";
import { bindMap } from "./ui/map.js";
import { bindNetLogo } from "./ui/netlogo.js";
import { bindNotices, toast } from "./ui/notices.js";
import { bindSpeech } from "./ui/speech.js";
import { welcome } from "./ui/welcome.js";
import { Watch } from "./watch.js";

guardDoublePresses();
const canvas = byId("board", HTMLCanvasElement);
export const table = new Table();
export const view = new BoardView(canvas);
const settings = new Settings();
const hand = new Hand(table, view, settings);
const mouse = new Mouse(view, hand);
const cursor = new Cursor(view, hand);
const watch = new Watch(table, settings);
const consent = new Consent(table, settings);
new Touch(view, hand, settings);

/** @type {Offer | null} */
let options = null;

drawIcons();
bindStage(table, view, settings);
// Before anything rewrites text, which would make this wait for a layout.
table.changed.listen(() => mouse.refresh());
const showBar = bindBar(table, hand, () => options);
bindDock(table, settings, watch, consent);
bindOverlay(table, view);
bindNetLogo(table);
bindMap(view);
bindNotices(table);
bindSpeech(table, view, cursor);
// After the speech about a game, which must not talk over its hint.
const hints = new HintCard(table, view, cursor);
keepClearOf(
  view,
  ["consent", "hint", "result", "watch"].map((id) => byId(id)),
);
const switchView = bindSpace({ table, view, settings, hand, mouse, cursor });
const { receive, tryMode, ...commands } = createCommands(
  { table, view, hand, settings, watch, hints, consent, switchView },
  () => options,
);
bindButtons(commands, canvas);
bindKeyboard({ canvas, hand, mouse, cursor }, commands, SHORTCUTS);
onSightChange(() => table.setHidden(isOutOfSight()));

table.link.listen(async ({ online }) => {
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
