/** The board that is shown while Python starts, as first_screen.py last gave it. A click on it is kept. */

/** @import { View } from "../../page/generated/types.js" */
import { NAME } from "./names.js";
import { RELEASE } from "./release.js";

const [SCREEN, GEOMETRY] = [`${NAME}.screen`, `${NAME}.geometry`];

/** @typedef {{is_in_progress: boolean, view?: View, geometry?: string, version?: string}} Screen */

/** A browser may refuse storage. @template T @param {() => T} use */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} key */
const stored = (key) => attempt(() => JSON.parse(localStorage.getItem(key) ?? ""));

/** @param {string} text */
export function rememberScreen(text) {
  const { geometry, ...screen } = JSON.parse(text);
  attempt(() => {
    localStorage.setItem(SCREEN, JSON.stringify({ ...screen, version: RELEASE.version }));
    if (geometry) localStorage.setItem(GEOMETRY, JSON.stringify([screen.view.grid, geometry]));
  });
}

export const forgetScreen = () => attempt(() => localStorage.removeItem(SCREEN));

export const isGameInProgress = () => !!stored(SCREEN)?.is_in_progress;

/** @returns {{view: View, geometry: ArrayBuffer} | null} */
export function firstScreen() {
  /** @type {Screen | undefined} */
  const screen = stored(SCREEN);
  const [grid, geometry] = (screen && stored(GEOMETRY)) ?? [
    RELEASE.screen.view.grid,
    RELEASE.screen.geometry,
  ];
  const view = screen ? screen.version === RELEASE.version && screen.view : RELEASE.screen.view;
  if (!view || view.grid !== grid) return null;
  return { view, geometry: Uint8Array.from(atob(geometry), (letter) => letter.charCodeAt(0)).buffer };
}

/**
 * Greet a page at once, and hold its messages until the room has greeted it too.
 * @param {View} shown @param {(text: string) => void} receive
 * @param {(receive: (text: string) => void) => {send: (text: string) => void, close: () => void}} open
 */
export function greetingEarly(shown, receive, open) {
  /** @type {string[] | null} */
  let held = [];
  // The room may have dealt the game that is shown under another id.
  let actual = shown.game;
  /** @param {View} view */
  const kind = ({ status, board, rules, first_click, mode }) =>
    `${status} ${board} ${rules} ${first_click} ${mode}`;
  const line = open((text) => {
    const greeting = held && JSON.parse(text);
    const isGreeting = greeting?.type === "view";
    if (
      isGreeting &&
      shown.status === "ready" &&
      kind(greeting) === kind(shown) &&
      !greeting.daily &&
      !greeting.shared
    )
      actual = greeting.game;
    receive(text.replace(`"game":"${actual}"`, `"game":"${shown.game}"`));
    if (!isGreeting) return;
    const waiting = held ?? [];
    held = null;
    waiting.forEach(send);
  });
  /** @param {string} text */
  function send(text) {
    if (held) held.push(text);
    else line.send(text.replace(`"game":"${shown.game}"`, `"game":"${actual}"`));
  }
  queueMicrotask(() => receive(JSON.stringify(shown)));
  return { send, close: line.close };
}
