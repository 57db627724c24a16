/** All that moves on the field. It has a canvas of its own, so that the cells below are not drawn again. */

/** @import { Camera } from "../../board/camera.js" */
/** @import { Point } from "../../board/polygon.js" */
/** @import { FieldBoard } from "./board.js" */
/** @import { FieldErrand, FieldEvent } from "../../generated/types.js" */
/** @import { Field } from "./field.js" */
/** @import { Figure } from "./figures.js" */
import { isStill } from "../../board/ripple.js";
import { penOf } from "../../board/sprites.js";
import { COVERED } from "../../generated/constants.js";
import { CARROT, colorOf, drawFigure, FARMER, RABBIT, SEED } from "./figures.js";

const [GOOD, BAD, PLAIN] = ["#1d7a2c", "#c8261c", "#3a3f47"];
const EFFECT_MS = 1600;
/** Without motion, things change only from turn to turn. */
const STILL_FRAME_MS = 100;
const LONGEST_TAG = 14;
const PATCH = 7;

/**
 * How each happening shows: what stands at the spot, what rises from it, and the words for our own.
 * @type {Record<string, {stands?: Figure, rises?: Figure, color: string, words?: string, resets?: boolean} | undefined>}
 */
const EFFECTS = {
  dug: { color: GOOD },
  shared: { color: GOOD },
  spoilt: { color: BAD },
  harvested: { stands: FARMER, rises: SEED, color: GOOD, resets: true },
  tidied: { stands: FARMER, color: PLAIN, resets: true },
  bare: { stands: FARMER, color: BAD, words: "No seed" },
  eaten: { stands: RABBIT, color: BAD, words: "Eaten" },
  fed: { rises: CARROT, color: GOOD },
  carrot: { rises: CARROT, color: GOOD },
  unsure: { color: PLAIN, words: "Cannot tell" },
};

export class Overlay {
  #pen;
  #board;
  /** @type {Field | null} */
  #field = null;
  /** @type {(FieldEvent & {since: number})[]} */
  #effects = [];
  #isScheduled = false;

