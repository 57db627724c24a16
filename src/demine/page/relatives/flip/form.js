/** The form for a board's ten clues and its level. */

import { Signal } from "../../signal.js";
import { make } from "../../ui/dom.js";
import { capital } from "../../ui/words.js";
import { lineName, SIDE } from "./layout.js";

/** Four 3s and a 1: no level deals a line of nothing but 2s and 3s. */
const LARGEST_TOTAL = 13;

/** @param {string} name @param {string} label @param {number} from @param {number} to */
function list(name, label, from, to) {
  const numbers = Array.from({ length: to - from + 1 }, (_, i) => new Option(String(from + i)));
  const select = make("select", { name }, new Option("Any", ""), ...numbers);
  return { select, label: make("label", {}, label, select) };
}

/** @param {{value: string}} field */
const numberIn = ({ value }) => (value ? Number(value) : null);

export class ClueForm {
  changed = new Signal();
  /** The last clue has been typed. */
  finished = new Signal();
  element = make("form", { id: "clues", className: "card", ariaLabel: "Clues" });
  status = make("p", { id: "status", role: "status" });

  #level = list("level", "Level", 1, 8);
  #threes = list("threes", "Threes", 0, 7);
  /** The total and then the bombs of each line, in the order of typing. @type {HTMLInputElement[]} */
  #fields = [];

  constructor() {
    const groups = ["Rows, from the top", "Columns, from the left"].map((legend, group) => {
      const heads = ["Total", "Bombs"].map((text) => make("span", { ariaHidden: "true" }, text));
      const fields = Array.from({ length: SIDE }, (_, i) => [
        this.#field(group * SIDE + i, "total"),
        this.#field(group * SIDE + i, "bombs"),
      ]);
      return make("fieldset", {}, make("legend", {}, legend), make("div", {}, ...heads, ...fields.flat()));
    });
    this.element.append(this.status, ...groups, make("div", {}, this.#level.label, this.#threes.label));
    this.element.oninput = () => this.changed.emit();
  }

  get clues() {
    const numbers = this.#fields.map(numberIn);
    return Array.from({ length: 2 * SIDE }, (_, line) => numbers.slice(2 * line, 2 * line + 2));
  }

  get level() {
    return numberIn(this.#level.select);
  }

  get threes() {
    return numberIn(this.#threes.select);
  }

  /** Every field as it is typed. */
  get texts() {
    return this.#controls.map(({ value }) => value);
  }

  set texts(texts) {
    for (const [index, control] of this.#controls.entries()) control.value = texts[index] ?? "";
  }

  /** Empty all but the level, and be ready for the first clue. */
  clear() {
    this.texts = this.texts.slice(0, 1);
    this.focus(0);
  }

  /** @param {number} line */
  focus(line) {
    this.#fields[2 * line].focus();
  }

  /** @param {number[]} lines */
  blame(lines) {
    for (const [index, field] of this.#fields.entries())
      field.ariaInvalid = String(lines.includes(Math.floor(index / 2)));
  }

  get #controls() {
    return [this.#level.select, this.#threes.select, ...this.#fields];
  }

  /** @param {number} line @param {"total" | "bombs"} part */
  #field(line, part) {
    const field = make("input", {
      inputMode: "numeric",
      autocomplete: "off",
      maxLength: part === "total" ? 2 : 1,
      ariaLabel: `${capital(lineName(line))} ${part}`,
    });
    const index = this.#fields.push(field) - 1;
    const advance = () =>
      index + 1 < this.#fields.length ? this.#fields[index + 1].focus() : this.finished.emit();
    field.onfocus = field.onclick = () => field.select();
    field.oninput = () => {
      field.value = field.value.replace(/\D/g, "");
      if (Number(field.value) > LARGEST_TOTAL) {
        // So it was a total of one digit, followed by its bombs.
        const bombs = this.#fields[index + 1];
        [field.value, bombs.value] = field.value;
        bombs.dispatchEvent(new Event("input"));
      }
      // A total of 0 or 1 may be the start of 07 or 12.
      else if (field.value.length === field.maxLength || Number(field.value) > 1) advance();
    };
    field.onkeydown = (event) => {
      // The board's keys must not act on what is typed here.
      event.stopPropagation();
      if (event.key === "Backspace" && !field.value) this.#fields[index - 1]?.focus();
      else if (event.key !== "Enter" && event.key !== " ") return;
      else if (field.value) advance();
      event.preventDefault();
    };
    return field;
  }
}
