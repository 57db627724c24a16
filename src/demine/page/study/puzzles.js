/** Puts the puzzles together. The application counts the answers, and this only shows what it says. */

/** @import { Call as Move, FirstTry, PlayedPuzzle, PuzzleEnding, PuzzleScores } from "../generated/types.js" */
import { fragmentFields, fragmentLink, fullLink, pageLink, showFragment } from "../addresses.js";
import { mountFrame } from "../frame/frame.js";
import { PUZZLES } from "../generated/constants.js";
import { call } from "../net/transport.js";
import { copy } from "../ui/clipboard.js";
import { dialogOpener } from "../ui/dialog.js";
import { byId, make, messageOf, setText } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { say } from "../ui/speech.js";
import { showWait } from "../ui/waiting.js";
import { capital, plural } from "../ui/words.js";
import { Exercise } from "./exercise.js";
import { patternName } from "./pattern-names.js";

const { RATED, STREAK, LINK, SETTLED_AFTER, PATTERNS } = PUZZLES;
/** @type {Record<string, string | undefined>} */
const NAMES = { [RATED]: "Rated", [STREAK]: "Streak", [LINK]: "From a link" };
const RULES = "The flags are right. One wrong move or guess is a miss. A cell that you open shows no number.";

export const board = mountFrame("Puzzle. Arrow keys move, Space opens, and F flags.");
const exercise = new Exercise(board, byId("exercise"));
const main = byId("desk").parentElement ?? document.body;
const [next, why, share] = ["next", "why", "share"].map((id) => byId(id, HTMLButtonElement));

/** @type {string} */
let mode = RATED;
/** @type {PuzzleScores | null} */
let scores = null;
/** The puzzle on the board, and how this try at it ended. @type {{code: string, ending: PuzzleEnding | null} | null} */
let current = null;
/** Ends the wait for a puzzle, and the search for the one after it. */
let leaving = new AbortController();

/** @param {string} name of a mode or a pattern */
const nameOf = (name) => NAMES[name] ?? patternName(name);

/** @param {string} name */
const fragmentOf = (name) => (name === STREAK ? STREAK : name === RATED ? "" : `pattern=${name}`);

/** @param {PuzzleScores} scores */
const ratingOf = ({ rating, rated }) => `${rating}${rated < SETTLED_AFTER ? "?" : ""}`;

/** @param {FirstTry} first */
const endsStreak = (first) => first.mode === STREAK && first.is_this_one && !first.is_solved;

/** @param {FirstTry | null} [first] given once it has ended */
function showScore(first) {
  setText(byId("mode-name"), nameOf(mode));
  if (!scores) return;
  const change = first?.is_this_one ? first.change : 0;
  const { streak, best_streak: best, solved } = scores;
  let [name, value, note, tone] = ["Solved", String(solved), "", ""];
  if (mode === RATED) {
    [name, value] = ["Rating", ratingOf(scores)];
    if (change) [note, tone] = change > 0 ? [`+${change}`, "gain"] : [`−${-change}`, "loss"];
  } else if (mode === STREAK) {
    [name, value, note] = ["Streak", String(streak), best ? `best ${best}` : ""];
    if (first && endsStreak(first)) [value, note, tone] = [String(Math.abs(change)), "ended", "loss"];
  }
  setText(byId("score-name"), name);
  setText(byId("score-value"), value);
  Object.assign(byId("score-change"), { textContent: note, className: tone });
}

/** @param {FirstTry} first @param {PuzzleEnding} ending */
function showResult(first, { rating, pattern }) {
  const isStreakOver = endsStreak(first);
  /** @type {(Node | string)[]} */
  const words = [];
  if (!first.is_this_one)
    words.push(`Only your first try counts, and that was ${first.is_solved ? "right" : "a miss"}. `);
  else if (!first.is_solved)
    words.push(
      isStreakOver
        ? `Your streak ends at ${Math.abs(first.change)}, and your best is ${scores?.best_streak}. `
        : "",
      "This one will come back as a ",
      make("a", { href: pageLink("drills") }, "drill"),
      ". ",
    );
  const href = fragmentLink(fragmentOf(pattern));
  const practice = mode === pattern ? nameOf(pattern) : make("a", { href }, nameOf(pattern));
  words.push(`Computed rating: ${rating}. Hardest step: `, practice, ".");
  byId("result").replaceChildren(...words);
  setText(next, isStreakOver ? "Start again" : "Next");
  if (mode === RATED && first.is_this_one && scores) say(`Your rating is now ${scores.rating}.`);
}

function showButtons() {
  const hasEnded = !!current?.ending;
  // A puzzle that counts cannot be skipped.
  next.disabled = !!current && !hasEnded && mode !== LINK;
  next.className = hasEnded || !current ? "primary" : "";
  why.disabled = share.disabled = !current;
  setText(byId("why-name"), hasEnded ? "Solution" : "Give up");
  setText(byId("idea"), current && !hasEnded ? RULES : "");
}

