/** @import { Game } from "./game.js" */
/** @import { ClassicCommand } from "../generated/types.js" */

import {
  DIFFICULTY_NOTES,
  FIRST_CLICK_NAMES,
  MODE_NAMES,
  MODE_NOTES,
  NO_GUESS,
} from "../generated/constants.js";
import { Picker } from "../picker/picker.js";
import { dialogOpener } from "../ui/dialog.js";
import { byId, choice, chosen, make, setText } from "../ui/dom.js";
import { capital, wordsFor } from "../ui/words.js";

const RANGE_NOTE = "3BV is the fewest left clicks that clear a board. Each range has its own best times.";
const NO_RANGE_NOTE = "The mines move in this mode, so it cannot keep to a 3BV range.";

/**
 * The dialog that starts a game on another board or in another mode.
 * @param {Game} game
 */
export function boardChooser(game) {
  const { session } = game;
  const form = byId("board-form", HTMLFormElement);
  const picker = new Picker(form, () => game.offer);
  const seed = byId("seed", HTMLInputElement);
  const firstClick = byId("first-click", HTMLSelectElement);
  /** Kept through modes that do not allow it. */
  let preferredFirstClick = "";
  const bbbv = ["least-bbbv", "most-bbbv"].map((id) => byId(id, HTMLInputElement));
  /** Whether the range is still the last game's, which suits no other board. */
  let isRangeInherited = false;

  function showMode() {
    const mode = chosen(form, "mode");
    byId("difficulty").hidden = mode !== NO_GUESS;
    setText(byId("difficulty-note"), wordsFor(DIFFICULTY_NOTES, chosen(form, "difficulty")));
    const offered = game.offer?.modes.find(({ name }) => name === mode);
    for (const input of bbbv) input.disabled = !offered?.takes_bbbv_range;
    setText(byId("bbbv-note"), offered?.takes_bbbv_range ? RANGE_NOTE : NO_RANGE_NOTE);
    const allowed = offered?.first_clicks ?? [];
    firstClick.replaceChildren(...allowed.map((rule) => new Option(FIRST_CLICK_NAMES[rule], rule)));
    firstClick.value = allowed.some((rule) => rule === preferredFirstClick)
      ? preferredFirstClick
      : allowed[0];
  }

  /** @param {Extract<ClassicCommand, {type: "new"}>} request */
  async function start(request) {
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    const board = await picker.read();
    const refusal = board && (await session.start({ ...request, board }));
    form.ariaBusy = null;
    setText(byId("board-error"), capital(refusal ?? ""));
    if (refusal || !board) return;
    byId("board-dialog", HTMLDialogElement).close();
    byId("board").focus();
  }

  byId("modes").onchange = byId("difficulties").onchange = showMode;
  firstClick.onchange = () => {
    preferredFirstClick = firstClick.value;
  };
  form.oninput = ({ target }) => {
    setText(byId("board-error"), "");
    if (!(target instanceof Element)) return;
    if (isRangeInherited && target.closest("#shapes, #sizing")) for (const input of bbbv) input.value = "";
    if (bbbv.some((input) => input === target)) isRangeInherited = false;
  };
  // A browser cannot point at a mistake in a field that is folded away.
  for (const input of bbbv)
    input.oninvalid = () => {
      byId("rare-settings", HTMLDetailsElement).open = true;
    };
  form.onsubmit = (event) => {
    event.preventDefault();
    const mode = chosen(form, "mode");
    start({
      type: "new",
      rules: "classic",
      mode,
      difficulty: (mode === NO_GUESS && chosen(form, "difficulty")) || undefined,
      first_click: firstClick.value,
      seed: seed.value.trim() || null,
      bbbv_range: bbbv.map(({ disabled, value }) => (disabled || !value ? "" : Number(value))).join("-"),
    });
  };
  byId("play-daily").onclick = () => form.reportValidity() && start({ type: "new", daily: true });

  const open = dialogOpener("board-dialog");

  /** @param {string} [mode] to offer in place of the one in force */
  return (mode) => {
    const [state, offer] = [session.state, game.offer];
    if (!state || !offer) return;
    const { usual } = state;
    picker.show(usual.board);
    const picked = offer.modes.some(({ name }) => name === mode) ? mode : usual.mode;
    const modes = offer.modes.map(({ name }) => {
      const note = make("span", { className: "note" }, MODE_NOTES[name] ?? "");
      return choice("mode", name, name === picked, MODE_NAMES[name], note);
    });
    byId("modes").replaceChildren(...modes);
    const difficulties = ["", ...offer.difficulties].map((name) =>
      choice("difficulty", name, name === (usual.difficulty ?? ""), capital(name || "any")),
    );
    byId("difficulties").replaceChildren(...difficulties);
    if (usual.rules === "classic" || !preferredFirstClick) preferredFirstClick = usual.first_click;
    showMode();
    seed.value = "";
    const { least = 1, most = null } = usual.bbbv_range;
    [bbbv[0].value, bbbv[1].value] = [least > 1 ? String(least) : "", String(most ?? "")];
    isRangeInherited = bbbv.some(({ value }) => value);
    if (isRangeInherited) byId("rare-settings", HTMLDetailsElement).open = true;
    setText(byId("last-seed"), state.result?.seed ? `This game's was ${state.result.seed}.` : "");
    setText(byId("board-error"), "");
    open();
  };
}
