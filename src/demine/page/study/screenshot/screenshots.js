/** The analysis board's reading of screenshots. It is loaded with the first one. */

/** @import { Look } from "../../board/scene.js" */
/** @import { BareBoard } from "../../frame/board.js" */
/** @import { Draft } from "../analysis/draft.js" */
/** @import { Report } from "../analysis/report.js" */
/** @import { Corners } from "./corners.js" */
import { COVERED, LARGEST_PICTURE } from "../../generated/constants.js";
import { call } from "../../net/transport.js";
import { addStyle, byId, make, messageOf, setShown, setText } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { showWait } from "../../ui/waiting.js";
import { capital } from "../../ui/words.js";
import { unknownsLook } from "../analysis/unknowns.js";
import { CornersDialog } from "./corners.js";
import { button, Corrector } from "./corrector.js";
import { Picture, SIDES } from "./picture.js";

export class Screenshots {
  #draft;
  #board;
  #report;
  #styled = addStyle("screenshot", "study/screenshot");
  #reading = new AbortController();
  #corners = new CornersDialog(
    (file, corners) => this.#attempt(file, corners),
    () => this.#reading.abort(),
  );
  #refusal = make("p", { id: "picture-error", className: "error", role: "alert" });
  #isShown = make("input", { type: "checkbox", id: "show-picture", checked: true });
  #whole = button("It is the whole board", () => this.#uncut());
  #tools = make(
    "div",
    { id: "picture-tools" },
    make("p", { className: "note" }, "Pick a cell to correct it."),
    make("label", {}, this.#isShown, "Screenshot"),
    button("Corners", () => this.#adjust(), { title: "Give the board's corners and size" }),
  );
  #bar = make("div", { id: "picture-bar", className: "card", hidden: true });

  /** @param {Draft} draft @param {BareBoard} board @param {Report} report */
  constructor(draft, board, report) {
    this.#draft = draft;
    this.#board = board;
    this.#report = report;
    /** @readonly */ this.corrector = new Corrector(draft, board);
    this.#tools.prepend(this.corrector.allRight);
    this.#bar.append(this.corrector.element, this.#tools);
    byId("desk").append(this.#bar);
    byId("findings").prepend(this.#refusal);
    byId("partial").append(" ", this.#whole);
    this.#isShown.onchange = () => this.#repaint();
    this.corrector.picked.listen(() => {
      if (this.corrector.isAsking) report.closeStep();
      else report.showAnswer();
      this.#repaint();
    });
    draft.changed.listen(() => this.#follow());
    this.#follow();
  }

  /** How to draw the position, if it has a screenshot. @returns {Look | undefined} */
  look() {
    const { now } = this.#draft;
    if (!now.picture) return undefined;
    const under = this.#isShown.checked ? now.picture.painter(now.cells, this.corrector.tileOf) : undefined;
    return { ...unknownsLook(now, under), over: this.corrector.drawReach };
  }

  /** A picture that cannot be read costs nothing of the present position. @param {File} file */
  async read(file) {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    setText(this.#refusal, "");
    try {
      const refusal = await this.#attempt(file);
      if (refusal) await this.#corners.open(file, null, refusal);
    } catch (error) {
      const cause = capital(messageOf(error)).replace(/(?<![.?])$/, ".");
      // Or the answer that is still shown could pass for this picture's.
      const isSetUp = this.#draft.now.cells.some((code) => code !== COVERED);
      setText(this.#refusal, isSetUp ? `${cause} This is still the earlier position.` : cause);
      this.#refusal.scrollIntoView({ block: "nearest" });
    }
  }

  /**
   * Gives the reason if no board is found, and throws if the file is refused.
   * @param {File} file @param {Corners} [corners] @returns {Promise<string | undefined>}
   */
  async #attempt(file, corners) {
    this.#reading.abort();
    const reading = new AbortController();
    this.#reading = reading;
    try {
      return await showWait(this.#load(file, corners, reading.signal), "Reading the screenshot…", () =>
        reading.abort(),
      );
    } catch (error) {
      if (!reading.signal.aborted) throw error;
      return undefined;
    }
  }

  /** @param {File} file @param {Corners | undefined} corners @param {AbortSignal} signal */
  async #load(file, corners, signal) {
    if (file.size > LARGEST_PICTURE)
      throw new Error(`the picture is too large: the limit is ${LARGEST_PICTURE.toLocaleString("en")} bytes`);
    const given = corners ? { box: corners.box, size: corners.size } : {};
    const { board, refusal } = await call("screenshots.read", given, { data: file, signal });
    await this.#styled;
    if (!board) return refusal;
    const cut = SIDES.filter((side) => board.cut.includes(side) || corners?.cut.includes(side));
    // Only now, when it is known to be within the limits.
    const image = await createImageBitmap(file);
    const { setup } = new Picture(file, { ...board, cut }, image);
    image.close();
    await this.#board.load(setup.grid);
    signal.throwIfAborted();
    this.#corners.close();
    this.#draft.replace(setup);
    this.#board.view.canvas.focus();
    return undefined;
  }

  #follow() {
    const { picture } = this.#draft.now;
    setText(this.#refusal, "");
    setShown(this.#bar, !!picture);
    setShown(this.#whole, !!picture);
    setShown(byId("palette"), !picture);
    this.corrector.follow();
    if (picture) this.#report.wantAnswer();
  }

  #repaint() {
    const { shown } = this.#board;
    if (shown) this.#board.show(shown.grid, shown.cells, shown.mood, this.look());
  }

  #adjust() {
    const { picture } = this.#draft.now;
    if (!picture) return;
    const { box, width, height, cut } = picture.reading;
    this.#corners
      .open(picture.file, { box, size: [width, height], cut })
      .catch((error) => toast(messageOf(error)));
  }

  /** Drop the lines that stand for what is out of sight, and keep the corrections. */
  async #uncut() {
    const { picture, cells } = this.#draft.now;
    if (!picture) return;
    try {
      const image = await createImageBitmap(picture.file);
      const { setup } = new Picture(picture.file, { ...picture.reading, cut: [] }, image);
      image.close();
      await this.#board.load(setup.grid);
      this.#draft.replace({ ...setup, cells: picture.inSight(cells) });
    } catch (error) {
      toast(messageOf(error));
    }
  }
}
