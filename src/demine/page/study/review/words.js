/** How the review page words things. */

import { MODE_NAMES, PLAIN } from "../../generated/constants.js";
/** @import { Description as About } from "../../generated/types.js" */
import { make } from "../../ui/dom.js";
import { seconds } from "../../ui/words.js";

/** As chess has them, so that no grade is told by colour alone. @type {Record<string, string | undefined>} */
const SIGNS = { safe: "✓", "best-guess": "!", "worse-guess": "?!", "needless-guess": "?", mine: "??" };

/** @param {string} grade */
export function badge(grade) {
  const element = make("span", { className: "badge", ariaHidden: "true" }, SIGNS[grade] ?? "·");
  element.dataset.grade = grade;
  return element;
}

/** @param {number} ms */
export const roughly = (ms) => `${(ms / 1000).toFixed(ms < 1000 ? 2 : 1)} s`;

/** @param {number} ms */
export const reading = (ms) => (Math.max(ms, 0) / 1000).toFixed(2);

/** @param {About} about */
export function factsOf({ board_name, mode = PLAIN, ms, date, program, variant }) {
  return [
    board_name,
    variant || (mode !== PLAIN && MODE_NAMES[mode]),
    ms !== undefined && seconds(ms),
    date && new Date(date).toLocaleDateString("en", { dateStyle: "medium" }),
    program,
  ].filter(Boolean);
}
