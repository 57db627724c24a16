/** @import { Point } from "../board/polygon.js" */
/** @import { Commands } from "../commands.js" */
/** @import { Cursor } from "./cursor.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Mouse } from "./mouse.js" */

const LEAP = 10;

/** @type {Record<string, Point | undefined>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

/** @type {Record<string, keyof Commands | undefined>} */
const SHORTCUTS = {
  f2: "restart",
  f3: "replay",
  u: "undo",
  p: "pause",
  g: "go",
  w: "watch",
  s: "step",
  b: "chooseBoard",
  t: "scores",
  o: "options",
  "+": "zoomIn",
  "=": "zoomIn",
  "-": "zoomOut",
  0: "zoomToFit",
  "?": "keys",
};

/** Commands that a held key may repeat. */
const REPEATING = new Set(["undo", "zoomIn", "zoomOut"]);

/** Whether the focused control has its own use for a key. @param {EventTarget | null} target @param {string} key */
function isTaken(target, key) {
  if (!(target instanceof Element)) return false;
  if (document.querySelector("dialog[open]")) return true;
  if (target.matches("input")) return key in ARROWS || key === "enter" || /^[\d+-]$/.test(key);
  return target.matches("button, a") && (key === " " || key === "enter");
}

/** @param {{canvas: HTMLElement, hand: Hand, mouse: Mouse, cursor: Cursor, commands: Commands}} parts */
export function bindKeyboard({ canvas, hand, mouse, cursor, commands }) {
  /** @type {Record<string, (() => void) | undefined>} */
  const moves = {
    " ": () => hand.play(cursor.reveal(), "either"),
    enter: () => hand.play(cursor.reveal(), "either"),
    f: () => hand.flag(cursor.reveal()),
    m: () => hand.flag(mouse.cell),
  };

  canvas.addEventListener("keyup", ({ key }) => key === "Tab" && cursor.move([0, 0], 0));
  addEventListener("keydown", (event) => {
    const control = event.ctrlKey || event.metaKey;
    const typed = event.key?.toLowerCase() ?? "";
    if (event.altKey || (control && typed !== "z")) return;
    const key = control ? "u" : typed;
    if (isTaken(event.target, key)) return;
    const [direction, move, command] = [ARROWS[key], moves[key], SHORTCUTS[key]];
    if (direction) {
      canvas.focus();
      cursor.move(direction, event.shiftKey ? LEAP : 1);
    } else if (move) {
      if (!event.repeat) move();
    } else if (command) {
      if (!event.repeat || REPEATING.has(command)) commands[command]();
    } else return;
    event.preventDefault();
  });
}
