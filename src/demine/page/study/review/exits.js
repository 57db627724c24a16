/** The ways in which a game leaves the page: as a file, into the history, or to be played. */

/** @import { Source } from "./api.js" */
import { goTo, pageLink } from "../../addresses.js";
import { importFile } from "../../net/history.js";
import { call } from "../../net/transport.js";
import { dialogOpener } from "../../ui/dialog.js";
import { byId, download, messageOf, setText } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { capital, plural } from "../../ui/words.js";
import { importAll } from "../importing.js";
import { withSource } from "./api.js";

const openDownloads = dialogOpener("download-dialog");
const openAdding = dialogOpener("add-dialog");
const askToAbandon = dialogOpener("abandon-dialog");

/** @param {Source} source @param {"evf" | "rawvf" | "json"} format */
async function save(source, format) {
  const { data, notes } = await withSource(source, (source) => call("review.download", { source, format }));
  const bytes = Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0));
  const stem =
    "file" in source
      ? source.file.name.replace(/\.[^.]*$/, "")
      : `demine-${"game" in source ? source.game : Object.values(source.race).join("-")}`;
  const name = `${stem}${"pick" in source && source.pick > 1 ? `-${source.pick}` : ""}.${format}`;
  download(bytes, name);
  return [`Downloaded ${name}.`, ...notes.map((note) => `${capital(note)}.`)].join(" ");
}

/** @param {Source} source */
export function offerDownloads(source) {
  /** @param {string} notes @param {string} error */
  const report = (notes, error) => {
    setText(byId("download-notes"), notes);
    setText(byId("download-error"), error);
  };
  for (const button of byId("formats").querySelectorAll("button"))
    button.onclick = () =>
      save(source, /** @type {"evf" | "rawvf" | "json"} */ (button.value)).then(
        (notes) => report(notes, ""),
        (error) => report("", capital(messageOf(error))),
      );
  report("", "");
  openDownloads();
}

/** @param {Source} source */
export async function addToHistory(source) {
  if (!("file" in source)) return;
  const { games, refusals } = await importFile(source.file, source.pick);
  if (!games.length) throw new Error(refusals.join(" "));
  toast(games[0].added ? "Added to your history, marked as imported." : "It is in your history already.");
}

/** Ask whether to add the open game or all of them. @param {Source | null} source null unless it is a game @param {File[]} files */
export function offerToAdd(source, files) {
  const [one, all] = [byId("add-one", HTMLButtonElement), byId("add-all", HTMLButtonElement)];
  openAdding();
  // An import goes on while the dialog is closed, and is found here again.
  if (all.disabled) return;
  byId("importing").hidden = true;
  one.hidden = !source;
  setText(all, files.length > 1 ? `All ${plural(files.length, "file")}` : "Every game in the file");
  one.onclick = () => {
    byId("add-dialog", HTMLDialogElement).close();
    if (source) addToHistory(source).catch((error) => toast(messageOf(error)));
  };
  all.onclick = async () => {
    one.disabled = all.disabled = true;
    const { tally } = await importAll(files);
    one.disabled = all.disabled = false;
    if (!byId("add-dialog", HTMLDialogElement).open) toast(tally);
  };
}

/** @param {Source} source @param {number} moves @param {boolean} [abandon] */
export async function playOn(source, moves, abandon = false) {
  const started = await withSource(source, (source) => call("review.play_on", { source, moves, abandon }));
  if (started) goTo(pageLink(""));
  else {
    byId("abandon").onclick = () => playOn(source, moves, true).catch((error) => toast(messageOf(error)));
    askToAbandon();
  }
}
