/** @import { Point } from "../board/polygon.js" */
/** @import { Cursor } from "./cursor.js" */
/** @import { Gestures } from "./gestures.js" */
/** @import { Mouse } from "./mouse.js" */
import { keyOf } from "./layouts.js";

const LEAP = 10;

/** @type {Record<string, Point | undefined>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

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
 * @template {string} Name
 * @param {{canvas: HTMLElement, gestures: Gestures, mouse: Mouse, cursor: Cursor}} parts
 * @param {Record<Name, (key: string, isHeld?: boolean) => unknown>} commands
 * @param {Record<string, NoInfer<Name> | undefined>} shortcuts the command of each key
 */
export function bindKeyboard({ canvas, gestures, mouse, cursor }, commands, shortcuts) {
  /** @type {Record<string, (() => void) | undefined>} */
  const moves = {
    " ": () => gestures.play(cursor.reveal(), "either"),
    enter: () => gestures.play(cursor.reveal(), "either"),
    f: () => gestures.flag(cursor.reveal()),
    m: () => gestures.flag(mouse.cell),
  };

  canvas.addEventListener("keyup", ({ key }) => key === "Tab" && cursor.move([0, 0], 0));
  addEventListener("keydown", (event) => {
    const key = keyOf(event);
    if (event.altKey || isTaken(event.target, key)) return;
    if (event.ctrlKey || event.metaKey) {
      // Cmd+Y is the browser's history.
      const name = event.metaKey && key === "y" ? undefined : editingCommand(key, event.shiftKey);
      if (!name || !(name in commands)) return;
      event.preventDefault();
      commands[/** @type {Name} */ (name)](key, event.repeat);
      return;
    }
    const [direction, move, command] = [ARROWS[key], moves[key], shortcuts[key]];
    if (direction) {
      canvas.focus();
      cursor.move(direction, event.shiftKey ? LEAP : 1);
    } else if (move) {
      if (!event.repeat) move();
    } else if (command) {
      if (!event.repeat || REPEATING.has(command)) commands[command](key, event.repeat);
    } else if (LAYER_KEYS[key] && event.target === canvas) {
      cursor.changeLayer(LAYER_KEYS[key]);
    } else return;
    event.preventDefault();
  });
}
