/** Puts the review page together. */

import { fragmentFields, goTo, pageLink, reviewLink } from "../addresses.js";
import { mountFrame } from "../frame/frame.js";
/** @import { Source } from "./review/api.js" */
/** @import { Opened } from "../generated/types.js" */
import { bindButtons, zoomCommands } from "../input/buttons.js";
import { call } from "../net/transport.js";
import { exceptBackups } from "../ui/backup.js";
import { dialogOpener } from "../ui/dialog.js";
import { byId, messageOf, setText } from "../ui/dom.js";
import { bindDrop } from "../ui/drop.js";
import { toast } from "../ui/notices.js";
import { statisticsList } from "../ui/statistics.js";
import { capital } from "../ui/words.js";
import { analysisLink } from "./link.js";
import { nameOf } from "./review/api.js";
import { addToHistory, offerDownloads, offerToAdd, playOn } from "./review/exits.js";
import { GameList } from "./review/game-list.js";
import { bindKeys } from "./review/keys.js";
import { priorAt } from "./review/odds.js";
import { showVerdict } from "./review/overview.js";
import { changeSpeed } from "./review/playback-bar.js";
import { ReviewedGame, showTabs } from "./review/reviewed-game.js";
import { Trail } from "./review/trail.js";
import { factsOf } from "./review/words.js";

const WAYS_ON = { replay: "Play on from here", layout: "Play this board", position: "Analyse this position" };

export const board = mountFrame(
  "Replay. Space plays, the left and right arrows step through the moves, and the question mark lists the keys.",
);
const { view } = board;
const trail = new Trail(view);
/** @type {Opened | undefined} */
let opened;
/** Only for a game. @type {ReviewedGame | undefined} */
export let reviewed;

/** @param {string} id */
const isOn = (id) => byId(id).ariaPressed === "true";

function showLayers() {
  const wanted = isOn("show-bbbv") || opened?.about.kind === "layout";
  view.setBbbv((wanted && opened?.bbbv) || null);
  trail.shown = isOn("show-path");
  reviewed?.refresh();
}

/** @param {string} id */
const toggle = (id) => () => {
  byId(id).ariaPressed = String(!isOn(id));
  showLayers();
};

/** @param {Opened} next @param {Source} source @param {AbortSignal} signal */
async function show(next, source, signal) {
  const { about, grid, review, timeline, cells = [], statistics = [] } = next;
  const geometry = await board.load(grid);
  signal.throwIfAborted();
  reviewed?.close();
  view.setBbbv(null);
  opened = next;
  document.body.dataset.kind = about.kind;
  const name = "file" in source ? source.file.name : capital(nameOf(source));
  document.title = `${name} · Review · demine`;
  setText(byId("player"), about.player || name);
  setText(byId("facts"), factsOf(about).join(" · "));
  setText(byId("go-on"), WAYS_ON[about.kind]);
  byId("keep").hidden = !("file" in source);
  const back = byId("to-game", HTMLAnchorElement);
  back.href = "race" in source ? pageLink("race", source.race.code) : pageLink("");
  back.lastChild?.replaceWith("race" in source ? "Standings" : "Play");
  byId("toast").hidden = true;
  byId("statistics").replaceChildren(statisticsList(statistics));
  reviewed = review && timeline && new ReviewedGame(board, trail, geometry, next, review, timeline, source);
  if (!reviewed) {
    board.show(grid, Uint8Array.from(cells));
    showTabs("overview", "statistics");
    showVerdict(view, about);
  }
  showLayers();
  view.canvas.focus();
}

/** The end of a game gives its mines away, so that is analysed as it stood a move before. */
function analyse() {
  const playback = reviewed?.playback;
  reviewed?.efficiency.backToGame();
  if (playback?.cursor.ended) playback.step(-1);
  if (opened && board.shown)
    goTo(analysisLink(opened.about.board, board.shown.cells, playback && priorAt(playback)));
}

/** @param {unknown} error */
const complain = (error) =>
  opened ? toast(messageOf(error)) : setText(byId("refusal"), capital(messageOf(error)));

async function start() {
  const options = await call("boards.offer", {});
  const gameList = new GameList(options, show);
  const picker = byId("files", HTMLInputElement);
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    // Or choosing the same file again would be no change.
    picker.value = "";
    exceptBackups((others) => gameList.take(others))(files);
  };
  bindDrop((files) => gameList.take(files), complain);
  board.gestures.chosen.listen(([cell]) => reviewed?.chooseOpener(cell));

  /** @param {1 | -1} direction */
  const step = (direction) => () => reviewed?.step(direction);
  const commands = {
    ...zoomCommands(view),
    pick: () => picker.click(),
    earlierGame: () => gameList.turn(-1),
    laterGame: () => gameList.turn(1),
    play: () => reviewed?.playback.toggle(),
    previous: step(-1),
    next: step(1),
    previousClick: () => reviewed?.playback.nudge(-1),
    nextClick: () => reviewed?.playback.nudge(1),
    start: () => reviewed?.playback.choose(-1),
    end: () => reviewed?.playback.choose(Infinity),
    previousMistake: () => reviewed?.chooseMistake(-1),
    nextMistake: () => reviewed?.chooseMistake(1),
    previousStep: () => reviewed?.explanation.browse(-1),
    nextStep: () => reviewed?.explanation.browse(1),
    why: () => reviewed?.choose(reviewed.playback.review.decisive ?? 0),
    faster: () => changeSpeed(1),
    slower: () => changeSpeed(-1),
    overview: () => reviewed?.open("overview"),
    moves: () => reviewed?.open("moves"),
    efficiency: () => reviewed?.open("efficiency"),
    statistics: () => reviewed?.open("statistics"),
    path: toggle("show-path"),
    odds: toggle("show-odds"),
    bbbv: toggle("show-bbbv"),
    analyse,
    download: () => reviewed && gameList.source && offerDownloads(gameList.source),
    keep() {
      if (gameList.hasOthers) offerToAdd(reviewed ? gameList.source : null, gameList.files);
      else if (gameList.source) addToHistory(gameList.source).catch(complain);
    },
    goOn() {
      if (opened?.about.kind === "position") analyse();
      else if (gameList.source) playOn(gameList.source, reviewed?.playback.cursor.count ?? 0).catch(complain);
    },
    keys: dialogOpener("keys-dialog"),
  };
  bindButtons(commands, view.canvas);
  bindKeys(commands);

  async function follow() {
    const index = fragmentFields().get("move");
    if ((await gameList.follow()) && index)
      reviewed?.explain(() => reviewed?.playback.chooseAt(Number(index)));
  }
  addEventListener("hashchange", follow);
  await follow();
  if (opened) return;
  const game = await call("review.latest", {});
  byId("latest").hidden = game === null;
  byId("latest").onclick = () => game && goTo(reviewLink(game));
  document.body.ariaBusy ??= "false";
}

start().catch(complain);
