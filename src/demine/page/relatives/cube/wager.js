/** @import { Shell } from "../shell.js" */
/** @import { ScaffoldView as View } from "../../generated/types.js" */
import { make } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { numeral } from "../../ui/words.js";

const CHIP = 50;

/**
 * The last bet again, or half the purse where that no longer covers it. Only the player goes all in.
 * @param {number} bet @param {number} purse
 */
export const offeredBet = (bet, purse) => (bet <= purse ? bet : Math.floor(purse / 2));

/** The bet and its buttons, under the lattice. */
export class Wager {
  #field = make("input", {
    id: "bet",
    type: "number",
    min: "0",
    required: true,
    inputMode: "numeric",
    ariaLabel: "Bet, in dollars",
  });
  #purse = 0;
  /** The last bet that was in order, whatever has been typed since. */
  #amount = 0;
  #buttons;
  #next;
  #retire;

  /** @param {Shell} shell @param {(amount: number) => unknown} place */
  constructor(shell, place) {
    const less = shell.addTool("less", "minus", "Less", `Bet $${CHIP} less (-)`);
    shell.tools.append(make("label", { id: "stake" }, "Bet $", this.#field));
    const more = shell.addTool("more", "plus", "More", `Bet $${CHIP} more (+)`);
    const all = shell.addTool("all", "coins", "All in", "Bet the whole purse (M)");
    this.#buttons = [less, more, all];
    this.#retire = shell.addTool("retire", "purse", "Retire", "Stop, and keep the purse as your score (R)");
    this.#next = make(
      "button",
      { type: "button", id: "next", className: "primary", title: "Enter" },
      "Next round",
    );
    this.#next.dataset.command = "next";
    shell.tools.append(make("div", { id: "choices" }, all, this.#retire, this.#next));

    /** @param {number} amount */
    const bet = (amount) => {
      if (this.#field.disabled) return;
      this.#hold(Math.min(Math.max(amount, 0), this.#purse));
      place(this.#amount);
    };
    const betAsTyped = () => this.check() && bet(this.#field.valueAsNumber);
    const leave = () => document.getElementById("board")?.focus();
    this.#field.onchange = betAsTyped;
    this.#field.onfocus = () => this.#field.select();
    this.#field.onkeydown = ({ key }) => {
      if (key === "Enter") leave();
    };
    shell.addCommands(
      {
        less: () => bet(this.#amount - CHIP),
        more: () => bet(this.#amount + CHIP),
        all: () => bet(this.#purse),
        type: () => this.#field.focus(),
        next: () => this.#next.disabled || betAsTyped(),
      },
      { "-": "less", "+": "more", "=": "more", m: "all", b: "type", enter: "next", " ": "next" },
    );
  }

  /** Whether the bet that is typed can be placed. If not, the player is told why. */
  check() {
    const isValid = this.#field.checkValidity();
    this.#field.ariaInvalid = String(!isValid);
    if (!isValid) toast(`A bet is a whole number of dollars from $0 to $${numeral(this.#purse)}`);
    return isValid;
  }

  /** @param {number} amount */
  #hold(amount) {
    this.#field.valueAsNumber = this.#amount = amount;
    this.#field.ariaInvalid = "false";
  }

  /** @param {View} view @param {boolean} isOver the whole game @param {boolean} isLatest whether no other bet is on its way */
  show({ phase, purse, bet, round }, isOver, isLatest) {
    this.#purse = purse;
    this.#field.max = String(purse);
    if (isLatest) this.#hold(offeredBet(bet, purse));
    for (const control of [this.#field, ...this.#buttons]) control.disabled = isOver || phase === "climbing";
    this.#retire.disabled = this.#field.disabled || (round === 1 && phase === "betting");
    this.#next.disabled = isOver || phase === "betting" || phase === "climbing";
  }
}
