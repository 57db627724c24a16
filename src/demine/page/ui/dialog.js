import { setIcon } from "../art/icons.js";
import { byId, make } from "./dom.js";

export const isDialogOpen = () => !!document.querySelector("dialog[open]");

export const isOutOfSight = () => document.hidden || isDialogOpen();

/** Call back when a dialog opens or closes, or the tab is hidden or shown. @param {() => unknown} listener */
export function onSightChange(listener) {
  // Unlike the close event, this comes at once, and only once when a dialog gives way to another.
  new MutationObserver(() => listener()).observe(document.body, { subtree: true, attributeFilter: ["open"] });
  document.addEventListener("visibilitychange", () => listener());
}

/**
 * Make a dialog close by its cross and by a click outside it, and give the function that opens it.
 * @param {string} id @param {() => unknown} [fill] brings its content up to date
 */
export function dialogOpener(id, fill) {
  const dialog = byId(id, HTMLDialogElement);
  const cross = make("button", { type: "button", className: "quiet round", ariaLabel: "Close" });
  setIcon(cross, "close");
  cross.onclick = () => dialog.close();
  dialog.querySelector("header")?.append(cross);

  // Both ends of the click count: selecting text can begin inside and end outside.
  let pressedOutside = false;
  dialog.onpointerdown = (event) => {
    pressedOutside = event.target === dialog;
  };
  dialog.onclick = (event) => {
    if (pressedOutside && event.target === dialog) dialog.close();
  };
  return () => {
    fill?.();
    if (dialog.open) return;
    dialog.showModal();
    // The focus may have gone to a button at the end, but reading begins at the top.
    dialog.querySelector("header + *")?.scrollTo(0, 0);
  };
}

/**
 * Add a dialog with a title to the page, as `#NAME-dialog`.
 * @param {string} name @param {string} title @param {Node[]} content
 */
export function sheet(name, title, ...content) {
  const heading = make("h2", { id: `${name}-title` }, title);
  const dialog = make(
    "dialog",
    { id: `${name}-dialog`, className: "sheet" },
    make("header", {}, heading),
    make("div", {}, ...content),
  );
  dialog.setAttribute("aria-labelledby", heading.id);
  document.body.append(dialog);
  return { dialog, open: dialogOpener(dialog.id) };
}
