/** Files that are dropped on a page, and their way to the review page. */

import { goTo, pageLink } from "../addresses.js";
import { exceptBackups } from "./backup.js";
import { messageOf } from "./dom.js";
import { filesOf } from "./folders.js";
import { keepFiles } from "./handover.js";
import { toast } from "./notices.js";
import { pictureIn } from "./pictures.js";

/** @param {DragEvent} event */
const carriesFiles = (event) => !!event.dataTransfer?.types.includes("Files");

/**
 * Make the whole page take files and folders. A backup is offered for restoring instead, and pictures.js takes a picture.
 * @param {(files: File[]) => unknown} take @param {(error: unknown) => unknown} [complain]
 */
export function bindDrop(take, complain = (error) => toast(messageOf(error))) {
  const root = document.documentElement;
  /** @param {boolean} shown */
  const veil = (shown) => root.toggleAttribute("data-dropping", shown);
  // Entering the next element comes before leaving the last.
  let depth = 0;
  addEventListener("dragenter", (event) => {
    if (!carriesFiles(event)) return;
    veil(++depth > 0);
    if (event.dataTransfer?.items[0]?.type.startsWith("image/")) root.dataset.dropping = "picture";
  });
  addEventListener("dragleave", (event) => carriesFiles(event) && veil(--depth > 0));
  addEventListener("dragover", (event) => carriesFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    depth = 0;
    veil(false);
    if (!event.dataTransfer?.files.length || pictureIn(event.dataTransfer)) return;
    event.preventDefault();
    filesOf(event.dataTransfer).then(exceptBackups(take), complain);
  });
}

/** @param {File[]} files */
export async function sendToReview(files) {
  try {
    await keepFiles(files);
    goTo(pageLink("review", { file: "1" }));
  } catch (error) {
    toast(`The browser could not pass this on (${messageOf(error)}). Drop it on the Review page.`);
  }
}
