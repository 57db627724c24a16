/** Puts the tutorial together. */

/** @import { LessonListing, Shape } from "../generated/types.js" */
import { currentFragment, fragmentFields, fragmentLink, goTo, showFragment } from "../addresses.js";
import { setIcon } from "../art/icons.js";
import { mountFrame } from "../frame/frame.js";
import { TECHNIQUE_NAMES } from "../generated/constants.js";
import { call } from "../net/transport.js";
import { shapeGallery } from "../picker/gallery.js";
import { profile } from "../profile.js";
import { dialogOpener } from "../ui/dialog.js";
import { byId, chosen, make, messageOf, setText } from "../ui/dom.js";
import { showWait } from "../ui/waiting.js";
import { capital } from "../ui/words.js";
import { Exercise } from "./exercise.js";

const SEEDS = 1_000_000;

export const board = mountFrame("Lesson. Arrow keys move, Space opens, F flags, and H gives the reason.");
const { view } = board;
const exercise = new Exercise(board, byId("exercise"));
const shapeForm = byId("shape-form", HTMLFormElement);
const pickShape = shapeGallery(byId("shapes"));
const next = byId("next");

/** @type {LessonListing[]} */
let course = [];
/** @type {Shape[]} */
let shapes = [];
/** @type {Shape | undefined} */
let taught;
let place = 0;
let pending = 0;

/** @param {string} lesson */
const isLearnt = (lesson) => !!profile.options[`lesson.${lesson}`];

/** @param {number} index @param {number} [seed] */
function addressOf(index, seed, shape = taught?.name ?? "") {
  const fields = { lesson: course[index]?.name ?? "", shape };
  return fragmentLink(seed === undefined ? fields : { ...fields, seed: String(seed) });
}

function showCourse() {
  /** @type {Map<string, HTMLElement>} */
  const chapters = new Map();
  course.forEach(({ name, technique, title }, index) => {
    const learnt = isLearnt(name);
    const link = make("a", {
      href: addressOf(index),
      className: learnt ? "learnt" : "",
      title,
      ariaLabel: learnt ? `${title}, solved` : title,
      ariaCurrent: index === place ? "step" : null,
    });
    if (learnt) setIcon(link, "check");
    else link.append(String(index + 1));
    const chapter = chapters.get(technique) ?? make("div");
    chapter.append(link);
    chapters.set(technique, chapter);
  });
  byId("course").replaceChildren(...chapters.values());
}

/** Open the lesson that the address names, or else the first that is not solved. */
async function follow() {
  const fragment = currentFragment();
  const fields = fragmentFields();
  taught = shapes.find(({ name }) => name === fields.get("shape")) ?? shapes[0];
  setText(byId("shape-name"), taught.title);
  const shape = taught.name;
  const lessons = await call("lessons.course", { shape });
  if (fragment !== currentFragment()) return;
  course = lessons;
  const named = course.findIndex(({ name }) => name === fields.get("lesson"));
  place = Math.max(named < 0 ? course.findIndex(({ name }) => !isLearnt(name)) : named, 0);
  const given = fields.get("seed") ?? "";
  const seed = /^\d{1,9}$/.test(given) ? Number(given) : Math.floor(Math.random() * SEEDS);
  showFragment(addressOf(place, seed).slice(1));

  const { name, technique, title, idea } = course[place];
  if (!(await exercise.start((moves) => call("lessons.play", { lesson: name, shape, seed, moves })))) return;
  setText(byId("chapter"), `Lesson ${place + 1} of ${course.length} · ${TECHNIQUE_NAMES[technique]}`);
  setText(byId("title"), title);
  setText(byId("idea"), idea);
  byId("lesson").scrollTo(0, 0);
  if (!isLearnt(name)) exercise.point();
  view.canvas.focus({ preventScroll: true });
}

/** @param {() => Promise<unknown>} work */
async function attempt(work) {
  pending++;
  byId("lesson").ariaBusy = "true";
  setText(byId("lesson-error"), "");
  await showWait(work(), "Setting up the lesson…").catch((error) =>
    setText(byId("lesson-error"), capital(messageOf(error))),
  );
  byId("lesson").ariaBusy = String(--pending > 0);
}

const showEnd = dialogOpener("end-dialog", () => {
  const learnt = course.filter(({ name }) => isLearnt(name)).length;
  const all = learnt === course.length;
  setText(byId("end-title"), all ? "You know every technique" : "That was the last lesson");
  setText(byId("end-progress"), all ? "" : `You have solved ${learnt} of the ${course.length}.`);
  byId("end-progress").hidden = all;
});

exercise.changed.listen(({ solved, slips }) => {
  if (solved && !isLearnt(course[place].name)) profile.update({ [`lesson.${course[place].name}`]: true });
  const last = place === course.length - 1;
  setText(next, last ? "Finish" : isLearnt(course[place].name) ? "Next" : "Skip");
  // After a slip, a fresh position is the better next step.
  next.className = solved && !slips ? "primary" : "";
  byId("another").className = solved && slips ? "primary" : "quiet";
  byId("why", HTMLButtonElement).disabled = solved;
  showCourse();
});

const commands = {
  chooseShape: dialogOpener("shape-dialog", () => shapes.length && pickShape(shapes, taught)),
  reason: () => exercise.explain(),
  another() {
    goTo(addressOf(place, Math.floor(Math.random() * SEEDS)));
  },
  next() {
    if (place < course.length - 1) goTo(addressOf(place + 1));
    else showEnd();
  },
};
board.controls.bind(commands, { h: "reason", a: "another", b: "chooseShape", n: "next" });
shapeForm.onsubmit = (event) => {
  event.preventDefault();
  byId("shape-dialog", HTMLDialogElement).close();
  goTo(addressOf(place, undefined, chosen(shapeForm, "shape")));
};
addEventListener("hashchange", () => attempt(follow));
attempt(async () => {
  [{ shapes }] = await Promise.all([call("boards.offer", {}), profile.loaded]);
  await follow();
});
