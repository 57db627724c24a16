import { setIcon } from "../art/icons.js";
import { make, setText } from "./dom.js";

/** A heading between buttons that go back and on, as through months or days. */
export class Stepper {
  #label = make("b", { ariaLive: "polite" });
  #buttons;

  /** @param {string} unit such as `month` */
  constructor(unit) {
    this.#buttons = Object.entries({ back: `Previous ${unit}`, next: `Next ${unit}` }).map(([icon, name]) => {
      const button = make("button", { type: "button", className: "quiet round", ariaLabel: name });
      setIcon(button, icon);
      return button;
    });
    this.element = make("div", { className: "row" }, this.#buttons[0], this.#label, this.#buttons[1]);
  }

  /** @param {string} label @param {((() => unknown) | null)[]} steps back and on, or null at an end */
  show(label, ...steps) {
    setText(this.#label, label);
    for (const [place, button] of this.#buttons.entries()) {
      button.onclick = steps[place];
      // A button that was really disabled would lose the focus.
      button.ariaDisabled = String(!steps[place]);
    }
  }
}
