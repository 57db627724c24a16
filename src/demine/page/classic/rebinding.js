/** @import { Keymap } from "../input/keymap.js" */
import { ACTIONS, labelOf, nameOf, whyReserved } from "../input/keymap.js";
import { keyOf } from "../input/layouts.js";
import { dialogOpener } from "../ui/dialog.js";
import { byId, make, setText } from "../ui/dom.js";

const INVITATION = "Pick what to change, then press its new key. The arrows and Enter always work.";
/** Keys that do nothing here until another is pressed, and Tab, which moves on. */
const PASSED_OVER = /^(tab|shift|control|alt|altgraph|meta|capslock|numlock)$/;

/** The dialog in which keys are changed. @param {Keymap} keymap */
export function rebindingDialog(keymap) {
  /** The action that awaits its key, and the key of another that has been pressed once for it. */
  let [awaited, contested] = ["", ""];
  /** @type {Map<string, HTMLButtonElement>} */
  const buttons = new Map();

  /** @param {string} status */
  function show(status) {
    setText(byId("rebinding-status"), status);
    for (const [action, button] of buttons) {
      const label = keymap.label(action);
      setText(button, action === awaited ? "Press a key" : label || "None");
      button.ariaLabel = `${nameOf(action)}: ${button.textContent}`;
      button.className = action === awaited ? "primary" : label ? "" : "unset";
    }
    byId("reset-keys").ariaDisabled = String(keymap.isUsual);
  }

  /** @param {string} status */
  function finish(status) {
    [awaited, contested] = ["", ""];
    show(status);
  }

  /** @param {string} key */
  function offer(key) {
    const [name, label, holder] = [nameOf(awaited), labelOf(key), keymap.actionOf(key)];
    const loser = holder && holder !== awaited ? holder : null;
    if (loser && key !== contested) {
      contested = key;
      show(`${label} is the key for “${nameOf(loser)}”. Press it again to take it, or press another.`);
      return;
    }
    keymap.choose(awaited, key);
    const loss = loser && !keymap.label(loser) ? ` “${nameOf(loser)}” has no key now.` : "";
    finish(key ? `${label} is now the key for “${name}”.${loss}` : `“${name}” has no key now.`);
  }

  /** @param {KeyboardEvent} event */
  function hear(event) {
    const key = keyOf(event);
    if (!awaited || PASSED_OVER.test(key)) return;
    event.preventDefault();
    if (event.repeat) return;
    const isCombination = event.ctrlKey || event.metaKey || event.altKey;
    const refusal = isCombination ? "Keys with Ctrl, Alt or Cmd belong to the browser." : whyReserved(key);
    if (key === "escape") finish(INVITATION);
    else if (key === "delete") offer("");
    else if (refusal) show(`${refusal} Press another.`);
    else offer(key);
  }

  /** @param {string} action */
  function row(action) {
    const button = make("button", { type: "button" });
    let isSpaceTaken = false;
    button.onclick = () => {
      // Safari does not focus a button that is clicked.
      button.focus();
      if (awaited === action) return finish(INVITATION);
      [awaited, contested] = [action, ""];
      show(`Press a key for “${nameOf(action)}”. Delete leaves it with none, and Esc cancels.`);
    };
    button.onkeydown = (event) => {
      if (!event.repeat) isSpaceTaken = !!awaited;
      if (event.repeat && event.key !== "Tab") event.preventDefault();
      hear(event);
    };
    // Firefox presses a button when Space is let go, whatever became of its going down.
    button.addEventListener("keyup", (event) => isSpaceTaken && event.preventDefault());
    button.onblur = () => awaited && finish(INVITATION);
    buttons.set(action, button);
    return make("div", { className: "row" }, make("span", { ariaHidden: "true" }, nameOf(action)), button);
  }

  const groups = Object.entries(ACTIONS).map(([heading, actions]) =>
    make("fieldset", {}, make("legend", {}, heading), make("div", {}, ...Object.keys(actions).map(row))),
  );
  byId("rebinding-groups").append(...groups);
  byId("reset-keys").onclick = () => {
    keymap.reset();
    finish("The keys are the usual ones again.");
  };
  const open = dialogOpener("rebinding-dialog", () => finish(INVITATION));
  for (const id of ["change-keys", "help-change-keys"]) byId(id).onclick = open;
}
