/** Puts the drills together. */

import { fragmentFields, pageLink, reviewLink, showFragment } from "../addresses.js";
import { mountFrame } from "../frame/frame.js";
import { TECHNIQUE_NAMES } from "../generated/constants.js";
/** @import { DrillOrigin, DrillQueue, Queue } from "../generated/types.js" */
import { call } from "../net/transport.js";
import { restored } from "../ui/backup.js";
import { byId, make, messageOf, setText } from "../ui/dom.js";
import { bindDrop, sendToReview } from "../ui/drop.js";
import { toast } from "../ui/notices.js";
import { capital, plural } from "../ui/words.js";
import { Exercise } from "./exercise.js";
import { Search } from "./search.js";

/** @type {Record<string, string | undefined>} */
const TITLES = { mine: "Spot the mine", "needless-guess": "No need to guess", "long-think": "See it sooner" };
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const LOOK_AGAIN_MS = 30_000;

export const board = mountFrame("Drill. Arrow keys move, Space opens, F flags, and H gives the reason.");
const { view } = board;
const exercise = new Exercise(board, byId("exercise"));
const search = new Search(byId("stop-search"));
const main = byId("rest").parentElement ?? document.body;

/** @type {DrillQueue & Omit<Queue, "drills">} */
let drills = { queue: [], ready: 0, waiting: 0, solved: 0, next_due: null, unreviewed: 0, others: 0 };
/** The drill on the board. Only its first outcome counts. @type {{id: string, noted: boolean} | null} */
let current = null;
/** @type {Set<string>} */
const skipped = new Set();
/** The queue is asked for in turn, so that an older one never replaces a newer. */
let turn = Promise.resolve();

/** @param {() => Promise<unknown>} work */
function inTurn(work) {
  turn = turn.then(work).then(() => {}, complain);
  return turn;
}

/** @param {unknown} error */
function complain(error) {
  if (current) toast(messageOf(error));
  else setText(byId("rest-text"), capital(messageOf(error)));
}

/** @param {Queue} [latest] */
async function refresh(latest) {
  const found = latest ?? (await call("drills.queue", {}));
  drills = { ...found.drills, unreviewed: found.unreviewed, others: found.others };
  const { ready, waiting, solved } = drills;
  const counts = [`${ready} to do`, `${solved} solved`, ...(waiting ? [`${waiting} coming back`] : [])];
  byId("tally").replaceChildren(...counts.map((text) => make("span", { className: "tag" }, text)));
}

const isSearching = () => drills.unreviewed > 0 && !search.isStopped;

function restWords() {
  const { waiting, solved, next_due: due, unreviewed, others } = drills;
  if (unreviewed && search.isStopped)
    return [
      "Drills",
      `The search stopped with ${plural(unreviewed, "game")} to go. It goes on at your next visit.`,
    ];
  if (unreviewed) return ["Drills", `Looking for mistakes: ${plural(unreviewed, "game")} to go…`];
  if (!waiting && !solved && others)
    return [
      "No drills yet",
      `Drills come only from your own games. If any of the ${plural(others, "imported game")} are yours, choose their player under Progress and turn on "This is me".`,
    ];
  if (!waiting && !solved)
    return [
      "No drills yet",
      "Drills are positions from your own games in which you made a mistake or thought for a long time. The puzzles that you miss come here too.",
    ];
  const sentences = [
    solved && `You have solved ${plural(solved, "drill")}.`,
    due &&
      `${plural(waiting, "drill")} will come back${waiting > 1 ? ", the first" : ""} in ${timeUntil(due)}.`,
  ];
  return ["All done for now", sentences.filter(Boolean).join(" ")];
}

/** @param {number} moment */
function timeUntil(moment) {
  const minutes = Math.max(Math.ceil((moment - Date.now()) / 60_000), 1);
  return minutes < 60 ? plural(minutes, "minute") : plural(Math.round(minutes / 60), "hour");
}

function rest() {
  current = null;
  showFragment("");
  const [title, text] = restWords();
  setText(byId("rest-title"), title);
  setText(byId("rest-text"), text);
  byId("rest-actions").hidden = isSearching();
  byId("stop-search").hidden = !isSearching();
  byId("rest").hidden = false;
}

