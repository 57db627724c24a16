/** A player's bests among their imported games. */

/** @import { Best, ImportedBests } from "../../generated/types.js" */
import { reviewLink } from "../../addresses.js";
import { byId, make } from "../../ui/dom.js";
import { plural, seconds } from "../../ui/words.js";
import { FIGURES } from "./figures.js";

/** @param {Best | undefined} best @param {(value: number) => string} text */
function cellOf(best, text) {
  const link = best && make("a", { href: reviewLink(best.id), title: "Review this game" }, text(best.value));
  return make("td", {}, link ?? "–");
}

/** @param {ImportedBests[]} boards */
export function showBests(boards) {
  const rows = boards.map(({ name, wins, bests }) =>
    make(
      "tr",
      {},
      make("th", { scope: "row", className: "wide" }, name, make("small", {}, plural(wins, "win"))),
      cellOf(bests.time, (time) => seconds(Math.round(1000 * time))),
      cellOf(bests.bbbv_per_second, FIGURES.bbbv_per_second.text),
      cellOf(bests.efficiency, FIGURES.efficiency.text),
    ),
  );
  byId("best-rows").replaceChildren(...rows);
  byId("bests").hidden = !rows.length;
}
