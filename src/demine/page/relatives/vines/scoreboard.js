/** @import { Point } from "../../board/polygon.js" */
/** @import { FieldLeader } from "../../generated/types.js" */
/** @import { Field } from "./field.js" */
import { hasServer } from "../../net/transport.js";
import { make, setText } from "../../ui/dom.js";
import { numeral, plural } from "../../ui/words.js";
import { colorOf } from "./figures.js";

/** Who is on the field, most points first. Choosing a player goes to them. */
export class Scoreboard {
  #heading = make("summary");
  #list = make("div");
  /** Each player keeps one button, which therefore keeps the focus. @type {Map<number, HTMLButtonElement>} */
  #buttons = new Map();
  #visit;

  /** @param {HTMLElement} boardArea @param {(spot: Point) => void} visit */
  constructor(boardArea, visit) {
    this.#visit = visit;
    const open = matchMedia("(min-width: 641px) and (min-height: 481px)").matches;
    /** @readonly */ this.element = make("details", { id: "players", className: "card", open });
    this.element.append(this.#heading, this.#list);
    boardArea.append(this.element);
    // Space and Enter would otherwise be taken for the board's.
    this.#heading.onkeydown = (event) => [" ", "Enter"].includes(event.key) && event.stopPropagation();
  }

  /** @param {Field} field */
  show({ scoreboard, me, people }) {
    const others = scoreboard.rows.filter(({ id }) => id !== me.id);
    const isRanked = others.length < scoreboard.rows.length || scoreboard.players <= others.length + 1;
    // Our own points are known at once, and the others' only once a second.
    const rows = [...others, me].sort((a, b) => b.points - a.points || a.id - b.id);
    setText(
      this.#heading,
      hasServer ? plural(Math.max(scoreboard.players, rows.length), "player") : "Your field",
    );
    for (const [id, button] of this.#buttons) {
      if (rows.some((row) => row.id === id)) continue;
      button.remove();
      this.#buttons.delete(id);
    }
    rows.forEach((row, index) => {
      const button = this.#buttonOf(row);
      const [place, name, points] = button.children;
      setText(place, row === me && !isRanked ? "–" : index + 1);
      setText(name, row.name);
      setText(points, numeral(row.points));
      button.classList.toggle("ours", row === me);
      button.title = row === me ? "Go back to your last move" : `Go to ${row.name}`;
      button.onclick = () => this.#visit((people.get(row.id) ?? row).spot);
      if (this.#list.children[index] !== button) this.#list.insertBefore(button, this.#list.children[index]);
    });
  }

  /** @param {FieldLeader} person */
  #buttonOf({ id }) {
    let button = this.#buttons.get(id);
    if (!button) {
      const place = make("span");
      place.style.background = colorOf(id);
      button = make("button", { type: "button", className: "quiet" }, place, make("bdi"), make("b"));
      this.#buttons.set(id, button);
    }
    return button;
  }
}
