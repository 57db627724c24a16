import { setIcon } from "../../art/icons.js";
import { make } from "../../ui/dom.js";

/**
 * A command's button that shows only an icon, for a card with little room.
 * @param {string} command @param {string} icon @param {string} label @param {string} key its shortcut
 */
export function iconButton(command, icon, label, key) {
  const title = `${label} (${key})`;
  const button = make("button", { type: "button", className: "quiet round", ariaLabel: label, title });
  button.dataset.command = command;
  setIcon(button, icon);
  return button;
}
