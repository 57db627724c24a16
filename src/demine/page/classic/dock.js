/** @import { BoardView } from "../board/view.js" */
/** @import { Game } from "./game.js" */
import { setIcon } from "../art/icons.js";
import { byId, setText } from "../ui/dom.js";
import { whyUnranked } from "../ui/words.js";
import { MOVES_A_SECOND } from "./watch.js";

/** The button that takes the focus when its card replaces another. @type {Record<string, string | undefined>} */
const SUCCESSORS = { consent: "accept", hint: "hint-next" };
/** Between a tall card and the board, in CSS pixels. */
const GAP = 6;

/**
 * Under the board stands one thing: a question, a hint, the result, the computer's controls or the tools.
 * @param {Game} game
 */
export function bindDock({ session, settings, watch, consent, view, controls }) {
  const speed = byId("watch-speed", HTMLInputElement);
  speed.max = String(MOVES_A_SECOND.length - 1);
  speed.oninput = () => settings.update({ watchSpeed: speed.valueAsNumber });
  byId("watch-close").onclick = () => watch.close();

  /** All that `show` last drew from. Most clicks change none of it, and writing to the page is what costs. @type {unknown[]} */
  let drawn = [];

  function show() {
    const { state } = session;
    if (!state) return;
    const { status, result, paused, running, awaiting_go, can_undo, overlay, start, unranked } = state;
    const facts = [
      ...[status, result, paused, running, awaiting_go, can_undo, overlay, start, String(unranked)],
      ...[!!(state.hint || state.thinking), consent.asking, settings.values],
      ...[watch.open, watch.running, watch.commentary],
    ];
    if (facts.every((fact, i) => fact === drawn[i])) return;
    drawn = facts;
    const words = result?.words;
    const hint = !state.paused && (state.hint || state.thinking);
    const wanted = Object.entries({
      consent: consent.asking,
      hint,
      result: words,
      watch: watch.open,
      tools: true,
    });
    const shown = wanted.find(([, wants]) => wants)?.[0];
    const focused = document.activeElement?.closest("#dock > *");
    for (const [id] of wanted) byId(id).hidden = id !== shown;
    // The odds stay on the board under these cards, so their legend must stay too.
    const holder = byId(shown === "watch" || shown === "hint" ? shown : "tools");
    if (byId("captions").parentElement !== holder) holder.prepend(byId("captions"));
    // Or the next Enter, meant for a button, would open a cell.
    if (focused && focused.id !== shown) {
      const wasReason = focused.id === "hint" && state.cause;
      byId(wasReason ? "why" : (SUCCESSORS[shown ?? ""] ?? "board")).focus();
    }

    for (const [id, text] of Object.entries(words ?? {})) setText(byId(id), text);
    byId("result").dataset.outcome = state.result?.is_best ? "best" : state.status;
    byId("result").title = state.result?.seed ? `Seed ${state.result.seed}` : "";
    byId("take-back").hidden = !state.can_undo;
    for (const id of ["figures", "to-statistics", "to-review"])
      byId(id, HTMLButtonElement).disabled = !state.result?.id;

    byId("tap-switch").ariaChecked = String(settings.values.tapFlags);
    byId("undo", HTMLButtonElement).disabled = !state.can_undo;
    byId("pause", HTMLButtonElement).disabled = !state.running;
    byId("hint-button", HTMLButtonElement).disabled = state.paused || state.awaiting_go;
    byId("odds-button").ariaPressed = String(state.overlay);
    byId("start-caption").hidden = state.start === null;
    byId("paused").hidden = !state.paused;
    byId("unranked").hidden = state.unranked.length === 0;
    byId("unranked").title = whyUnranked(state.unranked);

    const run = byId("watch-run");
    setIcon(run, watch.running ? "pause" : "play");
    run.ariaLabel = watch.running ? "Stop the computer" : "Let the computer play";
    run.title = controls.keymap.titled(run.ariaLabel, "watch");
    speed.value = String(settings.values.watchSpeed);
    speed.ariaValueText = watch.rate === Infinity ? "Full speed" : `${watch.rate} a second`;
    setText(byId("watch-rate"), speed.ariaValueText);
    setText(byId("watch-bot"), state.bot ?? "");
    byId("watch-bot").title = state.bot ?? "";
    byId("watch-bot").hidden = !state.bot;
    setText(byId("watch-move"), watch.commentary);
  }

  for (const signal of [session.changed, settings.changed, watch.changed, consent.changed])
    signal.listen(show);
  const cards = ["consent", "hint", "result", "watch"].map((id) => byId(id));
  keepClearOf(view, cards);
}

/**
 * A tall card grows upwards from the dock. If it would cover cells, the board makes room until the card goes.
 * @param {BoardView} view @param {HTMLElement[]} cards
 */
function keepClearOf(view, cards) {
  const boardArea = byId("board-area");
  const main = boardArea.parentElement ?? boardArea;
  const dock = byId("dock");
  let room = 0;

  function check() {
    const { camera } = view;
    const card = cards.find(({ hidden }) => !hidden);
    if (!card) room = 0;
    else if (camera) {
      const { top, right } = boardArea.getBoundingClientRect();
      const { bottom } = main.getBoundingClientRect();
      const { geometry, density } = camera;
      const flatBottom = top + camera.toCanvas([0, geometry.height + geometry.fringe])[1] / density;
      // A solid can be turned to any height, and has controls under it.
      const boardBottom = geometry.solid ? bottom : flatBottom;
      // Its place by layout, which the way that it appears does not disturb. A welcome moves the page down.
      const cardTop = dock.getBoundingClientRect().top + card.offsetTop - dock.offsetTop;
      const covers = card.offsetLeft < right && cardTop < Math.min(bottom, boardBottom);
      if (covers) room += Math.ceil(bottom - cardTop) + GAP;
    }
    const margin = room ? `${room}px` : "";
    if (main.style.marginBottom !== margin) main.style.marginBottom = margin;
  }

  // A frame later: resizing the board from within an observer would be reported as a loop.
  const observer = new ResizeObserver(() => requestAnimationFrame(check));
  for (const card of cards) observer.observe(card);
  // A phone that is turned may have the card beside the board.
  addEventListener("resize", () => {
    room = 0;
    main.style.marginBottom = "";
    requestAnimationFrame(check);
  });
  view.painted.listen(() => cards.some(({ hidden }) => !hidden) && requestAnimationFrame(check));
}
