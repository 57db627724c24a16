import { byId, make, setShown, setText } from "../ui/dom.js";

/** The card between two rounds or levels. Its button runs the game's `onward` command. */
export class BetweenRounds {
  #title = make("h2");
  #text = make("p");
  #card = make("section", { id: "between-rounds", className: "card", ariaLabel: "So far", hidden: true });

  /** @param {string} label */
  constructor(label) {
    /** @readonly */ this.button = make(
      "button",
      { type: "button", className: "primary", title: "Enter" },
      label,
    );
    this.button.dataset.command = "onward";
    this.#card.append(make("div", {}, this.#title, this.#text), this.button);
    byId("dock").append(this.#card);
  }

  /** @param {string} title @param {string} text @param {string} ending "won" and "lost" have their colours */
  show(title, text, ending) {
    setText(this.#title, title);
    setText(this.#text, text);
    this.#card.dataset.ending = ending;
    setShown(this.#card, true);
  }

  hide() {
    setShown(this.#card, false);
  }
}