/** Take in the application's answer about a puzzle, unless another is on the board by now. @param {typeof current} puzzle @param {PlayedPuzzle} played */
function follow(puzzle, { ending, first_try: first, scores: latest }) {
  if (!puzzle || puzzle !== current || puzzle.ending) return;
  scores = latest;
  showScore(ending && first);
  if (!ending || !first) return;
  puzzle.ending = ending;
  showResult(first, ending);
  showButtons();
}

/** @param {string | null} linked a puzzle's code @param {AbortSignal} signal */
async function present(linked, signal) {
  const code = linked ?? (await call("puzzles.deal", { mode }, { signal }));
  const first = await call("puzzles.play", { code }, { signal });
  signal.throwIfAborted();
  if (linked) mode = first.dealt_in;
  const puzzle = { code, ending: null };
  /** @param {Move[]} moves */
  async function judge(moves) {
    const played = moves.length ? await call("puzzles.play", { code, moves }) : first;
    follow(puzzle, played);
    if (moves.length && !played.ending) say(`${played.standing.found} of ${played.standing.wanted} found.`);
    return played.standing;
  }
  current = puzzle;
  if (!(await exercise.start(judge))) return;
  board.view.canvas.focus({ preventScroll: true });
  say(`New puzzle. ${first.standing.task}`);
  // If this fails, the next puzzle is only looked for later.
  call("puzzles.prepare", { mode: mode === LINK ? RATED : mode }, { signal }).catch(() => {});
}

/** Show the puzzle that the address names, or else the one that waits in its mode. */
async function open() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const fields = fragmentFields();
  const linked = fields.get("puzzle");
  mode = linked !== null ? LINK : (fields.get("pattern") ?? (fields.has(STREAK) ? STREAK : RATED));
  current = null;
  exercise.stop();
  main.ariaBusy = "true";
  for (const id of ["puzzle-error", "result"]) setText(byId(id), "");
  setText(next, "Next");
  try {
    await showWait(present(linked, signal), "Looking for a puzzle…");
  } catch (error) {
    if (signal.aborted) return;
    current = null;
    setText(byId("puzzle-error"), capital(messageOf(error)).replace(/\w$/, "$&."));
    if (mode !== STREAK && !PATTERNS.some((name) => name === mode)) mode = RATED;
  }
  if (signal.aborted) return;
  showScore();
  showButtons();
  byId("puzzle").scrollTo(0, 0);
  main.ariaBusy = "false";
}

function listModes() {
  /** @param {string} name @param {string[]} notes */
  const link = (name, ...notes) =>
    make(
      "a",
      { href: `#${fragmentOf(name)}`, className: "button", ariaCurrent: name === mode ? "true" : null },
      make("b", {}, nameOf(name)),
      ...notes.filter(Boolean).map((note) => make("span", { className: "note" }, note)),
    );
  byId("modes").replaceChildren(
    link(RATED, "Chosen to suit your rating.", scores ? `Rating ${ratingOf(scores)}` : ""),
    link(STREAK, "Harder each time, until you miss.", scores ? `Best ${scores.best_streak}` : ""),
  );
  byId("patterns").replaceChildren(...PATTERNS.map((name) => link(name)));
  setText(byId("solved-count"), scores?.solved ? `You have solved ${plural(scores.solved, "puzzle")}.` : "");
}

const linkField = byId("link", HTMLInputElement);
const openShare = dialogOpener("share-dialog", () => {
  linkField.value = fullLink(pageLink("puzzles", `puzzle=${current?.code}`));
  setText(byId("copied"), "The link does not give the answer away.");
});
byId("copy").onclick = async () =>
  setText(byId("copied"), (await copy(linkField)) ? "Copied." : "The link is selected, so copy it yourself.");

const commands = {
  chooseMode: dialogOpener("mode-dialog", listModes),
  share: () => current && openShare(),
  async solution() {
    const puzzle = current;
    if (!puzzle) return;
    // A last move that is still being judged must count first.
    await exercise.judged();
    try {
      if (!puzzle.ending) follow(puzzle, await call("puzzles.play", { code: puzzle.code, gives_up: true }));
    } catch (error) {
      toast(messageOf(error));
    }
    if (puzzle === current && puzzle.ending) exercise.showSolution(puzzle.ending.solution);
  },
  next() {
    if (next.disabled) return;
    showFragment(fragmentOf(mode === LINK ? RATED : mode));
    open();
  },
};
// The key never gives up, since in a game it only asks for a hint.
const keys = { ...commands, explain: () => current?.ending && commands.solution() };
board.controls.bind(keys, { p: "chooseMode", l: "share", h: "explain", n: "next" });
byId("mode-dialog").addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a")) byId("mode-dialog", HTMLDialogElement).close();
});
addEventListener("hashchange", open);
open();
