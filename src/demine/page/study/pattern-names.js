import { TECHNIQUE_NAMES } from "../generated/constants.js";
import { wordsFor } from "../ui/words.js";

/** @param {string} pattern such as `1-2-1`, or the technique of a step that has none */
export const patternName = (pattern) =>
  pattern === "two-numbers" ? "Other pairs" : wordsFor(TECHNIQUE_NAMES, pattern);
