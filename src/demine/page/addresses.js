/** The addresses of pages and files. Nothing else knows where the pages lie, so they can be served from any folder. */

/** @import { Category, RaceGame } from "./generated/types.js" */

const ROOT = new URL("../", import.meta.url);

/** A static host keeps each page in a folder of its own, and says so with `<html data-trailing-slash>`. */
const ENDING = document.documentElement.hasAttribute("data-trailing-slash") ? "/" : "";

/** @typedef {Record<string, string> | string} Fragment its fields, or its text without the `#` */

/** @param {Fragment} fragment */
export function fragmentLink(fragment) {
  const text = typeof fragment === "string" ? fragment : String(new URLSearchParams(fragment));
  return text && `#${text}`;
}

/** @param {string} page such as `review` or `games/flip`, and empty for the game @param {Fragment} [fragment] */
export const pageLink = (page, fragment = "") =>
  `${ROOT.pathname}${page && page + ENDING}${fragmentLink(fragment)}`;

/** A link with its host, to be passed on to someone else. @param {string} link */
export const fullLink = (link) => new URL(link, ROOT).href;

/** @param {string} path within the page's folder */
export const fileLink = (path) => new URL(path, import.meta.url).href;

/** @param {string} name of a file at the top of the static site */
export const siteFileLink = (name) => new URL(name, ROOT).href;

/** @param {number} game @param {number} [move] how many of its moves came before the one to show */
export const reviewLink = (game, move) =>
  pageLink("review", `game=${game}${move === undefined ? "" : `&move=${move}`}`);

/** @param {RaceGame} game */
export const raceReviewLink = ({ code, round, racer }) =>
  pageLink("review", { race: code, round: `${round}`, racer: `${racer}` });

/** @param {Category} category */
export const categoryFields = ({ board, rules, first_click, mode, bbbv_range }) => ({
  board,
  rules,
  first_click,
  mode,
  ...(bbbv_range && { bbbv_range }),
});

/** @param {Category} category */
export const progressLink = (category) => pageLink("progress", categoryFields(category));

/** The page that is open, named as for `pageLink`. */
export const currentPage = () =>
  location.pathname.slice(ROOT.pathname.length).replace(/\/?(index\.html)?$/, "");

/** What follows the `#` in the address, as it was typed. */
export const currentFragment = () => location.hash.slice(1);

export const fragmentFields = () => new URLSearchParams(currentFragment());

export const queryFields = () => new URLSearchParams(location.search);

/** @param {string} link */
export const goTo = (link) => location.assign(link);

/** Make the address say what is shown, with no step added to the browser's history. @param {Fragment} fragment */
export const showFragment = (fragment) => history.replaceState(null, "", pageLink(currentPage(), fragment));
