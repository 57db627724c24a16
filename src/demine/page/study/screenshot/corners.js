/** @import { Side } from "../../generated/types.js" */
import { clamp } from "../../board/camera.js";
import { penOf } from "../../board/sprites.js";
import { LONGEST_SIDE } from "../../generated/constants.js";
import { dialogOpener } from "../../ui/dialog.js";
import { make, messageOf, setShown, setText } from "../../ui/dom.js";
import { capital } from "../../ui/words.js";
import { button } from "./corrector.js";
import { SIDES } from "./picture.js";

/** @typedef {{box: [number, number, number, number], size: [number, number], cut: Side[]}} Corners */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LEAP = 20;
/** @type {[number, number][]} */
const USUAL_SIZES = [
  [9, 9],
  [16, 16],
  [30, 16],
];
const LONGEST_PREVIEW = 1600;
const LOUPE_SIDE = 200;
/** How much of the picture's longer side the loupe shows. */
const LOUPE_SHARE = 0.07;

/** @param {string} id */
const sizeField = (id) =>
  make("input", { id, type: "number", min: "2", max: String(LONGEST_SIDE), step: "1", required: true });

/** Where the player says where the board is, by two corners, and how many cells it has. */
export class CornersDialog {
  /** @type {{file: File, image: ImageBitmap} | null} */
  #shown = null;
  /** Two opposite corners, in either order. @type {[number, number][]} */
  #points = [];
  #preview = make("canvas", { role: "img", ariaLabel: "The picture" });
  #lattice = make("div", { id: "lattice" });
  #loupe = make("canvas", { id: "loupe", width: LOUPE_SIDE, height: LOUPE_SIDE, hidden: true });
  #handles = ["Top left", "Bottom right"].map((name) =>
    make("button", {
      type: "button",
      className: "corner",
      ariaLabel: `${name} corner. The arrow keys move it, and faster with Shift.`,
    }),
  );
  #stage = make("div", { id: "stage" }, this.#preview, this.#lattice, ...this.#handles, this.#loupe);
  #size = [sizeField("columns"), sizeField("rows")];
  #cut = SIDES.map((side) => make("input", { type: "checkbox", value: side }));
  #error = make("p", { id: "corners-error", className: "error", role: "alert" });
  #dialog = make("dialog", { id: "corners-dialog", className: "sheet", ariaLabel: "Where is the board?" });
  #open;

  /**
   * @param {(file: File, corners: Corners) => Promise<string | undefined>} read gives the reason if it fails
   * @param {() => void} cancel
   */
  constructor(read, cancel) {
    const form = this.#form();
    this.#dialog.append(make("header", {}, make("h2", {}, "Where is the board?")), form);
    document.body.append(this.#dialog);
    this.#open = dialogOpener(this.#dialog.id);
    this.#dialog.oncancel = cancel;
    this.#dialog.querySelector("header button")?.addEventListener("click", cancel);
    form.oninput = () => this.#place();
    form.onsubmit = async (event) => {
      event.preventDefault();
      if (!this.#shown) return;
      this.#complain("");
      this.#complain((await read(this.#shown.file, this.#corners).catch(messageOf)) ?? "");
    };
    this.#bindDragging();
    this.#bindKeys();
  }

  /** @param {File} file @param {Corners | null} corners those that were found @param {string} [refusal] */
  async open(file, corners, refusal = "") {
    const image = await createImageBitmap(file);
    this.#shown?.image.close();
    this.#shown = { file, image };
    const { width, height } = image;
    const shrink = Math.min(1, LONGEST_PREVIEW / Math.max(width, height));
    Object.assign(this.#preview, { width: Math.ceil(width * shrink), height: Math.ceil(height * shrink) });
    penOf(this.#preview).drawImage(image, 0, 0, this.#preview.width, this.#preview.height);
    this.#stage.style.setProperty("--aspect", String(width / height));
    const [left, top, right, bottom] = corners?.box ?? [0.2 * width, 0.2 * height, 0.8 * width, 0.8 * height];
    this.#points = [
      [left, top],
      [right, bottom],
    ];
    for (const field of this.#cut) field.checked = !!corners?.cut.some((side) => side === field.value);
    this.#setSize(corners?.size ?? USUAL_SIZES[0]);
    this.#open();
    this.#complain(refusal);
  }

  close() {
    this.#dialog.close();
  }

  /** @returns {Corners} */
  get #corners() {
    const [[x, y], [otherX, otherY]] = this.#points;
    return {
      box: [Math.min(x, otherX), Math.min(y, otherY), Math.max(x, otherX), Math.max(y, otherY)],
      size: [this.#size[0].valueAsNumber, this.#size[1].valueAsNumber],
      cut: SIDES.filter((_, place) => this.#cut[place].checked),
    };
  }

  #form() {
    const [columns, rows] = this.#size;
    const sizes = USUAL_SIZES.map((size) => button(size.join("×"), () => this.#setSize(size)));
    const sides = this.#cut.map((field) => make("label", {}, field, capital(field.value)));
    return make(
      "form",
      {},
      this.#error,
      make(
        "p",
        { className: "note" },
        "Drag the two rings to the outer corners of the cells, and give the size.",
      ),
      this.#stage,
      make(
        "div",
        { className: "line" },
        make("label", {}, "Columns", columns),
        make("label", {}, "Rows", rows),
        make("div", {}, ...sizes),
      ),
      make(
        "details",
        {},
        make("summary", {}, "The board goes on beyond these corners"),
        make("div", { className: "line" }, ...sides),
      ),
      make("button", { type: "submit", className: "primary" }, "Read the board"),
    );
  }

  /** @param {string} reason */
  #complain(reason) {
    setText(this.#error, reason && `${capital(reason)}.`);
    if (reason) this.#error.scrollIntoView({ block: "nearest" });
  }

  /** @param {[number, number]} size */
  #setSize(size) {
    for (const [axis, field] of this.#size.entries()) field.value = String(size[axis]);
    this.#place();
  }

  /** A press anywhere takes the nearer corner, and one on a ring does not make it jump. */
  #bindDragging() {
    const stage = this.#stage;
    /** @param {PointerEvent} event */
    const pointOf = ({ clientX, clientY }) => {
      const { left, top, width } = stage.getBoundingClientRect();
      const scale = (this.#shown?.image.width ?? 0) / width;
      return [(clientX - left) * scale, (clientY - top) * scale];
    };
    stage.onpointerdown = (event) => {
      const [x, y] = pointOf(event);
      const [first, second] = this.#points.map(([cornerX, cornerY]) => Math.hypot(cornerX - x, cornerY - y));
      const corner = Number(second < first);
      const [fromX, fromY] = event.target === this.#handles[corner] ? this.#points[corner] : [x, y];
      stage.setPointerCapture(event.pointerId);
      stage.onpointermove = (moved) => {
        const [toX, toY] = pointOf(moved);
        this.#move(corner, fromX + toX - x, fromY + toY - y);
      };
      this.#move(corner, fromX, fromY);
    };
    stage.onlostpointercapture = () => {
      stage.onpointermove = null;
      setShown(this.#loupe, false);
    };
  }

  #bindKeys() {
    for (const [corner, handle] of this.#handles.entries()) {
      handle.onblur = () => setShown(this.#loupe, false);
      handle.onkeydown = (event) => {
        const [arrow, [x, y]] = [ARROWS[event.key], this.#points[corner]];
        if (!arrow) return;
        event.preventDefault();
        const step = event.shiftKey ? LEAP : 1;
        this.#move(corner, x + step * arrow[0], y + step * arrow[1]);
      };
    }
  }

  /** A finger hides its corner, so a loupe shows it on the other side. @param {number} corner @param {number} toX @param {number} toY */
  #move(corner, toX, toY) {
    if (!this.#shown) return;
    const { image } = this.#shown;
    const [x, y] = [clamp(toX, 0, image.width), clamp(toY, 0, image.height)];
    this.#points[corner] = [x, y];
    this.#place();
    const [pen, side] = [penOf(this.#loupe), LOUPE_SHARE * Math.max(image.width, image.height)];
    pen.clearRect(0, 0, LOUPE_SIDE, LOUPE_SIDE);
    pen.drawImage(image, x - side / 2, y - side / 2, side, side, 0, 0, LOUPE_SIDE, LOUPE_SIDE);
    pen.fillStyle = "#e01bc6";
    pen.fillRect(0, LOUPE_SIDE / 2 - 1, LOUPE_SIDE, 2);
    pen.fillRect(LOUPE_SIDE / 2 - 1, 0, 2, LOUPE_SIDE);
    this.#loupe.classList.toggle("right", x < image.width / 2);
    setShown(this.#loupe, true);
  }

  #place() {
    if (!this.#shown) return;
    const { width, height } = this.#shown.image;
    /** @param {number} x @param {number} y */
    const shares = (x, y) => [`${(100 * x) / width}%`, `${(100 * y) / height}%`];
    for (const [corner, { style }] of this.#handles.entries())
      [style.left, style.top] = shares(...this.#points[corner]);
    const { box, size } = this.#corners;
    const { style } = this.#lattice;
    [style.left, style.top] = shares(box[0], box[1]);
    [style.width, style.height] = shares(box[2] - box[0], box[3] - box[1]);
    style.backgroundSize = size.map((cells) => `${100 / (cells || 1)}%`).join(" ");
  }
}
