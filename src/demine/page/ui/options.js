/** @import { Offer } from "../generated/types.js" */
/** @import { Settings } from "../settings.js" */
/** @import { Table } from "../table.js" */
import { THEMES, themeFor } from "../art/themes.js";
import { drawPreview } from "../board/preview.js";
import { dialogOpener } from "./dialog.js";
import { byId, choice, make, setText } from "./dom.js";
import { bindName } from "./name.js";
import { privateLinkFields } from "./private-link.js";
import { capital } from "./words.js";

/**
 * The dialog of options. Each takes effect at once.
 * @param {Table} table @param {Settings} settings @param {() => Offer | null} options
 */
export function optionsDialog(table, settings, options) {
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
  const player = byId("player", HTMLInputElement);
  bindName(player, byId("player-error"));

  const showPrivateLink = privateLinkFields();

  function show() {
    const values = new Map(Object.entries(settings.values));
    for (const input of inputs) {
      const value = values.get(String(input.dataset.setting));
      if (typeof value === "boolean") input.checked = value;
      else input.value = String(value);
    }
    setText(byId("hold-value"), `${settings.values.holdMs} ms`);
  }
  settings.changed.listen(show);

  return dialogOpener("options-dialog", () => {
    const current = themeFor(settings.values.theme);
    const shape = options()?.shapes[0].name;
    const cards = THEMES.map((theme) => {
      const picture = make("canvas");
      if (shape) drawPreview(picture, shape, theme);
      return choice("theme", theme.name, theme === current, picture, capital(theme.name));
    });
    byId("themes").replaceChildren(...cards);
    byId("own-theme").hidden = themeFor(current.name, table.state?.rules) === current;
    player.value = table.state?.player ?? "";
    setText(byId("player-error"), "");
    show();
    showPrivateLink();
  });
}
