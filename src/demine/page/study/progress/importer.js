/** @import { AddedGame } from "../../generated/types.js" */
import { exceptBackups } from "../../ui/backup.js";
import { byId } from "../../ui/dom.js";
import { bindDrop } from "../../ui/drop.js";
import { importAll } from "../importing.js";

/**
 * Import what is chosen or dropped.
 * @param {(last?: AddedGame) => unknown} done @param {(error: unknown) => unknown} complain
 */
export function bindImporter(done, complain) {
  const input = byId("files", HTMLInputElement);
  let turn = Promise.resolve();
  /** @param {File[]} files */
  function take(files) {
    turn = turn.then(async () => {
      const { last, isStopped } = await importAll(files);
      if (last || isStopped) done(last);
    });
  }
  byId("import").onclick = () => input.click();
  input.onchange = () => {
    if (input.files?.length) exceptBackups(take)([...input.files]);
    input.value = "";
  };
  bindDrop(take, complain);
}
