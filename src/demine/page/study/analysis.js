/** Puts the analysis board together. */

/** @import { Screenshots } from "./screenshot/screenshots.js" */
import { currentFragment, fullLink, showFragment } from "../addresses.js";
import { mountFrame } from "../frame/frame.js";
import { FIRST_BOARD } from "../generated/constants.js";
import { call } from "../net/transport.js";
import { copy } from "../ui/clipboard.js";
import { dialogOpener } from "../ui/dialog.js";
import { byId, make, messageOf, setText } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { PASSED_ON, takePictures } from "../ui/pictures.js";
import { showWait } from "../ui/waiting.js";
import { shapeOf } from "../ui/words.js";
import { Analyst } from "./analysis/analyst.js";
import { boardDialog, fetchSetup, textDialog, textOf } from "./analysis/dialogs.js";
import { Draft } from "./analysis/draft.js";
import { bindEditor, TYPING_KEYS } from "./analysis/editor.js";
import { Report } from "./analysis/report.js";
import { drawRulers } from "./analysis/rulers.js";
import { bindUnknowns, unknownsLook } from "./analysis/unknowns.js";
import { analysisLink, readLink } from "./link.js";
import { boardOf, drawnCells, positionOf } from "./setup.js";

const EXAMPLE_LESSON = "several-numbers";

export const board = mountFrame(
  "Position. Arrow keys move, a digit writes a number, and the question mark lists the keys.",
);
const { view } = board;
const report = new Report(board);
const analyst = new Analyst();
const total = byId("total", HTMLInputElement);

/** Loaded with the first picture. @type {Screenshots | undefined} */
let screenshots;

/** What the address said of its game, and the position of which it said so. */
let linkedGame = { position: "", prior: {} };

/** A position that has been changed is no longer that of the game. @param {Draft["now"]} now */
const priorOf = (now) =>
  analysisLink(boardOf(now), now.cells) === linkedGame.position ? linkedGame.prior : {};

/** @param {NonNullable<ReturnType<typeof readLink>>} link */
async function setupIn(link) {
  // A total that is too large must not cost the cells, so it is left for the analysis to refuse.
  const [, grid, mines] = link.board.match(/^(.*)\/(\d{1,15})$/) ?? [];
  const empty = await fetchSetup(board, call("analysis.empty", { board: grid ? `${grid}/?` : link.board }));
  const setup = {
    ...empty,
    mines: grid ? Number(mines) : empty.mines,
    cells: link.cells(empty.cells.length),
    isTotalAssumed: link.isTotalAssumed,
  };
  linkedGame = { position: analysisLink(boardOf(setup), setup.cells), prior: link.prior };
  return setup;
}

/** The position that the address names. Null, with a notice, if it is damaged. */
async function linkedSetup() {
  const link = readLink(currentFragment());
  try {
    return await (link ? setupIn(link) : fetchSetup(board, call("analysis.empty", { board: FIRST_BOARD })));
  } catch (error) {
    toast(`This link cannot be opened: ${messageOf(error)}`);
    return null;
  }
}

/** @param {string} grid */
async function showName(grid) {
  const name = await call("boards.name", { board: grid }).catch(() => grid);
  if (grid === board.shown?.grid) setText(byId("board-name"), name);
}

/** @param {Draft} draft */
function show({ now, canUndo, canRedo }) {
  if (now.grid !== board.shown?.grid) showName(now.grid);
  // A screenshot stays the way up that the player's game is.
  if (view.mayTurn !== !now.picture) {
    view.mayTurn = !now.picture;
    if (now.grid === board.shown?.grid) board.refit();
  }
  board.show(now.grid, drawnCells(now), "playing", screenshots?.look() ?? unknownsLook(now));
  if (total.valueAsNumber !== now.mines) total.value = String(now.mines ?? "");
  byId("undo", HTMLButtonElement).disabled = !canUndo;
  byId("redo", HTMLButtonElement).disabled = !canRedo;
  report.expire();
  analyst.study(positionOf(now), priorOf(now));
}

/** @param {Draft} draft */
const linkTo = ({ now }) => fullLink(analysisLink(boardOf(now), now.cells, priorOf(now), now.isTotalAssumed));

/** A whole new position is a step for Back, and an edit is not. @param {Draft} draft */
function bindAddress(draft) {
  let following = false;
  draft.changed.listen((whole) =>
    history[whole && !following ? "pushState" : "replaceState"](null, "", linkTo(draft)),
  );
  addEventListener("hashchange", async () => {
    const fragment = currentFragment();
    const setup = await linkedSetup();
    if (!setup || fragment !== currentFragment()) return;
    following = true;
    draft.replace(setup);
    following = false;
  });
}

