/** What the routes of the history say. */

/** @import { Category } from "./protocol.js" */
import { ask, playerField } from "./api.js";

/** @typedef {{games: {id: number, added: boolean, category: Category, player: string}[], refusals: string[]}} Imported */

/** @param {Category} category */
export const categoryFields = ({ board, rules, first_click, mode }) => ({ board, rules, first_click, mode });

/** Where a category is in a list, or -1. Names will not do, since two outlines can share one. @param {Category[]} categories @param {Category} category */
export const placeAmong = (categories, category) =>
  categories.findIndex((each) => progressLink(each) === progressLink(category));

/** @param {number} game @param {number} [move] how many of its moves came before the one to show */
export const reviewLink = (game, move) => `/review#game=${game}${move === undefined ? "" : `&move=${move}`}`;

/** @param {Category} category */
export const progressLink = (category) => `/progress#${new URLSearchParams(categoryFields(category))}`;

/**
 * @param {Blob} file @param {string} name @param {number} [game] which game of a set, from 1; otherwise all
 * @returns {Promise<Imported>}
 */
export async function importFile(file, name, game) {
  const query = new URLSearchParams(game === undefined ? { name } : { name, game: String(game) });
  return (await ask(`import?${query}`, { method: "POST", body: file })).json();
}

/**
 * Have a few more of the latest games reviewed, and hear how many are left.
 * @param {Category} [category] @param {string} [player] @returns {Promise<number>}
 */
export async function reviewSome(category, player) {
  const query = new URLSearchParams(category && { ...categoryFields(category), ...playerField(player) });
  return (await (await ask(`drills/find?${query}`, { method: "POST" })).json()).unreviewed;
}
