/** @import { Keymap } from "./keymap.js" */
import { usualLabel } from "./keymap.js";

/** The action that an element names, or that the button around it runs. @param {HTMLElement} element */
const actionOf = (element) => element.dataset.key ?? element.closest("button")?.dataset.command ?? "";

/**
 * Keep the page's key caps and tooltips true to the keys in force. Its markup is written for the usual keys.
 * @param {Keymap} keymap @param {HTMLElement} board
 */
export function showKeys(keymap, board) {
  const caps = [...document.querySelectorAll("kbd")].filter(actionOf);
  const tips = [...document.querySelectorAll("button")].flatMap((button) => {
    const action = actionOf(button);
    const [before, after] = button.title.split(` (${usualLabel(action)})`);
    return after === undefined ? [] : [{ button, action, before, after }];
  });
  const usualUse = board.ariaLabel;

  function show() {
    for (const cap of caps) {
      const action = actionOf(cap);
      const label = keymap.label(action);
      cap.textContent = label || "No key";
      // In a list, a missing cap would shift the others against their words.
      cap.hidden = !label && !(cap.dataset.key && usualLabel(action) && !("spare" in cap.dataset));
    }
    for (const { button, action, before, after } of tips)
      button.title = keymap.titled(before, action) + after;
    const [open, flag, list] = ["openCursor", "flagCursor", "keys"].map((action) => keymap.label(action));
    const uses = [
      `${open || "Enter"} opens`,
      flag && `${flag} flags`,
      list && `${list.replace("?", "the question mark")} lists the keys`,
    ];
    board.ariaLabel = keymap.isUsual
      ? usualUse
      : `Minefield. Arrow keys move, ${uses.filter(Boolean).join(", ")}.`;
  }
  keymap.changed.listen(show);
  show();
}