/** @param {string} what @param {string} text @param {string} otherwise where else it can be had */
async function share(what, text, otherwise) {
  const field = make("textarea", { className: "unseen", value: text, readOnly: true });
  document.body.append(field);
  const copied = await copy(field);
  field.remove();
  view.canvas.focus();
  toast(copied ? `${what} copied.` : `The browser refused to copy. ${otherwise}`);
}

/** @param {() => Promise<unknown>} work */
const noting = (work) => () => work().catch((error) => toast(messageOf(error)));

/** @param {Draft} draft @returns {(picture: Promise<File | undefined> | File) => unknown} */
function pictureReader(draft) {
  /** @param {Promise<File | undefined> | File} picture */
  async function read(picture) {
    const [{ Screenshots }, file] = await Promise.all([import("./screenshot/screenshots.js"), picture]);
    screenshots ??= new Screenshots(draft, board, report);
    if (file) await screenshots.read(file);
  }
  return (picture) => noting(() => read(picture))();
}

async function start() {
  const wasPassedOn = currentFragment() === PASSED_ON;
  if (wasPassedOn) showFragment("");
  const [options, linked] = await Promise.all([call("boards.offer", {}), linkedSetup()]);
  const draft = new Draft(
    linked ?? (await fetchSetup(board, call("analysis.empty", { board: FIRST_BOARD }))),
  );
  analyst.found.listen((findings) => report.show(findings, draft.now));
  analyst.waited.listen((seconds) => report.showWait(seconds));
  draft.changed.listen(() => show(draft));
  show(draft);
  bindAddress(draft);
  bindUnknowns(draft, board);

  const readPicture = pictureReader(draft);
  const chooser = byId("picture-file", HTMLInputElement);
  chooser.onchange = () => {
    if (chooser.files?.length) readPicture(chooser.files[0]);
    // Or choosing the same file again would be no change.
    chooser.value = "";
  };
  takePictures(readPicture);
  if (wasPassedOn) readPicture(import("../ui/handover.js").then(({ takePicture }) => takePicture()));

  const rulers = byId("board-area").appendChild(make("canvas", { id: "rulers" }));
  view.painted.listen((camera) => drawRulers(rulers, camera, view.highlights));
  total.oninput = () => total.validity.valid && draft.setTotal(total.value ? total.valueAsNumber : null);
  // Backspace and the like are shortcuts too.
  total.onkeydown = (event) => event.stopPropagation();
  total.onchange = () => total.reportValidity();

  const commands = {
    type: bindEditor(draft, board, () => (draft.now.picture ? screenshots?.corrector : undefined)),
    picture: () => chooser.click(),
    confirmCells: () => screenshots?.corrector.confirm(),
    confirmTotal: () => draft.setTotal(draft.now.mines),
    clearTotal: () => draft.setTotal(null),
    undo: () => draft.undo(),
    redo: () => draft.redo(),
    nextStep: () => report.browse(1),
    previousStep: () => report.browse(-1),
    overview() {
      report.closeStep();
      view.moveCamera((camera) => camera.zoom(0));
    },
    odds: () => report.toggleOdds(),
    retry: () => show(draft),
    stop: () => analyst.stop(),
    example: noting(async () => {
      const shape = shapeOf(draft.now.grid, options)?.name;
      const seed = Math.floor(Math.random() * 1e6);
      const lesson = call("lessons.play", { lesson: EXAMPLE_LESSON, shape: shape ?? "square", seed });
      draft.replace(
        await fetchSetup(
          board,
          lesson.then(({ position }) => position),
        ),
      );
    }),
    copyLink: noting(() => share("Link", linkTo(draft), "The link is in the address bar.")),
    copyText: noting(async () => share("Text", await textOf(draft), "The text is under Paste.")),
    chooseBoard: boardDialog(draft, board, options),
    text: textDialog(draft, board, setupIn),
    keys: dialogOpener("keys-dialog"),
  };
  board.controls.bind(commands, {
    ...Object.fromEntries(TYPING_KEYS.map((key) => [key, /** @type {const} */ ("type")])),
    u: "undo",
    y: "redo",
    n: "nextStep",
    p: "previousStep",
    r: "odds",
    b: "chooseBoard",
    t: "text",
    s: "picture",
    c: "confirmCells",
    "?": "keys",
  });
}

noting(() => showWait(start(), "Setting up the board…"))();
