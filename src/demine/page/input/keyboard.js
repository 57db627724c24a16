/** @import { Point } from "../board/polygon.js" */
/** @import { Cursor } from "./cursor.js" */
/** @import { Gestures } from "./gestures.js" */
/** @import { Mouse } from "./mouse.js" */
import { keyOf } from "./layouts.js";

const LEAP = 10;

/** @type {Record<string, Point | undefined>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

/** Those for which a player can choose further keys. @type {Record<string, Point | undefined>} */
const DIRECTIONS = { cursorLeft: [-1, 0], cursorRight: [1, 0], cursorUp: [0, -1], cursorDown: [0, 1] };

/** On a page whose keys cannot be changed. */
export const MOVE_KEYS = { " ": "openCursor", f: "flagCursor", m: "flagPointed" };

/** @type {Record<string, number | undefined>} */
const LAYER_KEYS = { pageup: -1, pagedown: 1 };

/** Commands that a held key may repeat. */
const REPEATING = new Set(["undo", "redo", "zoomIn", "zoomOut"]);

/** The command of a key held with Ctrl or Cmd. @param {string} key @param {boolean} shifted */
function editingCommand(key, shifted) {
  if (key === "z") return shifted ? "redo" : "undo";
  return key === "y" && !shifted ? "redo" : undefined;
}

/** Whether the focused control has its own use for a key. @param {EventTarget | null} target @param {string} key */
export function isTaken(target, key) {
  if (!(target instanceof Element)) return false;
  if (document.querySelector("dialog[open]")) return true;
  if (target.matches("select, textarea")) return true;
  if (target.matches("input"))
    return key in ARROWS || key === "enter" || key === "backspace" || /^[\d+-]$/.test(key);
  return target.matches("button, a") && (key === " " || key === "enter");
}

/** The key in lower case, or null if it is meant for the browser or the focused control. @param {KeyboardEvent} event */
export function freeKey(event) {
  const key = keyOf(event);
  return event.altKey || event.ctrlKey || event.metaKey || isTaken(event.target, key) ? null : key;
}

/**
 * @param {{canvas: HTMLElement, gestures: Gestures, mouse: Mouse, cursor: Cursor}} parts
 * @param {Record<string, (key: string, isHeld?: boolean) => unknown>} commands
 * @param {(key: string) => (string | undefined)[]} actionsOf directions, moves or commands. The first that is here is taken
 */
export function bindKeyboard({ canvas, gestures, mouse, cursor }, commands, actionsOf) {
  /** @type {Record<string, (() => void) | undefined>} */
  const moves = {
    openCursor: () => gestures.play(cursor.reveal(), "either"),
    flagCursor: () => gestures.flag(cursor.reveal()),
    openPointed: () => gestures.play(mouse.cell, "either"),
    flagPointed: () => gestures.flag(mouse.cell),
  };

  const isHere = (action = "") => action in DIRECTIONS || action in moves || action in commands;

  canvas.addEventListener("keyup", ({ key }) => key === "Tab" && cursor.move([0, 0], 0));
  addEventListener("keydown", (event) => {
    const key = keyOf(event);
    if (event.altKey || isTaken(event.target, key)) return;
    if (event.ctrlKey || event.metaKey) {
      // Cmd+Y is the browser's history.
      const name = event.metaKey && key === "y" ? undefined : editingCommand(key, event.shiftKey);
      if (!name || !(name in commands)) return;
      event.preventDefault();
      commands[name](key, event.repeat);
      return;
    }
    const action = key === "enter" ? "openCursor" : (actionsOf(key).find(isHere) ?? "");
    const [direction, move] = [ARROWS[key] ?? DIRECTIONS[action], moves[action]];
    if (direction) {
      canvas.focus();
      cursor.move(direction, event.shiftKey ? LEAP : 1);
    } else if (move) {
      if (!event.repeat) move();
    } else if (action in commands) {
      if (!event.repeat || REPEATING.has(action)) commands[action](key, event.repeat);
    } else if (LAYER_KEYS[key] && event.target === canvas) {
      cursor.changeLayer(LAYER_KEYS[key]);
    } else return;
    event.preventDefault();
  });
}
