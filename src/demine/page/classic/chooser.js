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
import { capital } from "../ui/words.js";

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

  function showMode() {
    const mode = chosen(form, "mode");
    byId("difficulty").hidden = mode !== NO_GUESS;
    setText(byId("difficulty-note"), DIFFICULTY_NOTES[chosen(form, "difficulty")] ?? "");
    const allowed = game.offer?.modes.find(({ name }) => name === mode)?.first_clicks ?? [];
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
  form.oninput = () => setText(byId("board-error"), "");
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
    setText(byId("last-seed"), state.result?.seed ? `This game's was ${state.result.seed}.` : "");
    setText(byId("board-error"), "");
    open();
  };
}