  /** @param {HTMLCanvasElement} canvas @param {FieldBoard} board */
  constructor(canvas, board) {
    this.#pen = penOf(canvas);
    this.#board = board;
    board.view.painted.listen(() => this.#draw());
  }

  /** @param {Field} field @param {FieldEvent[]} happenings */
  show(field, happenings) {
    const since = performance.now();
    this.#field = field;
    // A hidden tab draws nothing, and so would never be rid of them.
    if (!document.hidden) this.#effects.push(...happenings.map((happening) => ({ ...happening, since })));
    this.#schedule(0);
  }

  /** @param {number} delay */
  #schedule(delay) {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    const draw = () => {
      this.#isScheduled = false;
      this.#draw();
    };
    if (delay) setTimeout(draw, delay);
    else requestAnimationFrame(draw);
  }

  #draw() {
    const [pen, field, { camera }] = [this.#pen, this.#field, this.#board.view];
    if (!field || !camera) return;
    const { width, height } = camera;
    if (pen.canvas.width !== width || pen.canvas.height !== height)
      Object.assign(pen.canvas, { width, height });
    pen.clearRect(0, 0, width, height);
    const now = isStill() ? Math.floor(field.now) : field.now;
    const { errands, me } = field;
    const findings = field.findings.filter(({ until }) => until > field.now);
    this.#effects = this.#effects.filter(({ since }) => performance.now() < since + EFFECT_MS);

    for (const finding of findings) this.#finding(camera, finding);
    for (const { id, name, spot } of field.people.values()) this.#person(camera, spot, name, colorOf(id));
    if (me.inspecting_until !== null)
      this.#ring(camera, me.spot, "#ffffff", 1 - (me.inspecting_until - now) / field.rules.inspecting_turns);
    for (const errand of errands) this.#errand(camera, errand, now, errand.owner === me.id);
    for (const effect of this.#effects) this.#effect(camera, effect, effect.player === me.id);

    const moves = errands.length || this.#effects.length || me.inspecting_until !== null;
    if (moves || findings.length) this.#schedule(moves && !isStill() ? 0 : STILL_FRAME_MS);
  }

  /** @param {Camera} camera @param {FieldEvent} finding */
  #finding(camera, { kind, spot }) {
    if (this.#board.cells[this.#board.cellAt(spot) ?? -1] !== COVERED) return;
    const [x, y] = this.#board.toCanvas(camera, spot);
    if (kind === "seed") drawFigure(this.#pen, SEED, x, y, 0.85 * camera.scale);
    else this.#tag(camera, "✓", x, y, GOOD);
  }

  /** @param {Camera} camera @param {Point} spot @param {string} name @param {string} color */
  #person(camera, spot, name, color) {
    const [pen, { scale }] = [this.#pen, camera];
    const [x, y] = this.#board.toCanvas(camera, spot);
    pen.strokeStyle = color;
    pen.lineWidth = scale / 12;
    pen.beginPath();
    pen.roundRect(x - scale / 2, y - scale / 2, scale, scale, scale / 6);
    pen.stroke();
    const letters = [...name];
    const short = letters.length > LONGEST_TAG ? `${letters.slice(0, LONGEST_TAG - 1).join("")}…` : name;
    // Faint, as there may be a number under it.
    pen.globalAlpha = 0.75;
    this.#tag(camera, short, x, y - scale / 2 - 6 * camera.density, color, 10);
    pen.globalAlpha = 1;
  }

  /** @param {Camera} camera @param {FieldErrand} errand @param {number} now @param {boolean} isOurs */
  #errand(camera, { spot, owner, started, farmer, rabbit, threatened }, now, isOurs) {
    const walked = Math.max(0, now - started);
    const first = threatened && rabbit ? rabbit : farmer;
    const color = threatened ? BAD : isOurs ? "#ffffff" : colorOf(owner);
    this.#ring(camera, spot, color, walked / stepsOf(first));
    if (rabbit) this.#walker(camera, RABBIT, spot, rabbit, walked, threatened);
    this.#walker(camera, FARMER, spot, farmer, walked, false);
  }

  /**
   * @param {Camera} camera @param {Figure} figure @param {Point} goal @param {Point} from
   * @param {number} walked steps @param {boolean} isThreat
   */
  #walker(camera, figure, goal, from, walked, isThreat) {
    const [pen, { scale }] = [this.#pen, camera];
    const left = Math.max(0, 1 - walked / stepsOf(from));
    const [x, y] = this.#board.toCanvas(camera, [goal[0] + from[0] * left, goal[1] + from[1] * left]);
    if (isThreat) {
      pen.strokeStyle = BAD;
      pen.lineWidth = scale / 12;
      pen.setLineDash([scale / 6, scale / 6]);
      pen.beginPath();
      pen.moveTo(...this.#board.toCanvas(camera, goal));
      pen.lineTo(x, y);
      pen.stroke();
      pen.setLineDash([]);
    }
    pen.fillStyle = "#00000030";
    pen.beginPath();
    pen.ellipse(x, y + 0.42 * scale, 0.34 * scale, 0.1 * scale, 0, 0, 2 * Math.PI);
    pen.fill();
    const hop = figure === RABBIT ? 0.3 * Math.sin(Math.PI * walked) : 0.07 * Math.sin(2 * Math.PI * walked);
    drawFigure(pen, figure, x, y - (0.08 + Math.abs(hop)) * scale, 1.2 * scale, from[0] > 0);
  }

  /** @param {Camera} camera @param {FieldEvent & {since: number}} effect @param {boolean} isOurs */
  #effect(camera, { kind, spot, amount, since }, isOurs) {
    const [pen, { scale }, look] = [this.#pen, camera, EFFECTS[kind]];
    // A single hole needs no fanfare, and the words would hide the numbers beside it.
    if (!look || (kind === "dug" && amount === 1)) return;
    const age = isStill() ? 0.3 : (performance.now() - since) / EFFECT_MS;
    const [x, y] = this.#board.toCanvas(camera, spot);
    pen.globalAlpha = Math.min(1, Math.max(0, 3 * (1 - age)));
    if (look.resets) {
      pen.fillStyle = `rgb(255 244 190 / ${Math.max(0, 0.5 - age)})`;
      pen.fillRect(x - (PATCH / 2) * scale, y - (PATCH / 2) * scale, PATCH * scale, PATCH * scale);
    }
    if (look.stands) drawFigure(pen, look.stands, x, y - 0.08 * scale, 1.2 * scale);
    const height = y - (0.9 + 0.8 * age) * scale;
    if (look.rises) drawFigure(pen, look.rises, x + 0.9 * scale, height, scale);
    const words = amount ? `${amount > 0 ? "+" : "−"}${Math.abs(amount)}` : look.words;
    if (words && isOurs) this.#tag(camera, words, x, height, look.color);
    pen.globalAlpha = 1;
  }

  /** @param {Camera} camera @param {Point} spot @param {string} color @param {number} part from 0 to 1 */
  #ring(camera, spot, color, part) {
    const [pen, { scale }] = [this.#pen, camera];
    const [x, y] = this.#board.toCanvas(camera, spot);
    pen.lineWidth = scale / 10;
    for (const [stroke, sweep] of /** @type {const} */ ([
      ["#00000040", 1],
      [color, Math.min(1, Math.max(0.1, part))],
    ])) {
      pen.strokeStyle = stroke;
      pen.beginPath();
      pen.arc(x, y, 0.52 * scale, -Math.PI / 2, (2 * sweep - 0.5) * Math.PI);
      pen.stroke();
    }
  }

  /** @param {Camera} camera @param {string} words @param {number} x @param {number} y @param {string} color */
  #tag({ density }, words, x, y, color, points = 14) {
    const [pen, size] = [this.#pen, points * density];
    pen.font = `700 ${size}px system-ui, sans-serif`;
    const width = pen.measureText(words).width + 0.8 * size;
    pen.fillStyle = color;
    pen.beginPath();
    pen.roundRect(x - width / 2, y - 0.7 * size, width, 1.4 * size, size);
    pen.fill();
    pen.fillStyle = "#ffffff";
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.fillText(words, x, y + 0.05 * size);
  }
}

/** @param {Point} offset */
const stepsOf = ([x, y]) => Math.max(Math.abs(x), Math.abs(y));
