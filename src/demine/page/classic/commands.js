/** @import { BoardView } from "../board/view.js" */
/** @import { GameGestures } from "./gestures.js" */
/** @import { ClassicCommand, Offer } from "../generated/types.js" */
/** @import { Settings } from "../settings.js" */
/** @import { GameSession } from "./session.js" */
/** @import { Consent } from "./consent.js" */
/** @import { bindExtras } from "./extras.js" */
/** @import { HintCard } from "./hint.js" */
/** @import { Watch } from "./watch.js" */
import { goTo, pageLink, progressLink, reviewLink } from "../addresses.js";
import { ZOOM_KEYS, zoomCommands } from "../input/buttons.js";
import { isOver } from "../net/protocol.js";
import { analysisLink } from "../study/link.js";
import { dialogOpener } from "../ui/dialog.js";
import { messageOf } from "../ui/dom.js";
import { toast } from "../ui/notices.js";

/** @type {Record<string, Exclude<keyof Commands, "receive" | "tryMode"> | undefined>} */
export const SHORTCUTS = {
  f2: "restart",
  f3: "replay",
  u: "undo",
  p: "pause",
  g: "go",
  w: "watch",
  s: "step",
  h: "hint",
  escape: "dismiss",
  backspace: "hintBack",
  r: "odds",
  a: "analyse",
  i: "statistics",
  v: "review",
  l: "share",
  b: "chooseBoard",
  t: "scores",
  o: "options",
  d: "switchView",
  ...ZOOM_KEYS,
  0: "zoomToFit",
  "?": "keys",
};

/** @typedef {ReturnType<typeof createCommands>} Commands */
/** @typedef {Awaited<ReturnType<typeof bindExtras>>} Dialogs */

/**
 * Everything that a button or a key can ask for, apart from playing a cell.
 * @param {{session: GameSession, view: BoardView, gestures: GameGestures, settings: Settings, watch: Watch, hints: HintCard, consent: Consent, switchView: () => void}} parts
 * @param {() => Offer | null} options
 */
export function createCommands(
  { session, view, gestures, settings, watch, hints, consent, switchView },
  options,
) {
  /** @param {ClassicCommand} request */
  async function start(request) {
    gestures.interrupted.emit();
    const refusal = await session.start(request);
    if (refusal) toast(refusal);
  }
  /** @param {string} name @param {string} label @param {ClassicCommand} request */
  const starter =
    (name, label, request) =>
    (key = "") =>
      // The face stays in reach of a double click while the question shows.
      consent.requestStart({ name, label, give: () => start(request), mayBeSlip: !key });
  const pause = () => session.act({ type: session.state?.paused ? "resume" : "pause" });

  /** @type {Promise<Dialogs> | undefined} */
  let loading;
  /** @type {Dialogs | undefined} */
  let dialogs;
  async function load() {
    const { bindExtras } = await import("./extras.js");
    dialogs = await bindExtras({ session, view, settings, review }, options);
    return dialogs;
  }
  view.painted.listen(() => {
    if (loading) return;
    loading = load();
    // A failure is told when a dialog is asked for.
    loading.catch(() => {});
  });
  /** At once if they are there, so that the next key goes to the dialog. @param {(dialogs: Dialogs) => unknown} use */
  function withDialogs(use) {
    if (dialogs) return use(dialogs);
    loading ??= load();
    return loading.then(use, (error) =>
      toast(`That did not load; reload the page to try again. ${messageOf(error)}`),
    );
  }
  /** @param {string} [mode] */
  const chooseBoard = (mode) => withDialogs((dialogs) => dialogs.chooseBoard(mode));

  function hint() {
    const { state } = session;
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
      goTo(analysisLink(session.state.board, session.cells));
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

  function daily() {
    const { state } = session;
    const request = /** @type {const} */ ({ type: "new", daily: true });
    // Asked for the game that it has, the server leaves it alone. A day is UTC's.
    if (state?.daily === new Date().toISOString().slice(0, 10)) start({ ...request, board: state.board });
    else starter("Today's board", "Go on", request)();
  }

  function review() {
    const id = session.state?.result?.id;
    goTo(id ? reviewLink(id) : pageLink("review"));
  }

  return {
    restart: starter("A new game", "New game", { type: "new" }),
    replay: starter("Replaying", "Replay", { type: "replay" }),
    netlogo: starter("The NetLogo model", "Go on", { type: "new", board: "netlogo", rules: "netlogo" }),
    classic: starter("A classic game", "Go on", { type: "new", board: "beginner", rules: "classic" }),
    daily,
    /** A game in progress is never ended unasked. @param {string} mode */
    tryMode: (mode) =>
      session.state?.status === "playing"
        ? chooseBoard(mode)
        : start({ type: "new", rules: "classic", mode }),
    share: () => withDialogs(({ share }) => share()),
    /** @param {string} code */
    receive: (code) => withDialogs(({ receive }) => receive(code)),
    hint,
    hintBack: () => hints.back(),
    accept: () => consent.accept(),
    dismiss: () => (consent.asking ? consent.decline() : hints.dismiss()),
    odds,
    analyse,
    statistics: () => withDialogs(({ statistics }) => statistics()),
    review,
    relatives: () => goTo(pageLink("games")),
    drills: () => goTo(pageLink("drills")),
    progress: () => goTo(session.state ? progressLink(session.state.category) : pageLink("progress")),
    tutorial: () => goTo(pageLink("tutorial")),
    undo,
    pause,
    // In NetLogo, GO is a button that stays down until it is pressed again.
    go: () =>
      session.state?.rules === "netlogo" &&
      (session.state.awaiting_go ? session.act({ type: "go" }) : pause()),
    watch: toggleWatch,
    step,
    swapTap: () => settings.update({ tapFlags: !settings.values.tapFlags }),
    ...zoomCommands(view),
    switchView,
    menu: dialogOpener("menu-dialog"),
    chooseBoard: () => chooseBoard(),
    scores: () => withDialogs(({ scores }) => scores()),
    options: () => withDialogs((dialogs) => dialogs.options()),
    keys: dialogOpener("keys-dialog"),
    about: dialogOpener("about-dialog"),
  };
}
