/** @import { Row } from "../generated/types.js" */
import { make } from "./dom.js";

const GROUPS = {
  Pace: ["time", "estimated_time", "solved_bbbv", "bbbv_per_second", "rqp", "stnb"],
  Board: ["bbbv", "openings", "islands", "zini", "human_zini", "eight_way_zini"],
};
const OTHERS = "Clicks";

/** @param {Row} row */
const figure = ({ name, meaning, text }) =>
  make("div", {}, make("dt", {}, name, make("small", {}, meaning)), make("dd", {}, text));

/** A game's figures in groups, each with its meaning. @param {Row[]} rows */
export function statisticsList(rows) {
  /** @param {Row} row */
  const groupOf = ({ key }) => Object.entries(GROUPS).find(([, keys]) => keys.includes(key))?.[0] ?? OTHERS;
  const sections = [...Object.keys(GROUPS), OTHERS].map((title) => {
    const figures = rows.filter((row) => groupOf(row) === title).map(figure);
    return make("section", { hidden: !figures.length }, make("h3", {}, title), make("dl", {}, ...figures));
  });
  return make("div", { className: "statistics" }, ...sections);
}