/** @param {DrillOrigin} about */
function describe({ technique, reason, text, index, failed, game, category_name }) {
  const skill = TECHNIQUE_NAMES[technique];
  setText(byId("chapter"), failed ? `${skill} · back for another try` : skill);
  setText(byId("title"), TITLES[reason] ?? "Drill");
  setText(byId("idea"), text);
  const by = game.unranked.includes("imported") ? ["imported", game.player] : [];
  const date = game.unranked.includes("undated") ? "" : WHEN.format(game.ended);
  const parts = [category_name, date, ...by];
  const shown = parts.filter(Boolean).flatMap((part) => [" · ", make("bdi", {}, part)]);
  byId("origin-text").replaceChildren(...shown.slice(1), ".");
  linkOrigin("See it in the review", reviewLink(game.id, index));
}

/** @param {string} code */
function describePuzzle(code) {
  setText(byId("chapter"), "Puzzle · back for another try");
  setText(byId("title"), "A puzzle that you missed");
  setText(byId("idea"), "");
  setText(byId("origin-text"), "");
  linkOrigin("Open it as a puzzle", pageLink("puzzles", `puzzle=${code}`));
}

/** @param {string} text @param {string} href */
const linkOrigin = (text, href) => Object.assign(byId("origin-link"), { href, textContent: text });

/** @param {string} id */
async function present(id) {
  const first = await call("drills.play", { id });
  const { about } = first;
  if (about) describe(about);
  else describePuzzle(id);
  current = { id, noted: false };
  showFragment(`drill=${id}`);
  setText(byId("fate"), "");
  byId("rest").hidden = true;
  await exercise.start(
    async (moves) => (moves.length ? await call("drills.play", { id, moves }) : first).standing,
  );
  // Once the board has its size: where its cells are too small to play, come closer to the part that matters.
  const approach = () =>
    view.moveCamera((camera) => camera.show([...(about ? [about.near] : []), ...exercise.clues], true));
  requestAnimationFrame(() => requestAnimationFrame(approach));
  byId("drill").scrollTo(0, 0);
  view.canvas.focus({ preventScroll: true });
}

async function advance() {
  await refresh();
  if (drills.queue.every((id) => skipped.has(id))) skipped.clear();
  const id = drills.queue.find((each) => !skipped.has(each));
  if (id) await present(id);
  else rest();
}

/** @param {boolean} clean */
function note(clean) {
  if (!current || current.noted) return;
  current.noted = true;
  const { id } = current;
  inTurn(async () => {
    const { solved } = drills;
    await refresh(await call("drills.note", { id, clean }));
    const comesBack = !clean || (drills.solved === solved && drills.waiting > 0);
    setText(byId("fate"), comesBack ? "This one will come back, so that it sticks." : "");
  });
}

exercise.changed.listen(({ solved, slips }) => {
  if (solved || slips) note(!slips);
  setText(byId("next"), solved ? "Next" : "Skip");
  byId("next").className = solved ? "primary" : "";
  for (const id of ["where", "why"]) byId(id, HTMLButtonElement).disabled = solved;
});

const commands = {
  where() {
    exercise.point();
    view.moveCamera((camera) => camera.show(exercise.clues));
  },
  reason() {
    note(false);
    exercise.explain();
    view.moveCamera((camera) => camera.show(exercise.clues, true));
  },
  next() {
    if (current && !current.noted) skipped.add(current.id);
    inTurn(advance);
  },
};
board.controls.bind(commands, { w: "where", h: "reason", n: "next" });
bindDrop(sendToReview);
restored.listen(() => inTurn(() => (current ? refresh() : advance())));

async function begin() {
  const named = fragmentFields().get("drill");
  await inTurn(async () => {
    await refresh();
    // The game that was just played should be the first to be drilled.
    if (drills.unreviewed && !named) {
      rest();
      await search.next({});
    }
    await (named ? present(named).catch(advance) : advance());
  });
  main.ariaBusy = "false";
  while (isSearching()) {
    await search.next({});
    await inTurn(() => (current ? refresh() : advance()));
  }
}

begin().catch(complain);
setInterval(() => !current && drills.waiting && inTurn(advance), LOOK_AGAIN_MS);
