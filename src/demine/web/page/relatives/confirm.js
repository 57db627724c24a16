import { dialogOpener } from "../ui/dialog.js";
import { make, setText } from "../ui/dom.js";

/** Gives the function that asks before a step that costs something. */
export function confirmer() {
  const [title, text] = [make("h2", { id: "confirm-title" }), make("p")];
  const yes = make("button", { className: "primary", value: "yes", autofocus: true });
  const answers = make("form", { method: "dialog" }, make("button", {}, "Keep playing"), yes);
  const parts = [make("header", {}, title), make("div", {}, text, answers)];
  const dialog = make("dialog", { id: "confirm-dialog", className: "sheet" }, ...parts);
  dialog.setAttribute("aria-labelledby", title.id);
  document.body.append(dialog);
  const open = dialogOpener(dialog.id);

  /** @param {string} question @param {string} cost @param {string} verb @param {() => unknown} act */
  return (question, cost, verb, act) => {
    setText(title, question);
    setText(text, cost);
    setText(yes, verb);
    yes.onclick = (event) => {
      // Closed first, since a timed game is paused behind a dialog.
      event.preventDefault();
      dialog.close();
      act();
    };
    open();
  };
}
