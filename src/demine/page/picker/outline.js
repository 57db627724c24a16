import { call } from "../net/transport.js";
import { make, messageOf, setText } from "../ui/dom.js";
import { capital } from "../ui/words.js";
import { geometryOf } from "./sketch.js";

const EXAMPLE = [
  "..#######..",
  ".#########.",
  "###..#..###",
  "###########",
  "###########",
  "###########",
  "##.##.##.##",
].join("\n");

/** The box in which a mask is drawn as text. */
export class Outline {
  /** @readonly */
  toggle = make("input", { type: "checkbox", id: "drawn" });
  /** @readonly */
  text = make("textarea", { id: "drawing", rows: 7, wrap: "off", spellcheck: false, value: EXAMPLE });
  /** @readonly */
  error = make("p", { id: "drawing-error", className: "error", role: "alert" });
  #requests = 0;

  constructor() {
    this.text.autocapitalize = "off";
  }

  /** Write out the outline of a grid. @param {string} grid */
  async copy(grid) {
    const geometry = await geometryOf(grid);
    if (!geometry) return;
    /** @param {number} y */
    const row = (y) =>
      Array.from({ length: geometry.columns }, (_, x) => (geometry.cell(x, y) === null ? "." : "#")).join("");
    this.text.value = Array.from({ length: geometry.rows }, (_, y) => row(y)).join("\n");
  }

  /**
   * What the drawing makes of a shape. Null if it makes nothing, which is explained, or if it has since changed.
   * @param {string} kind
   */
  async read(kind) {
    const request = ++this.#requests;
    const mask = await call("boards.outline", { drawing: this.text.value, shape: kind }).catch(messageOf);
    if (request !== this.#requests) return null;
    setText(this.error, typeof mask === "string" ? capital(mask) : "");
    return typeof mask === "string" ? null : mask;
  }
}
