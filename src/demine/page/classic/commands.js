/** Everything that a button, a key or the page's address can ask for, apart from playing a cell. */

/** @import { ClassicCommand } from "../generated/types.js" */
/** @import { bindDialogs } from "./dialogs.js" */
/** @import { Game } from "./game.js" */
import {
  currentFragment,
  fragmentFields,
  goTo,
  pageLink,
  progressLink,
  queryFields,
  reviewLink,
  showFragment,
} from "../addresses.js";
import { bindDaily } from "../daily/entries.js";
import { isOver } from "../net/protocol.js";
import { serverCommands } from "../players/menu.js";
import { bindSpace } from "../solid/switch.js";
import { analysisLink } from "../study/link.js";
import { dialogOpener } from "../ui/dialog.js";
import { byId, messageOf, setText } from "../ui/dom.js";
import { failedToLoad, toast } from "../ui/notices.js";
import { HintCard } from "./hint.js";
import { siteCommands } from "./site.js";

/** @typedef {Awaited<ReturnType<typeof bindDialogs>>} Dialogs */
/** @typedef {(use: (dialogs: Dialogs) => unknown) => unknown} WithDialogs */

/** @param {Game} game */
export function bindCommands(game) {
  const { session, settings } = game;
  function review() {
    const id = session.state?.result?.id;
    goTo(id ? reviewLink(id) : pageLink("review"));
  }
  const withDialogs = loadDialogs(game, review);
  const openDaily = bindDaily(game);
  const commands = {
    ...gameCommands(game),
    ...helpCommands(game),
    swapTap: () => settings.update({ tapFlags: !settings.values.tapFlags }),
    switchView: bindSpace(game),

    chooseBoard: () => withDialogs(({ chooseBoard }) => chooseBoard()),
    calendar: () => openDaily({}),
    share: () => withDialogs(({ share }) => share()),
    statistics: () => withDialogs(({ statistics }) => statistics()),
    scores: () => withDialogs(({ scores }) => scores()),
    options: () => withDialogs(({ options }) => options()),
    ...siteCommands(),
    ...serverCommands(game),
    keys: dialogOpener("keys-dialog"),
    about: dialogOpener("about-dialog", () => setText(byId("version"), game.offer?.version ?? "")),

    review,
    relatives: () => goTo(pageLink("games")),
    race: () => goTo(pageLink("race")),
    puzzles: () => goTo(pageLink("puzzles")),
    drills: () => goTo(pageLink("drills")),
    progress: () => goTo(session.state ? progressLink(session.state.category) : pageLink("progress")),
    tutorial: () => goTo(pageLink("tutorial")),
  };
  game.controls.bind(commands, { escape: "dismiss" });
  game.offered.listen(() => followLink(game, withDialogs, openDaily));
  addEventListener("hashchange", () => followLink(game, withDialogs, openDaily));
}

/** Starting and pausing games. @param {Game} game */
function gameCommands(game) {
  const { session, consent } = game;
  /** @param {string} name @param {string} label @param {ClassicCommand} request */
  const starter =
    (name, label, request) =>
    (key = "") =>
      // The face stays in reach of a double click while the question shows.
      consent.requestStart({ name, label, give: () => game.start(request), mayBeSlip: !key });
  const pause = () => session.act({ type: session.state?.paused ? "resume" : "pause" });

  function daily() {
    const { state } = session;
    const request = /** @type {const} */ ({ type: "new", daily: true });
    // Asked for the game that it has, the application leaves it alone. A day is UTC's.
    if (state?.daily === new Date().toISOString().slice(0, 10))
      game.start({ ...request, board: state.board });
    else starter("Today's board", "Go on", request)();
  }

  return {
    restart: starter("A new game", "New game", { type: "new" }),
    replay: starter("Replaying", "Replay", { type: "replay" }),
    netlogo: starter("The NetLogo model", "Go on", { type: "new", board: "netlogo", rules: "netlogo" }),
    classic: starter("A classic game", "Go on", { type: "new", board: "beginner", rules: "classic" }),
    daily,
    pause,
    // In NetLogo, GO is a button that stays down until it is pressed again.
    go: () =>
      session.state?.rules === "netlogo" &&
      (session.state.awaiting_go ? session.act({ type: "go" }) : pause()),
  };
}

