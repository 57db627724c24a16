/** @import { Game } from "./game.js" */
/** @import { State } from "./session.js" */
import { isOver } from "../net/protocol.js";
import { byId, setShown, setText } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { partsOf } from "../ui/words.js";

/** The widgets of the NetLogo model. As there, the slider and the size take effect at SETUP. @param {Game} game */
export function bindNetLogo({ session }) {
  const [mines, width, height] = ["mine-count", "world-width", "world-height"].map((id) =>
    byId(id, HTMLInputElement),
  );
  const wanted = () => {
    const { kind, sides, mask } = partsOf(session.state?.board ?? "");
    const size = [width.valueAsNumber, height.valueAsNumber, ...sides.slice(2)].join("x");
    const outline = mask && size === sides.join("x") ? `~${mask}` : "";
    return `${kind && `${kind}:`}${size}${outline}/${mines.value}`;
  };

  /** @param {Readonly<State>} state */
  function hint(state) {
    if (wanted() !== state.board || isOver(state)) return "Press SETUP to lay new mines.";
    if (state.awaiting_go) return "The mines are laid. Press GO to start the clock and play.";
    return "Click the grass to clear it. M marks the grass under the pointer, but a mark does not protect it.";
  }

  function show() {
    const { state } = session;
    if (!state) return;
    setText(byId("mine-count-value"), mines.value);
    setText(byId("marked-monitor"), state.flags);
    setText(byId("netlogo-hint"), hint(state));
    byId("go").ariaPressed = String(state.running);
  }

  session.changed.listen(({ state, before }) => {
    const active = state.rules === "netlogo";
    for (const id of ["netlogo", "to-classic"]) setShown(byId(id), active);
    setShown(byId("to-netlogo"), !active);
    if (!active) return;
    if (state.board !== before?.board || state.rules !== before.rules) {
      const parts = partsOf(state.board);
      [mines.value, width.value, height.value] = [parts.mines, ...parts.sides];
    }
    show();
  });

  const form = byId("netlogo", HTMLFormElement);
  form.oninput = show;
  form.onsubmit = async (event) => {
    event.preventDefault();
    const refusal = await session.start({ type: "new", board: wanted() });
    if (refusal) toast(refusal);
  };
  byId("board").addEventListener("pointerdown", () => {
    if (session.state?.awaiting_go && session.idle) toast("Press GO to start.");
  });
}
