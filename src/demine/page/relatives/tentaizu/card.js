/** The card under the board, which holds a hint. */

/** @import { BareBoard } from "../../frame/board.js" */
/** @import { StarHint } from "../../generated/types.js" */
import { setIcon } from "../../art/icons.js";
import { byId, make, setShown, setText } from "../../ui/dom.js";
import { spoken, stepAnnotations } from "../../ui/reasons.js";
import { say } from "../../ui/speech.js";
import { iconButton } from "./button.js";

export class Card {
  #board;
  #text = make("div", { id: "hint-text" });
  #next = make("button", { type: "button", id: "hint-next", className: "primary" });
  #card;
  #said = "";

  /** @param {BareBoard} board */
  constructor(board) {
    this.#board = board;
    const close = iconButton("dismiss", "close", "Close the hint", "Esc");
    this.#next.dataset.command = "hint";
    const parts = [this.#text, make("nav", {}, this.#next, close)];
    this.#card = make(
      "section",
      { id: "hint", className: "card", ariaLabel: "Hint", hidden: true },
      ...parts,
    );
    setIcon(this.#card, "bulb");
    byId("dock").append(this.#card);
  }

  /** @param {StarHint | null} stage */
  showHint(stage) {
    const { view } = this.#board;
    if (!stage || !view.camera) {
      view.annotate(null);
      this.#said = "";
      this.#hide();
      return;
    }
    const { text, parts, region, clues, groups, wrong, is_last } = stage;
    // The sky draws the stars and empty cells itself.
    const step = { clues, groups, safe: [], mines: [] };
    const annotations = { ...stepAnnotations([step], 0), spotlight: false, region, blamed: wrong };
    const action = !is_last ? (clues.length ? "Next" : "Why?") : wrong.length ? "Put it right" : "Mark it";
    this.#show(this.#board.explain(parts, annotations, groups), action);
    if (text !== this.#said) say(spoken(parts, view.camera.geometry));
    this.#said = text;
  }

  /** @param {(Node | string)[]} words @param {string} action */
  #show(words, action) {
    const hadFocus = byId("tools").contains(document.activeElement);
    this.#text.replaceChildren(...words);
    setText(this.#next, action);
    setShown(this.#card, true);
    this.#text.scrollTop = 0;
    if (hadFocus) this.#next.focus();
  }

  #hide() {
    if (this.#card.contains(document.activeElement)) this.#board.view.canvas.focus();
    setShown(this.#card, false);
  }
}
