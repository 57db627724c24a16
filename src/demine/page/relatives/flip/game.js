/** Fortune Cards: the game, or with `?helper` in the address the odds for typed-in clues. */

/** @import { Shell } from "../shell.js" */
import { queryFields } from "../../addresses.js";
import { addIcons } from "../../art/icons.js";
import { Helper } from "./helper.js";
import { Rounds } from "./rounds.js";

/** @param {Shell} shell */
export function start(shell) {
  addIcons({
    bomb: "M6.5 12a5.5 5.5 0 1 0 11 0 5.5 5.5 0 1 0-11 0M12 3v3.5M12 17.5V21M3 12h3.5M17.5 12H21M5.8 5.8 8 8M16 16l2.2 2.2M18.2 5.8 16 8M8 16l-2.2 2.2",
    coins: "M5 7c0 3.6 14 3.6 14 0S5 3.4 5 7v10c0 3.6 14 3.6 14 0V7M5 12c0 3.6 14 3.6 14 0",
    keyboard: "M5 6h14q2 0 2 2v8q0 2-2 2H5q-2 0-2-2V8q0-2 2-2M7.5 10v.1M12 10v.1M16.5 10v.1M8 14.3h8",
  });
  const Page = queryFields().has("helper") ? Helper : Rounds;
  return new Page(shell).start();
}
