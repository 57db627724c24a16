/** The cards and clues. Each is drawn about the origin, in a cell whose side is 1. */

/** @import { Theme } from "../../art/themes.js" */
import { write } from "../../art/digits.js";
import { FONT } from "../../art/marks.js";
import { disc, drawSymbol, stroke } from "../../art/symbols.js";
import { roundedRisk } from "../../board/annotations.js";
import { SHOWN_MINE } from "../../generated/constants.js";
import { BOMB, VALUES } from "./layout.js";

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {typeof DAY} Palette */

const DAY = {
  back: "#2f7d4f",
  edge: "#1f5a37",
  pattern: "#ffffff38",
  paper: "#fffdf6",
  paperEdge: "#c9bd9c",
  text: "#2c2a33",
  /** For a bomb, a 1, a 2 and a 3. */
  inks: ["#c22a22", "#5c6370", "#1a5fc4", "#8a4b00"],
  washes: ["#ffc9c0", "#e6e6e0", "#c6e0ff", "#ffdf85"],
  clue: "#ffffff70",
  clear: "#1c6b2a",
  best: "#f08c00",
};
/** @type {Record<string, Palette | undefined>} */
const PALETTES = {
  classic: { ...DAY, back: "#1c2f94", edge: "#0b1550", paperEdge: "#606060", clue: "#d8d8d8" },
  flowers: { ...DAY, back: "#a8407a", edge: "#7a2856", paperEdge: "#d3bba8" },
  dark: {
    back: "#3d4f8a",
    edge: "#27335c",
    pattern: "#ffffff30",
    paper: "#2c3446",
    paperEdge: "#1d2330",
    text: "#f2f4f8",
    inks: ["#ff9d94", "#c3cad8", "#9ccaff", "#ffd27a"],
    washes: ["#6e2a2c", "#424b5f", "#1f4a80", "#684a12"],
    clue: "#ffffff0e",
    clear: "#7fdc8f",
    best: "#ffb338",
  },
};
const HALF = 0.455;
const LIP = 0.04;
/** Text is set at this many times its size and scaled down, since browsers space tiny type badly. */
const TYPE = 100;

/** Draws in one theme. */
export class CardArt {
  #pen;
  #theme;
  #colors;

  /** @param {Pen} pen @param {Theme} theme */
  constructor(pen, theme) {
    this.#pen = pen;
    this.#theme = theme;
    this.#colors = PALETTES[theme.name] ?? DAY;
  }

