/** The dialog in which the organiser chooses the board, the mode, the rounds and the cost of a mine. */

/** @import { Difficulty, Mode, Offer, RaceSettings } from "../generated/types.js" */
import {
  DIFFICULTIES,
  DIFFICULTY_NOTES,
  MODE_NAMES,
  MODE_NOTES,
  MOST_ROUNDS,
  NO_GUESS,
  PLAIN,
} from "../generated/constants.js";
import { call } from "../net/transport.js";
import { Picker } from "../picker/picker.js";
import { dialogOpener } from "../ui/dialog.js";
import { byId, choice, chosen, make, messageOf, setShown, setText } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { capital, plural, wordsFor } from "../ui/words.js";
import { mineCost } from "./words.js";

const ROUNDS = Array.from({ length: MOST_ROUNDS }, (_, i) => i + 1);
/** With 0, it ends the round. */
const MINE_SECONDS = [0, 5, 10, 30];
const MINUTES = [1, 2, 5, 10, 20, 60];

const form = byId("board-form", HTMLFormElement);
/** @type {Offer | null} */
let offer = null;
const picker = new Picker(form, () => offer);
const open = dialogOpener("board-dialog");

function showMode() {
  setShown(byId("difficulty"), chosen(form, "mode") === NO_GUESS);
  setText(byId("difficulty-note"), wordsFor(DIFFICULTY_NOTES, chosen(form, "difficulty")));
}
byId("modes").onchange = byId("difficulties").onchange = showMode;
form.oninput = () => setText(byId("board-error"), "");

/** @param {string} id @param {number[]} values @param {number} picked @param {(value: number) => string} name */
function fill(id, values, picked, name) {
  const all = [...new Set([...values, picked])].sort((a, b) => a - b);
  byId(id).replaceChildren(
    ...all.map((value) => new Option(name(value), String(value), false, value === picked)),
  );
}

/** @param {string} id */
const numberIn = (id) => Number(byId(id, HTMLSelectElement).value);

/**
 * @param {RaceSettings} settings to begin from @param {string} verb @param {boolean} startsOver whether a match is under way
 * @param {(settings: RaceSettings) => Promise<string | null>} use gives the refusal, if there is one
 */
export async function chooseSettings(settings, verb, startsOver, use) {
  try {
    offer ??= await call("boards.offer", {});
  } catch (error) {
    return toast(messageOf(error));
  }
  picker.show(settings.board);
  const modes = [NO_GUESS, PLAIN].map((name) =>
    choice(
      "mode",
      name,
      name === settings.mode,
      wordsFor(MODE_NAMES, name),
      make("span", { className: "note" }, wordsFor(MODE_NOTES, name)),
    ),
  );
  byId("modes").replaceChildren(...modes);
  const difficulties = ["", ...DIFFICULTIES].map((name) =>
    choice("difficulty", name, name === (settings.difficulty ?? ""), capital(name || "any")),
  );
  byId("difficulties").replaceChildren(...difficulties);
  fill("rounds", ROUNDS, settings.rounds, String);
  fill("mine-seconds", MINE_SECONDS, settings.mine_seconds ?? 0, mineCost);
  fill("minutes", MINUTES, settings.minutes, (minutes) => plural(minutes, "minute"));
  showMode();
  setText(byId("board-error"), "");
  setText(byId("save-race"), verb);
  setShown(byId("starts-over"), startsOver);

  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    const board = await picker.read();
    const mode = /** @type {Mode} */ (chosen(form, "mode"));
    const difficulty = /** @type {Difficulty | null} */ (
      (mode === NO_GUESS && chosen(form, "difficulty")) || null
    );
    const rest = {
      rounds: numberIn("rounds"),
      mine_seconds: numberIn("mine-seconds") || null,
      minutes: numberIn("minutes"),
    };
    const refusal = board && (await use({ board, mode, difficulty, ...rest }));
    form.ariaBusy = null;
    setText(byId("board-error"), capital(refusal ?? ""));
    if (board && !refusal) byId("board-dialog", HTMLDialogElement).close();
  };
  open();
}
