/** @import { Options } from "../net/protocol.js" */
/** @import { Settings } from "../settings.js" */
import { themeFor } from "../art/themes.js";
import { drawPreview } from "../board/preview.js";
import { byId, choice, chosen, make } from "./dom.js";
import { capital, partsOf, shapeName, sizeName } from "./words.js";

const CUSTOM = "custom";

/**
 * The fields of a form that choose a shape, and a level or a size.
 * @param {HTMLFormElement} form @param {Settings} settings @param {() => Options | null} options
 */
export function sizeFields(form, settings, options) {
  const [width, height, mines] = ["width", "height", "mines"].map((id) => byId(id, HTMLInputElement));
  const levels = () => options()?.shapes.find(({ name }) => name === chosen(form, "shape"))?.levels ?? {};
  const size = () =>
    `${width.valueAsNumber}x${height.valueAsNumber}/${mines.value ? mines.valueAsNumber : "?"}`;

  /** @param {string | undefined} board */
  function showSize(board) {
    if (!board) return;
    const parts = partsOf(board);
    [width.value, height.value, mines.value] = [parts.width, parts.height, parts.mines.replace("?", "")];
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
    showSize(levels()[chosen(form, "level")]);
    showLevels();
  };
  byId("levels").onchange = () => showSize(levels()[chosen(form, "level")]);
  for (const field of [width, height, mines]) field.oninput = showLevels;

  return {
    /** @param {string} board */
    show(board) {
      const shapes = options()?.shapes ?? [];
      const shape = partsOf(board).shape || shapes[0]?.name;
      const cards = shapes.map(({ name }) => {
        const picture = make("canvas");
        drawPreview(picture, name, themeFor(settings.values.theme));
        return choice("shape", name, name === shape, picture, shapeName(name));
      });
      byId("shapes").replaceChildren(...cards);
      showSize(board);
      showLevels();
    },
    /** Such as `hex:9x9/10`, with `?` for mines that are left empty. */
    read: () => `${chosen(form, "shape")}:${size()}`,
  };
}