/** Whatever can cost a game its ranking, and so may have to ask first. @param {Game} game */
function helpCommands({ session, view, controls, watch, consent }) {
  const hints = new HintCard(session, view, controls);

  function hint() {
    const { state } = session;
    if (state?.cause) return hints.next();
    if (!state || isOver(state) || state.paused || state.awaiting_go) return;
    if (session.untouched) hints.next();
    else consent.request({ name: "A hint", label: "Show the hint", give: () => hints.next() });
  }

  function odds() {
    if (session.state?.overlay) session.act({ type: "overlay", on: false });
    else
      consent.request({
        name: "Seeing the odds",
        label: "Show the odds",
        give: () => session.act({ type: "overlay", on: true }),
      });
  }

  function analyse() {
    async function give() {
      if (!(await session.act({ type: "analyse" })) || !session.state) return;
      goTo(analysisLink(session.state.board, session.cells, session.state.prior));
    }
    // Before the first click there is nothing to be helped with.
    if (session.untouched) give();
    else consent.request({ name: "Analysing", label: "Analyse", give });
  }

  function undo(_key = "", isHeld = false) {
    const give = () => session.act({ type: "undo" });
    if (session.idle && !session.state?.can_undo) return;
    consent.request({ name: "Undoing", label: "Undo", give, routine: true, mayBeSlip: isHeld });
  }

  function toggleWatch() {
    const give = () => watch.toggle();
    if (watch.running) give();
    else consent.request({ name: "Watching the computer", label: "Watch", give, routine: true });
  }

  function step() {
    const give = () => watch.step();
    consent.request({ name: "The computer's move", label: "Let it move", give, routine: true });
  }

  return {
    hint,
    hintBack: () => hints.back(),
    accept: () => consent.accept(),
    dismiss: () => (consent.asking ? consent.decline() : hints.dismiss()),
    odds,
    analyse,
    undo,
    watch: toggleWatch,
    step,
  };
}

/** The larger dialogs load once the first board is drawn. @param {Game} game @param {() => void} review @returns {WithDialogs} */
function loadDialogs(game, review) {
  /** @type {Promise<Dialogs> | undefined} */
  let loading;
  /** @type {Dialogs | undefined} */
  let dialogs;
  async function load() {
    const { bindDialogs } = await import("./dialogs.js");
    dialogs = await bindDialogs(game, review);
    return dialogs;
  }
  game.view.painted.listen(() => {
    if (loading) return;
    loading = load();
    // A failure is told when a dialog is asked for.
    loading.catch(() => {});
  });
  return (use) => {
    // At once if they are there, so that the next key goes to the dialog.
    if (dialogs) return use(dialogs);
    loading ??= load();
    return loading.then(use, failedToLoad);
  };
}

/**
 * Do what the page's address asks for, once: `#code=CODE`, `#guest=KEY`, `#daily=DAY&board=BOARD` or `?mode=MODE`.
 * @param {Game} game @param {WithDialogs} withDialogs @param {ReturnType<typeof bindDaily>} openDaily
 */
function followLink(game, withDialogs, openDaily) {
  const code = currentFragment().match(/^code=(.*)/)?.[1];
  const guest = currentFragment().match(/^guest=(.*)/)?.[1];
  const mode = queryFields().get("mode");
  const { daily, board } = Object.fromEntries(fragmentFields());
  if (code === undefined && !mode && !guest && !daily) return;
  // Or a reload would deal it again.
  showFragment("");
  if (code !== undefined) withDialogs(({ receive }) => receive(code));
  else if (daily) openDaily({ day: daily, board });
  else if (guest)
    import("../ui/private-link.js")
      .then(({ followPrivateLink }) => followPrivateLink(guest))
      .catch((error) => toast(messageOf(error)));
  // A game in progress is never ended unasked.
  else if (mode && game.session.state?.status === "playing")
    withDialogs(({ chooseBoard }) => chooseBoard(mode));
  else game.start({ type: "new", rules: "classic", mode });
}
