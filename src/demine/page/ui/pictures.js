/** A picture that is pasted or dropped on any page goes to the analysis board. */

import { goTo, pageLink } from "../addresses.js";
import { messageOf } from "./dom.js";
import { toast } from "./notices.js";

/** The fragment by which the analysis board knows that a picture waits for it. */
export const PASSED_ON = "picture";

/** @type {(picture: File) => unknown} */
let take = async (picture) => {
  try {
    await (await import("./handover.js")).leavePicture(picture);
    goTo(pageLink("analysis", PASSED_ON));
  } catch (error) {
    toast(`The browser could not pass this on (${messageOf(error)}). Paste it on the Analysis page.`);
  }
};

/** For the analysis board itself. @param {typeof take} own */
export function takePictures(own) {
  take = own;
}

/** The first of some pictures. Among other files, they are left to the page. @param {DataTransfer | null} carried */
export function pictureIn(carried) {
  const files = [...(carried?.files ?? [])];
  return files.every(({ type }) => type.startsWith("image/")) ? files.at(0) : undefined;
}

export function bindPictures() {
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", (event) => {
    const picture = pictureIn(event.dataTransfer);
    if (!picture) return;
    event.preventDefault();
    take(picture);
  });
  /** @param {ClipboardEvent} event */
  function paste(event) {
    // Spreadsheets and word processors copy a picture of their text along with it.
    const text = event.clipboardData?.getData("text").trim() ?? "";
    const isForField =
      event.target instanceof Element && event.target.matches("textarea, input:not([type=checkbox])");
    const picture = pictureIn(event.clipboardData);
    if (!picture || /[\t\n]/.test(text) || (text && isForField)) return;
    event.preventDefault();
    // Its name or address may come with it, and is no position.
    event.stopImmediatePropagation();
    take(picture);
  }
  addEventListener("paste", paste, true);
}
