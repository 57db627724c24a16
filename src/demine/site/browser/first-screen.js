/** The board that is shown while Python starts, as first_screen.py last gave it. A click on it is kept. */

/** @import { View } from "../../page/generated/types.js" */
import { attempt, stored } from "../../page/local-storage.js";
import { NAME } from "./names.js";
import { RELEASE } from "./release.js";

const [SCREEN, GEOMETRY] = [`${NAME}.screen`, `${NAME}.geometry`];

/** @typedef {{is_in_progress: boolean, view?: View, geometry?: string, version?: string}} Screen */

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

/** @typedef {{send: (text: string) => void, close: () => void}} Line */

/** @param {string} text @param {string} from @param {string} to */
const renamed = (text, from, to) => text.replace(`"game":"${from}"`, `"game":"${to}"`);

/** All that a player goes by in choosing a cell. @param {View} view */
const looks = ({ status, board, rules, first_click, mode, daily, shared, cells }) =>
  JSON.stringify([status, board, rules, first_click, mode, daily, shared, cells]);

/** The game of a first screen, as the page knows it on every line that it opens. */
export class EarlyGame {
  #shown;
  #isShown = false;
  /** The id under which the room has dealt it, once the room has greeted the page. */
  #actual = "";

  /** @param {View} shown */
  constructor(shown) {
    this.#shown = shown;
  }

  /**
   * Greet the page at once, and hold its messages until the room has greeted it too.
   * @param {(text: string) => void} receive @param {(receive: (text: string) => void) => Line} open
   * @returns {Line}
   */
  openLine(receive, open) {
    const shown = this.#shown;
    /** @type {string[]} */
    const held = [];
    const line = open((text) => {
      const greeting = !this.#actual && JSON.parse(text);
      if (greeting?.type !== "view") return receive(renamed(text, this.#actual, shown.game));
      // The screen may be older than the game, and a click on it could then open a mine.
      const isSame = looks(greeting) === looks(shown);
      const actual = isSame ? greeting.game : shown.game;
      receive(renamed(text, actual, shown.game));
      this.#actual = actual;
      for (const early of held.splice(0)) line.send(renamed(early, shown.game, isSame ? actual : "gone"));
    });
    if (!this.#isShown) queueMicrotask(() => receive(JSON.stringify(shown)));
    this.#isShown = true;
    return {
      send: (text) => (this.#actual ? line.send(renamed(text, shown.game, this.#actual)) : held.push(text)),
      close: line.close,
    };
  }
}
