/** The dialog of how to play. */

import { profile } from "../profile.js";
import { dialogOpener } from "../ui/dialog.js";
import { byId, make } from "../ui/dom.js";

/**
 * @typedef {object} Help
 * @property {string[]} howTo a few lines
 * @property {[string, string][]} keys what is done, and its keys with a comma and a space between them
 */

/** @param {Help} help */
export function fillHelp({ howTo, keys }) {
  byId("how-to").append(...howTo.map((line) => make("li", {}, line)));
  for (const [action, names] of keys) {
    const caps = names.split(", ").flatMap((key) => [" ", make("kbd", {}, key)]);
    byId("keys").append(make("div", {}, make("dt", {}, action), make("dd", {}, ...caps)));
  }
}

export function helpOpener() {
  const open = dialogOpener("help-dialog");
  return () => {
    open();
    // To scroll there would hide the first lines on a small screen.
    byId("help-done").focus({ preventScroll: true });
  };
}

/** True only once for each game. @param {string} name */
export function isFirstVisit(name) {
  const isFirst = !profile.options[`met.${name}`];
  if (isFirst) profile.update({ [`met.${name}`]: true });
  return isFirst;
}
