/** The review's keys. The board's own keyboard is not bound, since here the arrows move through time. */

import { ZOOM_KEYS } from "../../input/buttons.js";
import { keyOf } from "../../input/layouts.js";

/** @type {Record<string, string | undefined>} */
const SHORTCUTS = {
  " ": "play",
  arrowleft: "previous",
  arrowright: "next",
  "shift arrowleft": "previousClick",
  "shift arrowright": "nextClick",
  arrowup: "faster",
  arrowdown: "slower",
  home: "start",
  end: "end",
  p: "previousMistake",
  n: "nextMistake",
  ",": "previousStep",
  ".": "nextStep",
  m: "path",
  r: "odds",
  b: "bbbv",
  e: "efficiency",
  g: "goOn",
  a: "analyse",
  d: "download",
  f: "pick",
  "[": "earlierGame",
  "]": "laterGame",
  ...ZOOM_KEYS,
  "?": "keys",
};
const REPEATING = /^(previous|next|zoom)/;

/** Whether the focused control has its own use for a key. @param {EventTarget | null} target @param {string} key */
function isTaken(target, key) {
  if (document.querySelector("dialog[open]")) return true;
  if (!(target instanceof Element)) return false;
  return target.matches("select")
    ? /^(arrowup|arrowdown|home|end| )$/.test(key)
    : target.matches("button, a") && key === " ";
}

/** @param {Record<string, ((key: string) => unknown) | undefined>} commands */
export function bindKeys(commands) {
  addEventListener("keydown", (event) => {
    const key = keyOf(event);
    const name = (event.shiftKey && SHORTCUTS[`shift ${key}`]) || SHORTCUTS[key];
    if (!name || event.altKey || event.ctrlKey || event.metaKey || isTaken(event.target, key)) return;
    event.preventDefault();
    if (!event.repeat || REPEATING.test(name)) commands[name]?.(key);
  });
}
