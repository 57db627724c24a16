/** The gallery of related games. Each has a `cover.svg` in its folder. */

import { fileLink, pageLink } from "../addresses.js";
import { mountPages } from "../frame/pages.js";
import { themedSettings } from "../frame/theme.js";
import { call } from "../net/transport.js";
import { byId, make, messageOf, setText } from "../ui/dom.js";

themedSettings();
mountPages();
try {
  for (const { name, title, blurb, credit } of await call("relatives.catalog", {})) {
    const cover = make("img", { src: fileLink(`relatives/${name}/cover.svg`), alt: "" });
    const words = [make("h2", {}, title), make("p", {}, blurb), make("p", { className: "note" }, credit)];
    byId("games").append(
      make("li", {}, make("a", { href: pageLink(`games/${name}`), className: "card" }, cover, ...words)),
    );
  }
} catch (error) {
  setText(byId("failure"), messageOf(error));
}
