/** Starts the related game that the address names. Each has a folder with a `game.js` and a `game.css`. */

import { currentPage } from "../addresses.js";
import { call } from "../net/transport.js";
import { profile } from "../profile.js";
import { addStyle, messageOf } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { bindPictures } from "../ui/pictures.js";
import { welcome } from "../ui/welcome.js";
import { Shell } from "./shell.js";

const name = currentPage().split("/")[1];
export const shell = new Shell(name);

Promise.all([
  import(`./${name}/game.js`),
  call("relatives.catalog", {}),
  addStyle("game", `relatives/${name}`),
  profile.loaded,
])
  .then(([game, catalog]) => {
    for (const listing of catalog) if (listing.name === name) shell.introduce(listing);
    return game.start(shell);
  })
  .catch((error) => toast(messageOf(error)));
welcome();
bindPictures();
