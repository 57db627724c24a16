/** The way back to the game, and on to the other pages: a row of links or, where that would not fit, a menu. */

import { currentPage, pageLink } from "../addresses.js";
import { setIcon } from "../art/icons.js";
import { guardDoublePresses } from "../input/double.js";
import { dialogOpener } from "../ui/dialog.js";
import { byId, make } from "../ui/dom.js";
import { bindPictures } from "../ui/pictures.js";

/** As in the game's menu: a row about your own games, and a row of other things to play. */
const PAGES = [
  { name: "Review", page: "review", icon: "film" },
  { name: "Drills", page: "drills", icon: "target" },
  { name: "Progress", page: "progress", icon: "chart" },
  { name: "Analysis", page: "analysis", icon: "lens" },
  { name: "Tutorial", page: "tutorial", icon: "cap" },
  { name: "Puzzles", page: "puzzles", icon: "piece" },
  { name: "Race", page: "race", icon: "chequer" },
  { name: "More games", page: "games", icon: "dice" },
];

/** @param {{name: string, page: string}} entry */
const link = ({ name, page }) =>
  make("a", { href: pageLink(page), ariaCurrent: page === currentPage() ? "page" : null }, name);

/** @template {Element} T @param {T} element @param {string} icon */
function withIcon(element, icon) {
  setIcon(element, icon);
  return element;
}

/** The page must hold an empty `#pages` in its header. */
export function mountPages() {
  guardDoublePresses();
  bindPictures();
  const back = make("a", { id: "to-game", href: pageLink(""), title: "Back to the game" }, "Play");
  byId("pages").append(withIcon(back, "back"), ...PAGES.map(link));

  const tiles = PAGES.map((entry) => withIcon(link(entry), entry.icon));
  const menu = make("nav", { className: "tiles", ariaLabel: "Pages" }, ...tiles);
  const dialog = make("dialog", { id: "menu-dialog", ariaLabel: "Menu" }, menu);
  // Or the browser's Back would return to an open menu.
  menu.onclick = () => dialog.close();
  document.body.append(dialog);
  const button = make("button", { type: "button", id: "menu", className: "quiet round", ariaLabel: "Menu" });
  button.onclick = (event) => {
    // The page's other buttons hand the focus back to the board.
    event.stopPropagation();
    open();
  };
  const open = dialogOpener("menu-dialog");
  byId("pages").parentElement?.append(withIcon(button, "menu"));
}
