/** The time spent on each pattern, and how it has changed. */

/** @import { PatternSummary } from "../../generated/types.js" */
import { pageLink } from "../../addresses.js";
import { byId, make, makeSvg, setText } from "../../ui/dom.js";
import { plural } from "../../ui/words.js";
import { patternName } from "../pattern-names.js";

const [WIDTH, HEIGHT] = [100, 24];

/** @param {number} ms */
const brief = (ms) =>
  ms < 100_000 ? `${(ms / 1000).toFixed(ms < 10_000 ? 2 : 0)} s` : `${Math.round(ms / 60_000)} min`;

/** Its scale starts at zero, so that a small change looks small. @param {number[]} trend */
function sparkline(trend) {
  const highest = Math.max(...trend, 1);
  const points = trend.map((ms, i) => [(WIDTH * i) / (trend.length - 1), HEIGHT * (1 - ms / highest)]);
  const frame = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": "true" };
  return makeSvg("svg", frame, makeSvg("polyline", { points: points.join(" ") }));
}

/** @param {number[]} trend */
function change(trend) {
  if (!trend.length) return [make("small", {}, "too few yet")];
  const [first, last] = [trend[0], trend[trend.length - 1]];
  const className = last < first && brief(last) !== brief(first) ? "better" : "";
  return [
    sparkline(trend),
    make("small", { className }, `${brief(first).replace(" s", "")} to ${brief(last)}`),
  ];
}

/** @param {PatternSummary} summary */
function rowOf({ pattern, moves, total_ms, median_ms, trend }) {
  const name = patternName(pattern);
  const link = make("a", { href: pageLink("puzzles", { pattern }), title: `Practise: ${name}` }, name);
  const spent = make("small", {}, `${plural(moves, "move")}, ${brief(total_ms)}`);
  return make(
    "tr",
    {},
    make("th", { scope: "row", className: "wide" }, link, spent),
    make("td", {}, brief(median_ms)),
    make("td", { className: "change" }, ...change(trend)),
  );
}

/** @param {PatternSummary[]} summaries @param {string} pending what is said of the games that are yet to be reviewed */
export function showPatterns(summaries, pending) {
  const rows = byId("pattern-rows");
  const focused = rows.contains(document.activeElement) && document.activeElement?.textContent;
  rows.replaceChildren(...summaries.map(rowOf));
  [...rows.querySelectorAll("a")].find(({ textContent }) => textContent === focused)?.focus();
  byId("pattern-table").hidden = !summaries.length;
  setText(byId("patterns-pending"), pending || (summaries.length ? "" : "No proven moves to time yet."));
}
