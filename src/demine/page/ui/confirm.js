import { sheet } from "./dialog.js";
import { byId, make, setText } from "./dom.js";

/** @type {ReturnType<typeof build> | undefined} */
let parts;

function build() {
  const [text, no] = [make("p"), make("button")];
  const yes = make("button", { className: "primary", value: "yes" });
  const { dialog, open } = sheet("confirm", "", text, make("form", { method: "dialog" }, no, yes));
  return { dialog, title: byId("confirm-title"), text, yes, no, open };
}

/**
 * Ask before a step that costs something.
 * @param {string} question @param {string} cost @param {string} verb @param {() => unknown} act
 */
export function confirmFirst(question, cost, verb, act, refusal = "Keep playing") {
  parts ??= build();
  setText(parts.title, question);
  setText(parts.text, cost);
  setText(parts.yes, verb);
  setText(parts.no, refusal);
  parts.yes.onclick = (event) => {
    // Closed first, since a timed game is paused behind a dialog.
    event.preventDefault();
    parts?.dialog.close();
    act();
  };
  parts.yes.classList.remove("danger");
  parts.open();
  parts.yes.focus();
}

/** The same for a step that cannot be undone, which a hasty Enter must not take. @type {typeof confirmFirst} */
export function confirmLoss(...question) {
  confirmFirst(...question);
  parts?.yes.classList.add("danger");
  parts?.no.focus();
}
