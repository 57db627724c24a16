/** @import { Look } from "../../board/scene.js" */
/** @import { BareBoard } from "../../frame/board.js" */
/** @import { Draft } from "../analysis/draft.js" */
import { penOf } from "../../board/sprites.js";
import { COVERED, DOUBTFUL, FLAG, OUT_OF_SIGHT } from "../../generated/constants.js";
import { Signal } from "../../signal.js";
import { byId, make, setShown, setText } from "../../ui/dom.js";
import { contentOf, say } from "../../ui/speech.js";
import { capital, plural } from "../../ui/words.js";

const CODES = [COVERED, FLAG, 0, 1, 2, 3, 4, 5, 6, 7, 8];
const SAMPLE_SIDE = 96;

/** @param {number} code */
const nameOf = (code) => (code === FLAG ? "a flag" : contentOf(code));

/** @param {string} words @param {() => unknown} onclick @param {Partial<HTMLButtonElement>} [more] */
export const button = (words, onclick, more) => make("button", { type: "button", onclick, ...more }, words);

/** The bar under a screenshot. It asks about one cell at a time, the doubtful ones first, and a tile answers. */
export class Corrector {
  /** Another cell has been picked, or none. */
  picked = new Signal();

  #draft;
  #board;
  /** @type {number | null} */
  #cell = null;
  #sample = make("canvas", { id: "sample", width: SAMPLE_SIDE, height: SAMPLE_SIDE });
  #question = make("b", { id: "question" });
  #all = make("input", { type: "checkbox", id: "all-alike", checked: true });
  #others = make("span");
  #allLabel = make("label", {}, this.#all, this.#others);
  #yes = button("Yes", () => this.confirm(), {
    id: "confirm",
    className: "primary",
    title: "It is right (C)",
  });
  #tiles = make("div", { id: "tiles", role: "group", ariaLabel: "What it really is" });
  /** Shown while there are other doubts than those that are asked about. @readonly */
  allRight = button("", () => this.#confirmAll(), { id: "all-right", hidden: true });
  /** @readonly */
  element = make(
    "div",
    { id: "corrector", hidden: true },
    make("div", {}, this.#sample, make("div", {}, this.#question, this.#allLabel), this.#yes),
    this.#tiles,
  );

  /** @param {Draft} draft @param {BareBoard} board */
  constructor(draft, board) {
    this.#draft = draft;
    this.#board = board;
    this.#all.onchange = () => this.picked.emit();
  }

  get isAsking() {
    return this.#cell !== null;
  }

  /** The palette's picture of a code. It has none for a 9, which can still be typed. @param {number} code */
  tileOf = (code) =>
    /** @type {HTMLCanvasElement | null} */ (byId("palette").querySelector(`[value="${code}"] ~ canvas`));

  /** Go to the next doubt, if the position has one. */
  follow() {
    const { cells, picture } = this.#draft.now;
    const doubts = picture ? [...cells.keys()].filter((cell) => cells[cell] === DOUBTFUL) : [];
    // Numbers prove things, so they come first.
    this.#ask(doubts.find((cell) => picture && picture.guesses[cell] < COVERED) ?? doubts.at(0) ?? null);
  }

  /** Picking a cell again lets it go. @param {number} cell */
  pick(cell) {
    const { cells } = this.#draft.now;
    if (cells[cell] === OUT_OF_SIGHT || (cell === this.#cell && cells[cell] !== DOUBTFUL)) this.follow();
    else this.#ask(cell);
    this.picked.emit();
  }

  /** The cells that a correction of this one changes. @param {number} cell */
  reach(cell) {
    const { cells, picture } = this.#draft.now;
    return picture && this.#all.checked ? picture.alike(cells, cell) : [cell];
  }

  confirm() {
    const { cells, picture } = this.#draft.now;
    if (picture && this.#cell !== null) this.#answer(picture.codeOf(cells, this.#cell));
  }

  /** Rings the cells that an answer would change. @type {Look["over"]} */
  drawReach = (pen, { camera }) => {
    const { geometry, scale, density } = camera;
    for (const cell of this.#cell === null ? [] : this.reach(this.#cell)) {
      const [x, y] = camera.toCanvas([geometry.x[cell] - 0.5, geometry.y[cell] - 0.5]);
      const width = (cell === this.#cell ? 3 : 1) * density;
      // Clear of the cell, whose own marks must show.
      const out = cell === this.#cell ? width : 0;
      for (const [colour, extra] of /** @type {const} */ ([
        ["#ffffff", 2 * density],
        ["#b0159b", 0],
      ])) {
        pen.strokeStyle = colour;
        pen.lineWidth = width + extra;
        pen.strokeRect(x - out, y - out, scale + 2 * out, scale + 2 * out);
      }
    }
  };

  #confirmAll() {
    const { cells, picture } = this.#draft.now;
    if (picture) this.#draft.rewrite(cells.map((_, cell) => picture.codeOf(cells, cell)));
  }

  /** @param {number} code */
  #answer(code) {
    if (this.#cell === null) return;
    const before = this.#draft.now;
    this.#draft.write(this.reach(this.#cell), code);
    if (this.#draft.now !== before) return;
    this.follow();
    this.picked.emit();
  }

  /** @param {number | null} cell */
  #ask(cell) {
    const { cells, picture } = this.#draft.now;
    const hadFocus = [this.element, this.allRight].some((each) => each.contains(document.activeElement));
    this.#cell = picture ? cell : null;
    setShown(this.element, this.isAsking);
    setShown(this.allRight, false);
    if (hadFocus) (this.isAsking ? this.#yes : this.#board.view.canvas).focus();
    if (!picture || cell === null) return;
    const code = picture.codeOf(cells, cell);
    const others = picture.alike(cells, cell).length - 1;
    const doubts = cells.filter((each) => each === DOUBTFUL).length;
    const question = `Is this ${code > 0 && code < COVERED ? (code === 8 ? "an " : "a ") : ""}${nameOf(code)}?`;
    picture.drawCell(penOf(this.#sample), cell, 0, 0, SAMPLE_SIDE);
    this.#question.replaceChildren(
      question,
      " ",
      make("span", { className: "note" }, doubts ? `${doubts} in doubt` : ""),
    );
    setText(this.allRight, `All ${doubts} are right`);
    const asked = picture.alike(cells, cell).filter((each) => cells[each] === DOUBTFUL).length;
    setShown(this.allRight, doubts > Math.max(asked, 1));
    setText(this.#others, `And ${others} like it`);
    setShown(this.#allLabel, others > 0);
    this.#tiles.replaceChildren(...CODES.map((each) => this.#tileButton(each, each === code)));
    this.#board.view.moveCamera((camera) => camera.show([cell]));
    const place = this.#board.view.camera?.geometry.label(cell) ?? "";
    say(`${capital(place)}. ${question}${doubts ? ` ${plural(doubts, "cell")} in doubt.` : ""}`);
  }

  /** @param {number} code @param {boolean} isPresent */
  #tileButton(code, isPresent) {
    const name = capital(nameOf(code));
    const tile = button("", () => this.#answer(code), {
      ariaLabel: name,
      title: name,
      ariaCurrent: String(isPresent),
    });
    const face = tile.appendChild(make("canvas", { width: SAMPLE_SIDE, height: SAMPLE_SIDE }));
    const art = this.tileOf(code);
    if (art) penOf(face).drawImage(art, 0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
    return tile;
  }
}
