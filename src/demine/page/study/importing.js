/** Adding files to the history, with the progress shown in the page's `#importing`. */

/** @import { AddedGame } from "../generated/types.js" */
import { importFile } from "../net/history.js";
import { byId, make, messageOf, setText } from "../ui/dom.js";
import { countWait } from "../ui/waiting.js";
import { plural } from "../ui/words.js";

/** @param {number} added @param {number} known @param {number} refused */
function summary(added, known, refused) {
  const parts = [
    `Imported ${plural(added, "game")}.`,
    known && `${known} ${known === 1 ? "was" : "were"} in your history already.`,
    refused && `${refused} could not be imported.`,
  ];
  return parts.filter(Boolean).join(" ");
}

/** Each file in turn; one that is refused stops no other. Gives their games, and the tally. @param {File[]} files */
export async function importAll(files) {
  const bar = byId("import-bar", HTMLProgressElement);
  const refusals = byId("import-refusals");
  refusals.replaceChildren();
  Object.assign(bar, { max: files.length, value: 0, hidden: false });
  byId("importing").hidden = false;
  /** @type {AddedGame[]} */
  const games = [];
  const importing = new AbortController();
  const { signal } = importing;
  const button = byId("import-stop");
  const stop = () => importing.abort();
  button.onclick = stop;
  const stopCounting = countWait((seconds) => {
    button.hidden = false;
    setText(byId("import-time"), seconds);
  }, stop);
  for (const file of files) {
    setText(byId("import-status"), `Reading ${bar.value + 1} of ${plural(files.length, "file")}…`);
    const found = await importFile(file, undefined, signal).catch((error) => ({
      games: [],
      refusals: [messageOf(error)],
    }));
    if (signal.aborted) break;
    for (const game of found.games) games.push(game);
    for (const why of found.refusals) refusals.append(make("li", {}, make("bdi", {}, file.name), `: ${why}`));
    bar.value++;
  }
  stopCounting();
  bar.hidden = button.hidden = true;
  setText(byId("import-time"), "");
  const added = games.filter((game) => game.added).length;
  // Some games of the file that was being read may be in already, so no count would be exact.
  const tally = signal.aborted
    ? `Stopped after ${bar.value} of ${plural(files.length, "file")}. What was imported stays; import them again for the rest.`
    : summary(added, games.length - added, refusals.childElementCount);
  setText(byId("import-status"), tally);
  return { games, tally, isStopped: signal.aborted };
}
