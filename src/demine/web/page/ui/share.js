/** @import { Options } from "../net/protocol.js" */
/** @import { Table } from "../table.js" */
import { isOver } from "../net/protocol.js";
import { copy } from "./clipboard.js";
import { dialogOpener } from "./dialog.js";
import { byId, setText } from "./dom.js";
import { capital } from "./words.js";

/**
 * The dialog that gives this board to a friend, and opens theirs.
 * @param {Table} table @param {() => Options | null} options
 */
export function shareDialog(table, options) {
  const [link, code, pasted] = ["link", "code", "pasted"].map((id) => byId(id, HTMLInputElement));

  /** @param {string} note @param {"offer" | "code"} [part] */
  function show(note, part) {
    setText(byId("share-note"), note);
    byId("get-code").hidden = part !== "offer";
    byId("share-fields").hidden = part !== "code";
    for (const id of ["copy-link", "copy-code"]) setText(byId(id), "Copy");
  }

  async function fetchCode() {
    const answer = await table.share();
    if ("refusal" in answer) return show(sentence(answer.refusal));
    [link.value, code.value] = [`${location.origin}/#code=${answer.code}`, answer.code];
    show("A friend who pastes either into their own demine gets the same mines and the same start.", "code");
  }

  /** @param {string} text */
  async function open(text) {
    // The server drops a connection that sends much more.
    const tooLong = new Blob([JSON.stringify(text)]).size > (options()?.max_code ?? Infinity);
    const refusal = tooLong
      ? "that is too long to be a code"
      : await table.start({ type: "new", code: text });
    setText(byId("pasted-error"), capital(refusal ?? ""));
    if (refusal) return false;
    byId("share-dialog", HTMLDialogElement).close();
    byId("board").focus();
    return true;
  }

  for (const field of [link, code]) {
    const button = byId(`copy-${field.id}`);
    field.onfocus = () => field.select();
    button.onclick = async () => {
      if (await copy(field)) setText(button, "Copied");
      else
        show("This browser does not let the page copy. The text is selected, so copy it yourself.", "code");
    };
  }
  byId("get-code").onclick = async () => {
    await fetchCode();
    byId("copy-link").focus();
  };
  pasted.oninput = () => setText(byId("pasted-error"), "");
  byId("paste-form").onsubmit = (event) => {
    event.preventDefault();
    open(pasted.value.trim());
  };

  const share = dialogOpener("share-dialog", () => {
    const { state } = table;
    if (!state) return;
    pasted.value = "";
    setText(byId("pasted-error"), "");
    byId("abandons").hidden = state.status !== "playing";
    if (!isOver(state) && !state.unranked.length && (!table.untouched || state.start !== null)) {
      show("A code gives the mines away, so sharing before the end makes this game unranked.", "offer");
    } else {
      show("");
      fetchCode();
    }
  });

  return {
    share,
    /** Play a board that a link brought, but never end a game in progress unasked. @param {string} text */
    async receive(text) {
      const busy = table.state?.status === "playing";
      if (!busy && (await open(text))) return;
      const refusal = busy ? "" : byId("pasted-error").textContent;
      share();
      pasted.value = text;
      setText(byId("pasted-error"), refusal);
      byId("play-pasted").focus();
    },
  };
}

/** @param {string} text */
const sentence = (text) => capital(text).replace(/\.?$/, ".");
