/** @import { Game } from "./game.js" */

import { fullLink, pageLink } from "../addresses.js";
import { isOver } from "../net/protocol.js";
import { call } from "../net/transport.js";
import { copy } from "../ui/clipboard.js";
import { dialogOpener } from "../ui/dialog.js";
import { byId, messageOf, setText } from "../ui/dom.js";
import { capital, sentence } from "../ui/words.js";

/** demine's own codes go straight to the game, since they also carry its mode. */
const OWN_CODE = /[#?&]code=|^\W*dm[a-z0-9\s]*\W*$/i;

/** The code of a layout in any format. @param {string | File} board @returns {Promise<string>} */
function codeOf(board) {
  return call("boards.code", { name: board instanceof File ? board.name : "" }, { data: new Blob([board]) });
}

/**
 * The dialog that gives this board to a friend, and opens theirs.
 * @param {Game} game
 */
export function shareDialog(game) {
  const { session } = game;
  const [link, code, file] = ["link", "code", "board-file"].map((id) => byId(id, HTMLInputElement));
  const pasted = byId("pasted", HTMLTextAreaElement);

  /** @param {string} note @param {"offer" | "code"} [part] */
  function show(note, part) {
    setText(byId("share-note"), note);
    byId("get-code").hidden = part !== "offer";
    byId("share-fields").hidden = part !== "code";
    for (const id of ["copy-link", "copy-code"]) setText(byId(id), "Copy");
  }

  async function fetchCode() {
    const answer = await session.share();
    if ("refusal" in answer) return show(sentence(answer.refusal));
    [link.value, code.value] = [fullLink(pageLink("", `code=${answer.code}`)), answer.code];
    show("Send the link or the code to a friend, who then gets the same mines and the same start.", "code");
  }

  /** @param {string} text */
  async function play(text) {
    // The server drops a connection that sends much more.
    const tooLong = new Blob([JSON.stringify(text)]).size > (game.offer?.max_code ?? Infinity);
    return tooLong ? "that is too long to be a code" : await session.start({ type: "new", code: text });
  }

  /** @param {string | File} board */
  async function open(board) {
    const isCode = typeof board === "string" && OWN_CODE.test(board);
    const refusal = await (isCode ? play(board) : codeOf(board).then(play, messageOf));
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
    open(pasted.value);
  };
  pasted.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    byId("play-pasted").click();
  };
  byId("choose-board-file").onclick = () => file.click();
  file.onchange = async () => {
    if (file.files?.length) await open(file.files[0]);
    file.value = "";
  };

  const share = dialogOpener("share-dialog", () => {
    const { state } = session;
    if (!state) return;
    pasted.value = "";
    setText(byId("pasted-error"), "");
    byId("abandons").hidden = state.status !== "playing";
    if (!isOver(state) && !state.unranked.length && (!session.untouched || state.start !== null)) {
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
      const busy = session.state?.status === "playing";
      if (!busy && (await open(text))) return;
      const refusal = busy ? "" : byId("pasted-error").textContent;
      share();
      pasted.value = text;
      setText(byId("pasted-error"), refusal);
      byId("play-pasted").focus();
    },
  };
}
