/** @typedef {"playing" | "won" | "lost"} Mood */

/**
 * How a board looks. The page around it takes its colours from style/themes.css.
 * @typedef {object} Theme
 * @property {string} name
 * @property {"turf" | "bevel"} relief
 * @property {string[]} cover shades of a covered cell
 * @property {string} light a cover's lit edge
 * @property {string} shadow a cover's shaded edge
 * @property {string | null} tufts
 * @property {Record<Mood, {land: string, plate: string}>} ground
 * @property {string[]} digits for 1, 2, 3 and so on, repeating
 * @property {"mine" | "flower"} hazard
 * @property {string} ink mines
 * @property {{cloth: string, fold: string, pole: string}} flag
 * @property {string} fatal the ground under the mine that went off
 * @property {string} mistake the ground under a wrong flag
 * @property {string} warning the ground under a number with too many flags
 * @property {string} pointer outlines
 * @property {string} glow lines the neighbours that could not be told by looking
 * @property {string} caption words beside the board
 */

const DIGITS = [
  ...["#1a5fc4", "#23772f", "#c22a22", "#5b34a8", "#8f4310", "#0a747c"],
  ...["#2b2b30", "#66666e", "#b0247c", "#626a08", "#173a78", "#7a1538"],
];

/** @type {Theme} */
const meadow = {
  name: "meadow",
  relief: "turf",
  cover: ["#74b84c", "#7abd50", "#6fb349", "#7fc055"],
  light: "#9ad36e",
  shadow: "#4f9137",
  tufts: "#5a9f3b",
  ground: {
    playing: { land: "#f3ecd9", plate: "#ddd2b4" },
    won: { land: "#c9e6fa", plate: "#8fc3ea" },
    lost: { land: "#fbcfc4", plate: "#ec9c8c" },
  },
  digits: DIGITS,
  hazard: "mine",
  ink: "#2c2a33",
  flag: { cloth: "#e8392c", fold: "#bf261d", pole: "#fffaf0" },
  fatal: "#d92c20",
  mistake: "#ffffff",
  warning: "#ffc24d",
  pointer: "#1f3d17",
  glow: "#ffd83de0",
  caption: "#5f6b57",
};

/** @type {Theme} */
const classic = {
  ...meadow,
  name: "classic",
  relief: "bevel",
  cover: ["#bababa"],
  light: "#ffffff",
  shadow: "#787878",
  tufts: null,
  ground: {
    playing: { land: "#d8d8d8", plate: "#909090" },
    won: { land: "#d8d8d8", plate: "#909090" },
    lost: { land: "#d8d8d8", plate: "#909090" },
  },
  digits: ["#0000f0", "#007400", "#e00000", "#000080", "#800000", "#007478", "#000000", ...DIGITS.slice(7)],
  ink: "#000000",
  flag: { cloth: "#f00000", fold: "#c00000", pole: "#000000" },
  fatal: "#f01010",
  pointer: "#000080",
  caption: "#444444",
};

/** @type {Theme} */
const dark = {
  ...meadow,
  name: "dark",
  cover: ["#4d5c78", "#505f7b", "#4b5975"],
  light: "#657695",
  shadow: "#36425a",
  tufts: null,
  ground: {
    playing: { land: "#232a38", plate: "#151a23" },
    won: { land: "#17375a", plate: "#10253e" },
    lost: { land: "#4a2129", plate: "#30161c" },
  },
  digits: [
    ...["#7db8ff", "#7fdc8f", "#ff8f85", "#c5a5ff", "#ffc069", "#62dde0"],
    ...["#f2f4f8", "#a6afc0", "#ff9ad5", "#d5df6b", "#b4ccff", "#ffb8a0"],
  ],
  ink: "#b9c2d4",
  flag: { cloth: "#ffb338", fold: "#e08a16", pole: "#eef1f7" },
  fatal: "#e03c36",
  mistake: "#d5d9e2",
  warning: "#75500c",
  pointer: "#ffe2a6",
  glow: "#ffb33870",
  caption: "#9aa5b8",
};

/** @type {Theme} */
const flowers = {
  ...meadow,
  name: "flowers",
  cover: ["#79c4a6", "#7fc9ab", "#74c0a1", "#84ccaf"],
  light: "#a9e3cb",
  shadow: "#529e82",
  tufts: "#58a98a",
  ground: {
    playing: { land: "#fff8ee", plate: "#ecdccd" },
    won: { land: "#fff4c9", plate: "#f0d888" },
    lost: { land: "#ece2f3", plate: "#cdbadc" },
  },
  hazard: "flower",
  flag: { cloth: "#c9246b", fold: "#9e1853", pole: "#ffffff" },
  fatal: "#8a2f6b",
  pointer: "#5c2550",
  caption: "#7c6075",
};

/** @type {Theme} */
const netlogo = {
  ...meadow,
  name: "netlogo",
  cover: ["#59b03c", "#5fb541", "#55ab39"],
  light: "#82cb62",
  shadow: "#3d8a28",
  tufts: "#3f9226",
  ground: {
    playing: { land: "#d4d4d4", plate: "#ababab" },
    won: { land: "#aecdf7", plate: "#5f93dc" },
    lost: { land: "#f8b4ac", plate: "#dd6458" },
  },
  fatal: "#b81a12",
};

/** The themes that a player can choose from. */
export const THEMES = [meadow, classic, dark, flowers];

/** Rules that have a look of their own keep it. @param {string} name @param {string} [rules] */
export function themeFor(name, rules) {
  return rules === netlogo.name ? netlogo : (THEMES.find((theme) => theme.name === name) ?? meadow);
}
