/** @import { Offer } from "../generated/types.js" */

import { NEIGHBORHOOD_NAMES } from "../generated/constants.js";
import { byId, choice, chosen, make } from "../ui/dom.js";
import { capital, levelsOf, partsOf, shapeOf, wordsFor } from "../ui/words.js";
import { shapeGallery } from "./gallery.js";
import { Outline } from "./outline.js";
import { Preview } from "./preview.js";

const CUSTOM = "custom";
const SIDES = ["width", "height", "depth"];

/** @param {string} id */
function numberField(id) {
  const input = make("input", { id, type: "number", required: true });
  return { input, label: make("label", {}, `${capital(id)} `, input) };
}

/** @param {string} legend @param {HTMLElement} cards */
const group = (legend, cards) => make("fieldset", {}, make("legend", {}, legend), cards);

/**
 * The fields that choose a board: its shape, its neighbours, and a level, a size or an outline.
 * The form must hold an empty `#shapes` and `#sizing`.
 */
export class Picker {
  #form;
  #options;
  #pickShape = shapeGallery(byId("shapes"));
  #neighborhoods = make("div", { id: "neighborhoods", className: "choices" });
  #levelCards = make("div", { id: "levels", className: "choices" });
  #sides = SIDES.map(numberField);
  #mines = numberField("mines");
  #outline = new Outline();
  #drawnRow = make("label", { id: "drawn-row" }, this.#outline.toggle, "Draw the outline");
  #drawing = make("label", { id: "drawing-field" }, "Type # for a cell and . for a gap", this.#outline.text);
  #preview = new Preview();
  #fold = make("details", {}, make("summary", {}, "Size and neighbours"));
  #needsMines;
  /** @type {Record<string, string>} */
  #levels = {};
  /** The size of each level's board, in words. @type {Record<string, string>} */
  #sizes = {};
  /** The grid that the drawing makes, if it makes one. */
  #drawnGrid = "";
  /** @type {Promise<unknown>} */
  #updated = Promise.resolve();

  /** @param {HTMLFormElement} form @param {() => Offer | null} options */
  constructor(form, options, needsMines = true) {
    this.#form = form;
    this.#options = options;
    this.#needsMines = needsMines;
    if (!needsMines) Object.assign(this.#mines.input, { required: false, placeholder: "Any" });
    const numbers = [...this.#sides, this.#mines];
    const fields = make("div", { className: "fields" }, this.#drawing, ...numbers.map(({ label }) => label));
    this.#fold.append(
      make("div", { id: "size" }, make("div", {}, fields, this.#drawnRow), this.#preview.element),
      this.#outline.error,
      group("Neighbours", this.#neighborhoods),
    );
    byId("sizing").append(group("Level", this.#levelCards), this.#fold);
    // A browser cannot point at a mistake in a field that is folded away.
    this.#fold.addEventListener("invalid", () => this.#unfold(), true);

    const update = () => {
      this.#updated = this.#update(chosen(form, "level"));
    };
    byId("shapes").onchange = () => {
      this.#listNeighborhoods(chosen(form, "neighborhood"));
      update();
    };
    this.#neighborhoods.onchange = this.#outline.text.oninput = update;
    // A count of mines for one outline means nothing for another.
    this.#outline.toggle.onchange = () => {
      const level = chosen(form, "level");
      this.#updated = this.#update(level === CUSTOM ? Object.keys(this.#levels)[0] : level);
    };
    this.#levelCards.onchange = () => {
      const level = chosen(form, "level");
      if (level === CUSTOM) this.#unfold();
      this.#fill(this.#levels[level]);
      this.#preview.show(this.#grid);
    };
    for (const { input } of numbers) input.oninput = () => this.#listLevels();
  }

  /** @param {string} board */
  show(board) {
    const { neighborhood, mask } = partsOf(board);
    this.#pickShape(this.#options()?.shapes ?? [], shapeOf(board, this.#options()));
    this.#listNeighborhoods(neighborhood);
    this.#outline.toggle.checked = !!mask;
    this.#fill(board);
    // A position to analyse is seldom of a level's size.
    this.#fold.open = !this.#needsMines || !!neighborhood || !!mask;
    const update = () => this.#update(CUSTOM);
    this.#updated = mask ? this.#outline.copy(board.split("/")[0]).then(update) : update();
  }

  /** Such as `hex:9x9/10`, with `?` for mines that are left empty. Null if the drawing has been refused. */
  async read() {
    await this.#updated;
    const grid = this.#grid;
    if (!grid) {
      this.#unfold();
      this.#outline.text.focus();
    }
    return grid ? `${grid}/${this.#mineCount}` : null;
  }

  #unfold() {
    this.#fold.open = true;
  }

  get #shape() {
    return this.#options()?.shapes.find(({ name }) => name === chosen(this.#form, "shape"));
  }

  get #kind() {
    return [this.#shape?.name, chosen(this.#form, "neighborhood")].filter(Boolean).join("+");
  }

  get #drawn() {
    return this.#outline.toggle.checked && !!this.#shape?.takes_mask;
  }

  get #grid() {
    const sides = this.#sides.slice(0, this.#shape?.dimensions).map(({ input }) => input.valueAsNumber);
    return this.#drawn ? this.#drawnGrid : `${this.#kind}:${sides.join("x")}`;
  }

  get #mineCount() {
    return this.#mines.input.value ? this.#mines.input.valueAsNumber : "?";
  }