  /** @param {number[]} memos */
  back(memos) {
    const [pen, colors] = [this.#pen, this.#colors];
    this.#card(colors.back, colors.edge);
    if (!memos.length) {
      stroke(pen, colors.pattern, 0.018, "M-.36-.38h.72v.72h-.72zM0-.29.27-.02 0 .25-.27-.02z");
      pen.fillStyle = colors.pattern;
      pen.fill(new Path2D("M0-.19Q.03-.05.17-.02 .03.01 0 .15-.03.01-.17-.02-.03-.05 0-.19"));
    }
    for (const value of memos) {
      const [x, y] = [value % 2 ? 0.205 : -0.205, (value < 2 ? -0.2 : 0.2) - LIP / 2];
      disc(pen, value === 1 ? colors.paper : colors.washes[value], x, y, 0.175);
      this.#symbol(value, x, y, 0.185);
    }
  }

  /** @param {number} value @param {boolean} isFatal */
  face(value, isFatal) {
    const { paper, paperEdge, washes } = this.#colors;
    this.#card(isFatal ? this.#theme.fatal : value === 1 ? paper : washes[value], paperEdge);
    if (isFatal) this.#burst();
    this.#symbol(value, 0, -LIP / 2, value === 1 ? 0.36 : 0.44, isFatal ? DAY.text : undefined);
  }

  /**
   * A covered card as four bars. A memo rings its value, and a useless card is only an outline.
   * @param {number[]} chances @param {number[]} memos @param {boolean} isUseless
   */
  odds(chances, memos, isUseless) {
    const [pen, colors] = [this.#pen, this.#colors];
    if (!isUseless) this.#card(colors.back, colors.edge);
    this.#slab(-0.405, -0.41, 0.81, 0.78, 0.06, isUseless ? colors.clue : colors.paper);
    if (isUseless) {
      pen.setLineDash([0.06, 0.06]);
      stroke(pen, `${colors.text}70`, 0.016, "M-.42-.425h.84v.81h-.84z");
      pen.setLineDash([]);
    }
    for (const value of VALUES) {
      const [y, chance] = [-0.305 + 0.19 * value, chances[value]];
      if (chance) this.#slab(-0.19, y - 0.082, 0.57 * chance, 0.164, 0.03, colors.washes[value]);
      if (memos.includes(value)) disc(pen, colors.back, -0.295, y, 0.098);
      if (chance || memos.includes(value))
        this.#symbol(value, -0.295, y, 0.105, memos.includes(value) ? "#ffffff" : undefined);
      if (chance) this.#text(`${roundedRisk(chance, true)}%`, 0.36, y, 0.175, colors.inks[value]);
    }
  }

  /** Rings the card that is best turned next. */
  ring() {
    const pen = this.#pen;
    pen.strokeStyle = this.#colors.best;
    pen.lineWidth = 0.075;
    pen.beginPath();
    pen.roundRect(-0.45, -0.455, 0.9, 0.89, this.#rounding(0.11));
    pen.stroke();
  }

  /** Null is a number that is still to be typed. @param {(number | null)[]} clue @param {boolean} isFaulty */
  clue([total, bombs], isFaulty) {
    const [pen, colors] = [this.#pen, this.#colors];
    this.#slab(-0.41, -0.41, 0.82, 0.82, 0.2, isFaulty ? colors.washes[BOMB] : colors.clue);
    this.#digits(String(total ?? "?"), 0, -0.16, (total ?? 0) > 9 ? 0.31 : 0.28, colors.text);
    const ink = bombs === 0 ? colors.clear : colors.inks[BOMB];
    stroke(pen, `${colors.text}28`, 0.015, "M-.27 .06H.27");
    this.#symbol(BOMB, -0.125, 0.235, 0.155, ink);
    this.#digits(String(bombs ?? "?"), 0.135, 0.235, 0.19, ink);
  }

  /** What the round would pay. @param {number} payout */
  coin(payout) {
    const pen = this.#pen;
    disc(pen, "#c98a12", 0, 0.025, 0.39);
    disc(pen, "#ffd34e", 0, -0.01, 0.39);
    stroke(pen, "#e3a61b", 0.02, "M-.33-.01a.33.33 0 1 0 .66 0 .33.33 0 1 0-.66 0");
    const text = String(payout);
    this.#digits(text, 0, -0.01, [0.3, 0.29, 0.22, 0.17][text.length - 1], "#4a3300");
  }

  #burst() {
    const pen = this.#pen;
    pen.beginPath();
    for (let i = 0; i < 20; i++) {
      const [angle, radius] = [(i * Math.PI) / 10, i % 2 ? 0.29 : 0.42];
      pen.lineTo(radius * Math.sin(angle), radius * Math.cos(angle) - LIP / 2);
    }
    pen.fillStyle = "#ffd34e";
    pen.fill();
  }

  /** @param {string} color @param {string} edge */
  #card(color, edge) {
    this.#slab(-HALF, -HALF + LIP, 2 * HALF, 2 * HALF - LIP, 0.11, edge);
    this.#slab(-HALF, -HALF, 2 * HALF, 2 * HALF - LIP, 0.11, color);
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height @param {number} radius @param {string} color */
  #slab(x, y, width, height, radius, color) {
    const pen = this.#pen;
    pen.fillStyle = color;
    pen.beginPath();
    pen.roundRect(x, y, width, height, this.#rounding(radius));
    pen.fill();
  }

  /** @param {number} radius */
  #rounding(radius) {
    return this.#theme.relief === "bevel" ? 0 : radius;
  }

  /** @param {number} value @param {number} x @param {number} y @param {number} radius @param {string} [ink] */
  #symbol(value, x, y, radius, ink) {
    if (value !== BOMB) this.#digits(String(value), x, y, radius, ink ?? this.#colors.inks[value]);
    else {
      /** @type {Theme} */
      const theme = { ...this.#theme, hazard: "mine", ink: ink ?? this.#colors.inks[BOMB] };
      this.#at(x, y, radius, () => drawSymbol(this.#pen, SHOWN_MINE, theme, 0));
    }
  }

  /** @param {string} text @param {number} x @param {number} y @param {number} radius @param {string} color */
  #digits(text, x, y, radius, color) {
    this.#at(x, y, radius, () => write(this.#pen, text, color, this.#theme.relief === "bevel"));
  }

  /** Ending at `x`. @param {string} text @param {number} x @param {number} y @param {number} size @param {string} color */
  #text(text, x, y, size, color) {
    const pen = this.#pen;
    this.#at(x, y, 1 / TYPE, () => {
      Object.assign(pen, { font: `700 ${size * TYPE}px ${FONT}`, textAlign: "right", fillStyle: color });
      pen.fillText(text, 0, 0.36 * size * TYPE);
    });
  }

  /** @param {number} x @param {number} y @param {number} scale @param {() => void} draw */
  #at(x, y, scale, draw) {
    this.#pen.save();
    this.#pen.transform(scale, 0, 0, scale, x, y);
    draw();
    this.#pen.restore();
  }
}
