/** A board's colours are written in pictures/themes.py, and those of the page around it in style/themes.css. */

import { NETLOGO_THEME, THEMES } from "../generated/constants.js";

/** @typedef {import("../generated/types.js").Theme} Theme */
/** @typedef {"playing" | "won" | "lost"} Mood */

/** Rules that have a look of their own keep it. @param {string} name @param {string} [rules] */
export function themeFor(name, rules) {
  if (rules === NETLOGO_THEME.name) return NETLOGO_THEME;
  return THEMES.find((theme) => theme.name === name) ?? THEMES[0];
}