  /** @param {string | undefined} board */
  #fill(board) {
    if (!board) return;
    const { sides, mines } = partsOf(board);
    sides.forEach((side, i) => {
      this.#sides[i].input.value = side;
    });
    this.#mines.input.value = mines;
  }

  /** @param {string} wanted kept if the shape has it */
  #listNeighborhoods(wanted) {
    const names = ["", ...(this.#shape?.neighborhoods.map(({ name }) => name) ?? [])];
    const picked = names.includes(wanted) ? wanted : "";
    const cards = names.map((name) =>
      choice("neighborhood", name, name === picked, wordsFor(NEIGHBORHOOD_NAMES, name)),
    );
    this.#neighborhoods.replaceChildren(...cards);
  }

  /** Follow a change of shape, neighbours or outline. @param {string} level the one to stay on */
  async #update(level) {
    const [shape, drawn] = [this.#shape, this.#drawn];
    this.#sides.forEach(({ input, label }, i) => {
      label.hidden = input.disabled = drawn || i >= (shape?.dimensions ?? 0);
    });
    this.#drawnRow.hidden = !shape?.takes_mask;
    this.#drawing.hidden = this.#outline.error.hidden = !drawn;
    let levels = levelsOf(shape, chosen(this.#form, "neighborhood"));
    let sizes = this.#options()?.sizes ?? {};
    this.#sides[2].input.value ||= partsOf(Object.values(levels)[0] ?? "").sides[2] ?? "";
    if (drawn) {
      this.#drawnGrid = "";
      const mask = await this.#outline.read(this.#kind);
      if (!mask || !this.#drawn) return;
      [this.#drawnGrid, levels, sizes] = [mask.grid, mask.levels, mask.sizes];
    }
    [this.#levels, this.#sizes] = [levels, sizes];
    this.#fill(levels[level]);
    this.#listLevels(level);
  }

  /** List the levels, and pick the one that the fields describe. @param {string} [preferred] among equals */
  #listLevels(preferred = "") {
    const size = `${this.#grid.split(":").at(-1)}/${this.#mineCount}`;
    const names = Object.keys(this.#levels);
    const level =
      [preferred, ...names].find((name) => this.#levels[name]?.split(":").at(-1) === size) ?? CUSTOM;
    if (level === CUSTOM) this.#unfold();
    const cards = [...names, CUSTOM].map((name) => {
      const note = make(
        "span",
        { className: "note" },
        name === CUSTOM ? "Any size" : this.#sizes[this.#levels[name]],
      );
      return choice("level", name, name === level, capital(name), note);
    });
    this.#levelCards.replaceChildren(...cards);
    this.#preview.show(this.#grid);
  }
}
