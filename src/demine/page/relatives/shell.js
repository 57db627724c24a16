/** @import { BareBoard } from "../frame/board.js" */
/** @import { Listing } from "../generated/types.js" */
/** @import { Help } from "./help.js" */
/** @import { Scores } from "./scores.js" */

import { drawIcons, setIcon } from "../art/icons.js";
import { mountBoard } from "../frame/board.js";
import { themedSettings } from "../frame/theme.js";
import { bindButtons } from "../input/buttons.js";
import { guardDoublePresses } from "../input/double.js";
import { freeKey } from "../input/keyboard.js";
import { hasServer } from "../net/transport.js";
import { byId, make, setShown, setText } from "../ui/dom.js";
import { fillHelp, helpOpener, isFirstVisit } from "./help.js";
import { scoresOpener } from "./scores.js";

/** @typedef {{label: string, value: string | number, icon?: string}} Counter with no icon, its label shows */

/** The page around any related game: its bar, its dock, its help and its best scores. */
export class Shell {
  /** @type {Pick<BareBoard, "view" | "controls"> | null} */
  board = null;
  /** Whether every move has been answered and shown. The game's connection replaces it. */
  isIdle = () => false;
  /** The latest news from the server, for tests to read. @type {unknown} */
  state = null;

  /** @type {Record<string, (key: string) => unknown>} */
  #commands = { help: helpOpener() };
  /** @type {Record<string, string>} */
  #shortcuts = { "?": "help" };

  /** @param {string} name */
  constructor(name) {
    /** @readonly */ this.name = name;
    /** @readonly */ this.settings = themedSettings();
    /** @readonly */ this.boardArea = byId("board-area");
    /** @readonly */ this.tools = byId("tools");
    document.documentElement.dataset.game = name;
    guardDoublePresses();
    drawIcons();
  }

  /** @param {Listing} listing */
  introduce({ title, credit }) {
    document.title = `${title} · demine`;
    setText(byId("title"), title);
    setText(byId("credit"), `${credit}.`);
    setText(byId("command"), `demine play ${this.name}`);
    setShown(byId("its-command"), hasServer);
  }

  /** Put the game's board on the page. @param {string} label how to use it, for a screen reader */
  useBoard(label) {
    const board = mountBoard(label, this.settings);
    this.board = board;
    return board;
  }

  /**
   * Add commands, which buttons run by `data-command`, and their keys in lower case.
   * @param {Record<string, (key: string) => unknown>} commands @param {Record<string, string>} [shortcuts]
   */
  addCommands(commands, shortcuts = {}) {
    Object.assign(this.#commands, commands);
    Object.assign(this.#shortcuts, shortcuts);
  }

  /** A button under the board. @param {string} command @param {string} icon @param {string} label @param {string} title */
  addTool(command, icon, label, title) {
    const button = make("button", { type: "button", className: "quiet", title }, make("span", {}, label));
    button.dataset.command = command;
    setIcon(button, icon);
    return this.tools.appendChild(button);
  }

  /** Call it once, after the last command is added. A first visit begins with the help. @param {Help} help */
  open({ howTo, keys }) {
    const hasScores = "scores" in this.#commands;
    setShown(byId("scores"), hasScores);
    /** @type {Help["keys"]} */
    const scoresKey = hasScores ? [["Best scores", "T"]] : [];
    fillHelp({ howTo, keys: [...keys, ...scoresKey, ["This help", "?"]] });
    drawIcons();
    if (this.board) this.board.controls.bind(this.#commands, this.#shortcuts);
    else this.#bindWithoutBoard();
    if (isFirstVisit(this.name)) this.#commands.help("");
  }

  /** @param {Counter[]} counters */
  showCounters(counters) {
    const dashboard = byId("dashboard");
    while (dashboard.children.length > counters.length) dashboard.lastElementChild?.remove();
    counters.forEach(({ label, value, icon }, index) => {
      let counter = dashboard.children[index];
      if (counter?.getAttribute("title") !== label) {
        const name = make("small", { className: icon ? "unseen" : "" }, label);
        const made = make("span", { className: "counter", title: label }, name, make("b"));
        if (icon) setIcon(made, icon);
        if (counter) counter.replaceWith(made);
        else dashboard.append(made);
        counter = made;
      }
      if (counter.lastElementChild) setText(counter.lastElementChild, value);
    });
  }

  /** One short line above the tools. @param {string} text */
  showCaption(text) {
    setText(byId("caption"), text);
  }

  /** @param {Scores} scores */
  bindScores(scores) {
    this.addCommands({ scores: scoresOpener(scores) }, { t: "scores" });
  }

  #bindWithoutBoard() {
    bindButtons(this.#commands, this.boardArea);
    addEventListener("keydown", (event) => {
      const key = freeKey(event);
      const command = key && this.#commands[this.#shortcuts[key]];
      if (!command) return;
      event.preventDefault();
      if (!event.repeat) command(key);
    });
  }
}
