/** What a piece bears, and on which ground. */

/** @import { Frame } from "../board/painter.js" */
/** @import { Sprites } from "../board/sprites.js" */
/** @import { Brush, Glyph } from "./brush.js" */
/** @import { Piece } from "./pieces.js" */
import { drawSymbol } from "../art/symbols.js";
import { varietyOf } from "../board/painter.js";
import { COVERED, FATAL_MINE, FLAG, SHOWN_MINE, WRONG_FLAG } from "../generated/constants.js";

/** A variety of cover without a tuft of grass. */
export const PLAIN = 11;

/**
 * Its symbol, and then whatever the flat view would add for a hint or the odds.
 * @param {Brush} brush @param {Piece} piece @param {Frame} frame
 */
export function markingsOf({ pen, orbit }, { cell, code, form }, { scene, camera, annotator }) {
  const { theme, mood } = scene;
  /** @type {{glyphs: Glyph[], faded: boolean}} */
  const markings = { glyphs: [], faded: false };
  if (code && code !== COVERED) {
    const shown = code === FLAG && mood === "won" && theme.hazard === "flower" ? SHOWN_MINE : code;
    const variety = shown === SHOWN_MINE ? varietyOf(cell) : 0;
    // A flagged cube has the flag's own colour.
    const pale = theme.ground.playing.land;
    const inks = form === "cube" ? { ...theme, flag: { cloth: pale, fold: pale, pole: pale } } : theme;
    markings.glyphs.push({
      name: `symbol ${shown} ${variety}`,
      draw: (stamp) => drawSymbol(stamp, shown, code === FLAG ? inks : theme, variety),
    });
  }
  /** @type {Pick<Sprites, "stamp" | "ground">} */
  const collector = {
    stamp: (_pen, _tile, name, draw) => markings.glyphs.push({ name, draw }),
    ground: () => Object.assign(markings, { faded: true }),
  };
  const lens = { geometry: camera.geometry, scale: 0.7 * orbit.scale, density: orbit.density };
  annotator?.cell(pen, lens, scene, collector, cell, 0, 0);
  return markings;
}

/** The ground of an open cell. @param {Piece} piece @param {Frame} frame */
export function landOf({ code, overflagged, form }, { scene: { theme, mood } }) {
  if (code === FATAL_MINE) return theme.fatal;
  if (code === WRONG_FLAG) return theme.mistake;
  if (overflagged) return theme.warning;
  // A token stands against a room that has the mood's colour already.
  return theme.ground[form === "token" ? "playing" : mood].land;
}
