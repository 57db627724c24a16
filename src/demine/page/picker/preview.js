import { make, setText } from "../ui/dom.js";
import { partsOf, plural } from "../ui/words.js";
import { blankSketch, drawSketch, geometryOf } from "./sketch.js";

/** Past this many columns times rows times layers, a sketch is slow and shows nothing. */
const LARGEST_SIZE = 2500;

/** A sketch of the board that a form describes, with its count of cells and of neighbours. */
export class Preview {
  #svg = blankSketch();
  #caption = make("figcaption", { className: "note" });
  /** @readonly */
  element = make("figure", { id: "preview" }, this.#svg, this.#caption);
  /** @type {string | null} */
  #grid = null;

  /** @param {string} grid or nothing, while the form describes none */
  async show(grid) {
    if (grid === this.#grid) return;
    this.#grid = grid;
    const size = partsOf(grid).sides.reduce((product, side) => product * Number(side), 1);
    const geometry = size > 0 && size <= LARGEST_SIZE ? await geometryOf(grid) : null;
    if (grid !== this.#grid) return;
    if (geometry) drawSketch(this.#svg, geometry);
    else this.#svg.replaceChildren();
    const counts =
      geometry && `${plural(geometry.size, "cell")}, up to ${plural(geometry.mostNeighbors, "neighbour")}`;
    setText(this.#caption, counts ?? (size > LARGEST_SIZE ? "Too large for a preview" : ""));
  }
}
