/** The verdict on a game, and what it rests on. */

/** @import { BoardView } from "../../board/view.js" */
/** @import { Description, Opened, ShownReview as Review } from "../../generated/types.js" */
import { GRADE_NAMES, MISTAKES, TECHNIQUE_NAMES, USE_NAMES } from "../../generated/constants.js";
import { byId, make, setText } from "../../ui/dom.js";
import { chance } from "../../ui/percent.js";
import { plural, wordsFor } from "../../ui/words.js";
import { pointing } from "./explanation.js";
import { badge, roughly } from "./words.js";

const NOT_GAMES = {
  layout: {
    headline: "A board",
    detail: ["It has mines but no moves. Its openings are outlined, and the other clicks of its 3BV dotted."],
  },
  position: {
    headline: "A position",
    detail: ["It has no moves to review, but the analysis board shows all that can be known in it."],
  },
};

/** @param {BoardView} view @param {Description} about @param {Review} [review] */
export function showVerdict(view, about, review) {
  const { headline = "", detail = [] } =
    (about.kind === "replay" ? review?.summary : NOT_GAMES[about.kind]) ?? {};
  setText(byId("headline"), headline);
  byId("headline").dataset.outcome = review?.outcome ?? "";
  byId("verdict").replaceChildren(...pointing(view, detail));
  // A review's verdict ends with it already.
  setText(byId("caveat"), review ? "" : (about.caveat ?? ""));
  byId("why").hidden = review?.status !== "lost";
}

/**
 * @param {Review} review @param {NonNullable<Opened["statistics"]>} statistics
 * @param {(place: number, filter?: string) => void} choose
 */
export function showFindings(review, statistics, choose) {
  const { accuracy, luck, moves, counts } = review;
  /** @param {string} name @param {string} value @param {string} note */
  const figure = (name, value, note) =>
    make("div", {}, make("dt", {}, name), make("dd", {}, value), make("dd", {}, note));
  const text = (/** @type {string} */ key) => statistics.find((row) => row.key === key)?.text ?? "–";
  const score = accuracy === null ? "–" : chance(accuracy);
  const survival = luck.guesses && luck.survival !== null ? chance(luck.survival, luck.exact) : "";
  const mistakes = MISTAKES.reduce((sum, grade) => sum + counts[grade], 0);
  byId("figures").replaceChildren(
    figure("Accuracy", score, plural(mistakes, "mistake")),
    figure("Luck", survival || "–", survival ? "to survive" : luck.guesses ? "not measured" : "none needed"),
    figure("3BV/s", text("bbbv_per_second"), `${text("solved_bbbv")} of ${text("bbbv")}`),
  );
  setText(byId("luck"), luck.text);

  /** @param {() => void} onclick @param {string} grade @param {string} name @param {string} value */
  const line = (onclick, grade, name, value) =>
    make("button", { type: "button", className: "quiet", onclick }, badge(grade), name, make("b", {}, value));
  const graded = Object.entries(GRADE_NAMES).filter(([grade]) => counts[grade] && grade !== "start");
  byId("grades").replaceChildren(
    ...graded.map(([grade, name]) => {
      const first = moves.findIndex((move) => move.grade === grade);
      return line(() => choose(first, grade), grade, name, String(counts[grade]));
    }),
  );

  const spent = review.time_spent.filter(({ ms }) => ms > 0);
  const longest = Math.max(...spent.map(({ ms }) => ms));
  byId("uses").replaceChildren(
    ...spent.flatMap(({ use, ms, clicks }) => {
      const bar = make("dd", { className: "bar", title: plural(clicks, "click") });
      bar.style.width = `${(100 * ms) / longest}%`;
      return [make("dt", {}, wordsFor(USE_NAMES, use)), bar, make("dd", {}, roughly(ms))];
    }),
  );

  byId("thinks").replaceChildren(
    ...review.thinks.map((place) => {
      const { grade, technique, think_ms: ms } = moves[place];
      const name = grade === "safe" && technique ? TECHNIQUE_NAMES[technique] : GRADE_NAMES[grade];
      return line(() => choose(place), grade, `Move ${place + 1}: ${name.toLowerCase()}`, roughly(ms));
    }),
  );
}
