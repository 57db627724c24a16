/** What a related game answers outside any game in progress. */

/** @import { Relatives } from "../generated/types.js" */
import { call } from "../net/transport.js";

/** @template Question @typedef {Question extends {takes: infer Keywords extends Record<string, unknown>} ? Keywords : never} Takes */
/** @template Question @typedef {Question extends {gives: infer Answer} ? Answer : never} Gives */

/**
 * @template {keyof Relatives} Name
 * @template {keyof Relatives[Name]["questions"] & string} Question
 * @param {Name} name @param {Question} question @param {Takes<Relatives[Name]["questions"][Question]>} keywords
 * @param {AbortSignal} [signal]
 */
export const ask = (name, question, keywords, signal) =>
  /** @type {Promise<Gives<Relatives[Name]["questions"][Question]>>} */ (
    call("relatives.ask", { name, question, keywords }, { signal })
  );
