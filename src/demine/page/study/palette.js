/** @import { Theme } from "../art/themes.js" */
/** @import { Geometry } from "../board/geometry.js" */
import { write } from "../art/digits.js";
import { penOf, Sprites } from "../board/sprites.js";
import { COVERED } from "../generated/constants.js";
import { byId, choice, make } from "../ui/dom.js";

/** The side of a tile's picture, which the style scales down. */
const SIDE = 114;
const PLAIN_COVER = 11;
/** On a phone. */
const MOST_IN_TWO_ROWS = 18;

/** @typedef {{code: number, name: string, caption?: boolean}} Tool */

/** A row of tiles under the board, one of which is chosen. */
export class Palette {
  /** @param {number} chosen */
  constructor(chosen) {
    this.chosen = chosen;
    byId("palette").onchange = ({ target }) => {
      if (target instanceof HTMLInputElement) this.chosen = Number(target.value);
    };
    // Otherwise the keys that follow a click, meant for the board, would go to the tiles.
    byId("palette").onclick = ({ detail }) => detail > 0 && byId("board").focus();
  }

  /** @param {Tool[]} tools @param {Geometry} geometry @param {Theme} theme */
  show(tools, geometry, theme) {
    if (!tools.some(({ code }) => code === this.chosen)) this.chosen = tools[0].code;
    // The roundest tile has the most room for what stands on it.
    const room = geometry.tiles.map(
      ({ box, inradius }) => inradius / Math.max(box.right - box.left, box.bottom - box.top),
    );
    const tile = room.indexOf(Math.max(...room));
    const { box, inradius } = geometry.tiles[tile];
    const scale = Math.floor(SIDE / Math.max(box.right - box.left, box.bottom - box.top));
    const [plates, sprites] = [scale, Math.round(0.92 * scale)].map(
      (size) => new Sprites(geometry, theme, size),
    );
    const [x, y] = [box.left + box.right, box.top + box.bottom].map((sum) => (SIDE - sum * scale) / 2);
    const cards = tools.map(({ code, name, caption }) => {
      const pen = penOf(make("canvas", { width: SIDE, height: SIDE }));
      const { land, plate } = theme.ground.playing;
      // With no plate around it, an open tile would be lost against the page.
      if (code < COVERED) plates.ground(pen, tile, plate, x, y);
      sprites.ground(pen, tile, code >= COVERED ? PLAIN_COVER : land, x, y);
      if (code !== COVERED && code !== 0) sprites.symbol(pen, tile, code, 0, x, y);
      if (code === 0) {
        const radius = 0.92 * scale * inradius;
        pen.transform(radius, 0, 0, radius, x, y);
        write(pen, "0", `${theme.digits[7]}70`, theme.relief === "bevel");
      }
      const words = make("span", { hidden: !caption }, name);
      const card = choice("tool", String(code), code === this.chosen, pen.canvas, words);
      card.title = name;
      card.control?.setAttribute("aria-label", name);
      return card;
    });
    byId("palette").replaceChildren(...cards);
    byId("palette").style.setProperty("--half", String(Math.ceil(cards.length / 2)));
    byId("palette").classList.toggle("long", cards.length > MOST_IN_TWO_ROWS);
  }
}
