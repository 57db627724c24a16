/** A month of days to choose from, by pointer or with the arrow keys. */

/** @import { Calendar } from "../generated/types.js" */
import { make } from "../ui/dom.js";
import { Stepper } from "../ui/stepper.js";
import { dayName, daysAfter, firstOfMonth, monthName, weekday, weekdayName } from "./days.js";

const MARKS = { won: "won", lost: "lost", cleared: "cleared, unranked", tried: "tried, unranked" };
/** @type {Record<string, number | undefined>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };
const A_MONDAY = "2024-01-01";
const WEEK = [0, 1, 2, 3, 4, 5, 6];

export class Month {
  #choose;
  #months = new Stepper("month");
  #weeks = make("tbody");
  #grid = make(
    "table",
    { role: "grid" },
    make("thead", {}, make("tr", {}, ...WEEK.map(heading))),
    this.#weeks,
  );
  element = make("div", { id: "daily-month" }, this.#months.element, this.#grid);

  /** @param {(day: string) => unknown} choose */
  constructor(choose) {
    this.#choose = choose;
  }

  /** @param {Calendar} calendar @param {string} chosen */
  show({ today, first_day, days }, chosen) {
    const first = firstOfMonth(chosen);
    const next = firstOfMonth(daysAfter(first, 31));
    const exists = (/** @type {string} */ day) => first_day <= day && day <= today;
    const goingTo = (/** @type {string} */ day) => (exists(day) ? () => this.#choose(day) : null);
    this.#months.show(monthName(first), goingTo(daysAfter(first, -1)), goingTo(next));
    this.#grid.ariaLabel = monthName(first);

    /** @param {string} day */
    const cell = (day) => {
      if (day < first || day >= next) return make("td");
      const mark = days.find((one) => one.day === day)?.mark;
      const button = make("button", { type: "button", disabled: !exists(day) }, String(Number(day.slice(8))));
      button.ariaLabel = mark ? `${dayName(day)}, ${MARKS[mark]}` : dayName(day);
      button.title = button.ariaLabel;
      button.ariaCurrent = day === today ? "date" : null;
      button.tabIndex = day === chosen ? 0 : -1;
      button.dataset.mark = mark ?? "";
      button.onclick = goingTo(day);
      button.onkeydown = (event) => {
        const step = KEY_STEPS[event.key];
        if (!step) return;
        event.preventDefault();
        goingTo(daysAfter(day, step))?.();
      };
      return make("td", { ariaSelected: String(day === chosen) }, button);
    };
    const rows = [];
    for (let monday = daysAfter(first, -weekday(first)); monday < next; monday = daysAfter(monday, 7))
      rows.push(make("tr", {}, ...WEEK.map((count) => cell(daysAfter(monday, count)))));
    const hadFocus = this.#weeks.contains(document.activeElement);
    this.#weeks.replaceChildren(...rows);
    if (hadFocus) [...this.#weeks.querySelectorAll("button")].find(({ tabIndex }) => tabIndex === 0)?.focus();
  }
}

/** @param {number} count of days after Monday */
function heading(count) {
  const name = weekdayName(daysAfter(A_MONDAY, count));
  return make("th", { scope: "col", ariaLabel: name }, name.slice(0, 2));
}
