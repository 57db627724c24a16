/** @import { Shell } from "../shell.js" */
/** @import { Field } from "./field.js" */

import { addIcons } from "../../art/icons.js";
import { make, setText } from "../../ui/dom.js";
import { numeral } from "../../ui/words.js";

addIcons({
  carrot:
    "M3.5 20.5C5 15 8 10 11 8.5c3-1 5.5 1.5 4.5 4.5C14 16 9 19 3.5 20.5M14.5 9.5 20 4M14 8.5V3.5M15.5 10h5M9 13l1.5 1.5",
  sprout: "M12 21v-9M12 13C7 13 4.5 10.5 4.5 6 9 6 12 8 12 13M12 11c0-5 3-7 7.5-7 0 4.5-2.5 7-7.5 7M7.5 21h9",
});

/** The buttons under the field, and the counters above it. */
export class Tools {
  /** What a click or a tap on a covered cell does. @type {"dig" | "flag" | "inspect"} */
  inHand = "dig";

  #shell;
  #held;
  #carrot;
  #wares;

  /** @param {Shell} shell */
  constructor(shell) {
    this.#shell = shell;
    this.#held = {
      dig: shell.addTool("holdSpade", "spade", "Dig", "A click digs"),
      flag: shell.addTool("holdFlag", "flag", "Flag", "A click plants a flag (or right-click, or F)"),
      inspect: shell.addTool("holdLens", "lens", "Inspect", "A click inspects one cell (or I)"),
    };
    this.#carrot = shell.addTool(
      "carrot",
      "carrot",
      "Throw",
      "Throw a carrot to the rabbit that would eat your flag (R)",
    );
    this.#wares = [
      shell.addTool("buyFlag", "flag", "Buy", "Buy a flag (B)"),
      shell.addTool("buyCarrot", "carrot", "Buy", "Buy a carrot (V)"),
    ];
    this.#carrot.ariaLabel = "Throw a carrot";
    for (const button of this.#wares) {
      button.ariaLabel = button.title;
      button.append(make("small"));
    }
    shell.addCommands({
      holdSpade: () => this.take("dig"),
      holdFlag: () => this.take("flag"),
      holdLens: () => this.take("inspect"),
    });
    this.take("dig");
  }

  /** @param {Tools["inHand"]} tool */
  take(tool) {
    this.inHand = tool;
    for (const [name, button] of Object.entries(this.#held)) button.ariaPressed = String(name === tool);
  }

  /** @param {Field} field */
  show({ me, rules, errands }) {
    this.#shell.showCounters([
      { label: "Points", icon: "trophy", value: numeral(me.points) },
      { label: "Level", icon: "sprout", value: me.level },
      { label: "Flags", icon: "flag", value: me.flags },
      { label: "Carrots", icon: "carrot", value: me.carrots },
    ]);
    const isUrgent = errands.some(({ owner, threatened }) => threatened && owner === me.id);
    this.#carrot.classList.toggle("urgent", isUrgent);
    [rules.flag_price, rules.carrot_price].forEach((price, index) => {
      const label = this.#wares[index].lastElementChild;
      if (label) setText(label, `−${price}`);
    });
  }
}
