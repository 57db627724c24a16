/** @import { Options } from "../net/protocol.js" */
/** @import { Settings } from "../settings.js" */
/** @import { Table } from "../table.js" */
import { themeFor } from "../art/themes.js";
import { drawPreview } from "../board/preview.js";
import { dialogOpener } from "./dialog.js";
import { byId, choice, make, setText } from "./dom.js";
import { capital, firstClickName, partsOf, shapeName, sizeName } from "./words.js";

const CUSTOM = "custom";

/**
 * The dialog that starts a game on another board.
 * @param {Table} table @param {Settings} settings @param {() => Options | null} options
 */
export function boardChooser(table, settings, options) {
  const form = byId("board-form", HTMLFormElement);
  const [width, height, mines, seed] = ["width", "height", "mines", "seed"].map((id) =>
    byId(id, HTMLInputElement),
  );
  const firstClick = byId("first-click", HTMLSelectElement);
  /** @param {string} group */
  const chosen = (group) => String(new FormData(form).get(group));
  const levels = () => options()?.shapes.find(({ name }) => name === chosen("shape"))?.levels ?? {};
  const size = () => `${width.valueAsNumber}x${height.valueAsNumber}/${mines.valueAsNumber}`;

  /** @param {string | undefined} board */
  function showSize(board) {
    if (!board) return;
    const parts = partsOf(board);
    [width.value, height.value, mines.value] = [parts.width, parts.height, parts.mines];
  }

  /** List the chosen shape's levels, and pick the one that has the size in the fields. */
  function showLevels() {
    const all = Object.entries(levels());
    const level = all.find(([, board]) => board.split(":").at(-1) === size())?.[0] ?? CUSTOM;
    const cards = [...all.map(([name, board]) => [name, sizeName(board)]), [CUSTOM, "Any size"]].map(
      ([name, note]) =>
        choice("level", name, name === level, capital(name), make("span", { className: "note" }, note)),
    );
    byId("levels").replaceChildren(...cards);
  }

  byId("shapes").onchange = () => {
    showSize(levels()[chosen("level")]);
    showLevels();
  };
  byId("levels").onchange = () => showSize(levels()[chosen("level")]);
  for (const field of [width, height, mines]) field.oninput = showLevels;
  form.oninput = () => setText(byId("board-error"), "");
  form.onsubmit = async (event) => {
    event.preventDefault();
    const refusal = await table.start({
      type: "new",
      board: `${chosen("shape")}:${size()}`,
      rules: "classic",
      first_click: firstClick.value,
      seed: seed.value.trim() || null,
    });
    setText(byId("board-error"), capital(refusal ?? ""));
    if (refusal) return;
    byId("board-dialog", HTMLDialogElement).close();
    byId("board").focus();
  };

  return dialogOpener("board-dialog", () => {
    const [state, offer] = [table.state, options()];
    if (!state || !offer) return;
    const shape = partsOf(state.board).shape || offer.shapes[0].name;
    const cards = offer.shapes.map(({ name }) => {
      const picture = make("canvas");
      drawPreview(picture, name, themeFor(settings.values.theme));
      return choice("shape", name, name === shape, picture, shapeName(name));
    });
    byId("shapes").replaceChildren(...cards);
    showSize(state.board);
    showLevels();
    firstClick.replaceChildren(...offer.first_clicks.map((rule) => new Option(firstClickName(rule), rule)));
    firstClick.value = state.rules === "classic" ? state.first_click : "safe";
    seed.value = "";
    setText(byId("last-seed"), state.result?.seed ? `This game's was ${state.result.seed}.` : "");
    setText(byId("board-error"), "");
  });
}
