/** @import { AddedGame } from "../../generated/types.js" */
import { exceptBackups } from "../../ui/backup.js";
import { byId } from "../../ui/dom.js";
import { bindDrop } from "../../ui/drop.js";
import { importAll } from "../importing.js";

/** One of the player and the category that most of the games have. @param {AddedGame[]} games */
function typicalOf(games) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  let most = 0;
  /** @type {AddedGame | undefined} */
  let typical;
  for (const game of games) {
    const key = JSON.stringify([game.player, game.category]);
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    if (count >= most) [most, typical] = [count, game];
  }
  return typical;
}

/**
 * Import what is chosen or dropped.
 * @param {(typical?: AddedGame) => unknown} done @param {(error: unknown) => unknown} complain
 */
export function bindImporter(done, complain) {
  const input = byId("files", HTMLInputElement);
  let turn = Promise.resolve();
  /** @param {File[]} files */
  function take(files) {
    turn = turn.then(async () => {
      const { games, isStopped } = await importAll(files);
      if (games.length || isStopped) done(typicalOf(games));
    });
  }
  byId("import").onclick = () => input.click();
  input.onchange = () => {
    if (input.files?.length) exceptBackups(take)([...input.files]);
    input.value = "";
  };
  bindDrop(take, complain);
}
