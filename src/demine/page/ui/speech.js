/** Speaking to a screen reader. */

import {
  BLANK,
  COVERED,
  FATAL_MINE,
  FLAG,
  QUESTION,
  SHOWN_MINE,
  WRONG_FLAG,
} from "../generated/constants.js";
import { byId, make } from "./dom.js";

/** @type {Record<number, string | undefined>} */
const CONTENTS = {
  0: "empty",
  [BLANK]: "blank",
  [COVERED]: "covered",
  [FLAG]: "flagged",
  [QUESTION]: "question mark",
  [SHOWN_MINE]: "mine",
  [FATAL_MINE]: "exploded mine",
  [WRONG_FLAG]: "wrong flag",
};

/** @param {number} code */
export const contentOf = (code) => CONTENTS[code] ?? String(code);

/** A new element each time, so that the same words twice are spoken twice. @param {string} words */
export const say = (words) => byId("spoken").replaceChildren(make("p", {}, words));

/** After what was said last, and not in its place. @param {string} words */
export const sayNext = (words) => byId("spoken").append(make("p", {}, words));
