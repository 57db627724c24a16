/** Puts the review page together. */

import { mountFrame } from "../frame/frame.js";
/** @import { Offer } from "../generated/types.js" */
/** @import { Source } from "./review/api.js" */
/** @import { Opened } from "../generated/types.js" */
import { bindButtons, zoomCommands } from "../input/buttons.js";
import { reviewLink } from "../net/history.js";
import { call } from "../net/transport.js";
import { dialogOpener } from "../ui/dialog.js";
import { byId, messageOf, setText } from "../ui/dom.js";
import { bindDrop } from "../ui/drop.js";
import { toast } from "../ui/notices.js";
import { statisticsList } from "../ui/statistics.js";
import { capital } from "../ui/words.js";
import { analysisLink } from "./link.js";
import { addToHistory, offerDownloads, offerToAdd, playOn } from "./review/exits.js";
import { bindKeys } from "./review/keys.js";
import { showVerdict } from "./review/overview.js";
import { Shelf } from "./review/shelf.js";
import { Trail } from "./review/trail.js";
import { changeSpeed } from "./review/transport.js";
import { showTabs, Viewing } from "./review/viewing.js";
import { factsOf } from "./review/words.js";

const WAYS_ON = { replay: "Play on from here", layout: "Play this board", position: "Analyse this position" };

export const board = mountFrame(
  "Replay. Space plays, the left and right arrows step through the moves, and the question mark lists the keys.",
);
const { view } = board;
const trail = new Trail(view);
/** @type {Opened | undefined} */
let opened;
/** Only for a game. @type {Viewing | undefined} */
export let viewing;

/** @param {string} id */
const isOn = (id) => byId(id).ariaPressed === "true";

function showLayers() {
  const wanted = isOn("show-bbbv") || opened?.about.kind === "layout";
  view.setBbbv((wanted && opened?.bbbv) || null);
  trail.shown = isOn("show-path");
  viewing?.refresh();
}

/** @param {string} id */
const toggle = (id) => () => {
  byId(id).ariaPressed = String(!isOn(id));
  showLayers();
};

/** @param {Offer} options @param {Opened} next @param {Source} source @param {AbortSignal} signal */
async function show(options, next, source, signal) {
  const { about, grid, review, timeline, cells = [], statistics = [] } = next;
  const geometry = await board.load(grid);
  signal.throwIfAborted();
  viewing?.close();
  view.setBbbv(null);
  opened = next;
  document.body.dataset.kind = about.kind;
  const name = "file" in source ? source.file.name : `Game ${source.game}`;
  document.title = `${name} · Review · demine`;
  setText(byId("player"), about.player || name);
  setText(byId("facts"), factsOf(about, options).join(" · "));
  setText(byId("go-on"), WAYS_ON[about.kind]);
  byId("keep").hidden = "game" in source;
  byId("toast").hidden = true;
  byId("statistics").replaceChildren(statisticsList(statistics));
  viewing = review && timeline && new Viewing(board, trail, geometry, next, review, timeline);
  if (!viewing) {
    board.show(grid, Uint8Array.from(cells));
    showTabs("overview", "statistics");
  }
  showVerdict(view, next);
  showLayers();
  view.canvas.focus();
}

/** The end of a game gives its mines away, so that is analysed as it stood a move before. */
function analyse() {
  const playback = viewing?.playback;
  if (playback?.reel.ended) playback.step(-1);
  if (opened && board.shown) location.assign(analysisLink(opened.about.board, board.shown.cells));
}

/** @param {unknown} error */
const complain = (error) =>
  opened ? toast(messageOf(error)) : setText(byId("refusal"), capital(messageOf(error)));

async function start() {
  const options = await call("boards.offer", {});
  const shelf = new Shelf(options, (...parts) => show(options, ...parts));
  const picker = byId("files", HTMLInputElement);
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    // Or choosing the same file again would be no change.
    picker.value = "";
    if (files.length) shelf.take(files);
  };
  bindDrop((files) => shelf.take(files), complain);
  board.hand.chosen.listen(([cell]) => viewing?.chooseOpener(cell));

  /** @param {1 | -1} direction */
  const step = (direction) => () => viewing?.explain(() => viewing?.playback.step(direction));
  const commands = {
    ...zoomCommands(view),
    pick: () => picker.click(),
    earlierGame: () => shelf.turn(-1),
    laterGame: () => shelf.turn(1),
    play: () => viewing?.playback.toggle(),
    previous: step(-1),
    next: step(1),
    previousClick: () => viewing?.playback.nudge(-1),
    nextClick: () => viewing?.playback.nudge(1),
    start: () => viewing?.playback.choose(-1),
    end: () => viewing?.playback.choose(Infinity),
    previousMistake: () => viewing?.chooseMistake(-1),
    nextMistake: () => viewing?.chooseMistake(1),
    previousStep: () => viewing?.explanation.browse(-1),
    nextStep: () => viewing?.explanation.browse(1),
    why: () => viewing?.choose(opened?.review?.decisive ?? 0),
    faster: () => changeSpeed(1),
    slower: () => changeSpeed(-1),
    overview: () => viewing?.open("overview"),
    moves: () => viewing?.open("moves"),
    statistics: () => viewing?.open("statistics"),
    path: toggle("show-path"),
    odds: toggle("show-odds"),
    bbbv: toggle("show-bbbv"),
    analyse,
    download: () => viewing && shelf.source && offerDownloads(shelf.source),
    keep() {
      if (shelf.hasOthers) offerToAdd(viewing ? shelf.source : null, shelf.files);
      else if (shelf.source) addToHistory(shelf.source).catch(complain);
    },
    goOn() {
      if (opened?.about.kind === "position") analyse();
      else if (shelf.source) playOn(shelf.source, viewing?.playback.reel.count ?? 0).catch(complain);
    },
    keys: dialogOpener("keys-dialog"),
  };
  bindButtons(commands, view.canvas);
  bindKeys(commands);

  async function follow() {
    const index = new URLSearchParams(location.hash.slice(1)).get("move");
    if ((await shelf.follow()) && index) viewing?.explain(() => viewing?.playback.chooseAt(Number(index)));
  }
  addEventListener("hashchange", follow);
  await follow();
  if (opened) return;
  const game = await call("review.latest", {});
  byId("latest").hidden = game === null;
  byId("latest").onclick = () => game && location.assign(reviewLink(game));
  document.body.ariaBusy ??= "false";
}

start().catch(complain);
