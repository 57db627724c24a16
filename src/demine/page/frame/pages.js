/** The way back to the game, and on to the other pages: a row of links or, where that would not fit, a menu. */

import { setIcon } from "../art/icons.js";
import { guardDoublePresses } from "../input/double.js";
import { dialogOpener } from "../ui/dialog.js";
import { byId, make } from "../ui/dom.js";

/** As in the game's menu. */
const PAGES = [
  { name: "Tutorial", href: "/tutorial", icon: "cap" },
  { name: "Review", href: "/review", icon: "film" },
  { name: "Drills", href: "/drills", icon: "target" },
  { name: "Progress", href: "/progress", icon: "chart" },
  { name: "Analysis", href: "/analysis", icon: "lens" },
  { name: "More games", href: "/games", icon: "dice" },
];

/** @param {{name: string, href: string}} page */
const link = ({ name, href }) =>
  make("a", { href, ariaCurrent: href === location.pathname ? "page" : null }, name);

/** @template {Element} T @param {T} element @param {string} icon */
function withIcon(element, icon) {
  setIcon(element, icon);
  return element;
}

/** The page must hold an empty `#pages` in its header. */
export function mountPages() {
  guardDoublePresses();
  const back = make("a", { id: "to-game", href: "/", title: "Back to the game" }, "Play");
  byId("pages").append(withIcon(back, "back"), ...PAGES.map(link));

  const tiles = PAGES.map((page) => withIcon(link(page), page.icon));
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
