/** Choosing whose games to show, and saying which imported players are oneself. */

import { call } from "../../net/transport.js";
import { confirmLoss } from "../../ui/confirm.js";
import { byId, setText } from "../../ui/dom.js";
import { numeral, plural } from "../../ui/words.js";

/** @import { ImportedPlayer as Player } from "../../generated/types.js" */

/** @param {Player} player */
const nameOf = ({ name }) => name || "No name";

/**
 * @param {Player[]} players those of the imported games @param {string | undefined} shown none for one's own
 * @param {(player?: string) => unknown} show @param {(error: unknown) => unknown} complain
 */
export function showPlayers(players, shown, show, complain) {
  const [select, isOwn] = [byId("player", HTMLSelectElement), byId("is-own", HTMLInputElement)];
  const player = players.find(({ name }) => name === shown);
  const others = players.map((each) => new Option(`${nameOf(each)} (${numeral(each.games)} imported)`));
  select.replaceChildren(new Option("Your games"), ...others);
  select.selectedIndex = player ? 1 + players.indexOf(player) : 0;
  select.onchange = () => show(players[select.selectedIndex - 1]?.name);
  byId("players").hidden = !players.length;
  for (const id of ["own", "delete-imports"]) byId(id).hidden = !player;
  if (!player) return;

  const { name, games } = player;
  isOwn.checked = player.is_own;
  isOwn.onchange = () =>
    call("history.set_own_name", { name, is_own: isOwn.checked }).then(() => show(name), complain);
  setText(byId("delete-imports"), games > 1 ? `Delete all ${numeral(games)}` : "Delete");
  byId("delete-imports").onclick = () => {
    const cost = `This deletes every game that was imported under "${nameOf(player)}", on every board. Your replay files are not touched.`;
    const act = () => call("history.delete", { whose: name }).then(() => show(), complain);
    confirmLoss(`Delete ${plural(games, "game")}?`, cost, "Delete", act, "Keep them");
  };
}
