/** @import { Game } from "./game.js" */
import { themeFor } from "../art/themes.js";
import { drawPreview } from "../board/preview.js";
import { THEMES } from "../generated/constants.js";
import { openBackups } from "../ui/backup.js";
import { dialogOpener } from "../ui/dialog.js";
import { byId, choice, make, setText } from "../ui/dom.js";
import { bindName } from "../ui/name.js";
import { privateLinkFields } from "../ui/private-link.js";
import { capital } from "../ui/words.js";

const CELL_SIZES = [16, 18, 20, 22, 24, 26, 28, 30, 32, 36, 40, 44, 48, 56, 64];

/**
 * The dialog of options. Each takes effect at once.
 * @param {Game} game
 */
export function optionsDialog(game) {
  const { session, settings } = game;
  const inputs = [...byId("options-dialog").querySelectorAll("input")].filter(
    ({ dataset }) => dataset.setting,
  );
  for (const input of inputs) {
    input.oninput = () => {
      const value = input.type === "checkbox" ? input.checked : input.valueAsNumber;
      settings.update({ [String(input.dataset.setting)]: value });
    };
  }
  byId("themes").onchange = ({ target }) => {
    if (target instanceof HTMLInputElement) settings.update({ theme: target.value });
  };
  const cellSize = byId("cell-size", HTMLSelectElement);
  cellSize.append(...CELL_SIZES.map((size) => new Option(`${size} pixels`, String(size))));
  cellSize.onchange = () => settings.update({ cellSize: Number(cellSize.value) });
  const player = byId("player", HTMLInputElement);
  bindName(player, byId("player-error"));

  byId("backup").onclick = () => {
    byId("options-dialog", HTMLDialogElement).close();
    openBackups();
  };
  const showPrivateLink = privateLinkFields();

  function show() {
    const values = new Map(Object.entries(settings.values));
    for (const input of inputs) {
      const value = values.get(String(input.dataset.setting));
      if (typeof value === "boolean") input.checked = value;
      else input.value = String(value);
    }
    cellSize.value = String(settings.values.cellSize);
    setText(byId("hold-value"), `${settings.values.holdMs} ms`);
  }
  settings.changed.listen(show);

  return dialogOpener("options-dialog", () => {
    const current = themeFor(settings.values.theme);
    const shape = game.offer?.shapes[0].name;
    const cards = THEMES.map((theme) => {
      const picture = make("canvas");
      if (shape) drawPreview(picture, shape, theme);
      return choice("theme", theme.name, theme === current, picture, capital(theme.name));
    });
    byId("themes").replaceChildren(...cards);
    byId("own-theme").hidden = themeFor(current.name, session.state?.rules) === current;
    player.value = session.state?.player ?? "";
    setText(byId("player-error"), "");
    show();
    showPrivateLink();
  });
}
