/** The two ways to bring a whole position to the analysis board. */

import { call } from "../../net/transport.js";
import { Picker } from "../../picker/picker.js";
import { dialogOpener } from "../../ui/dialog.js";
import { byId, messageOf, setText } from "../../ui/dom.js";
import { capital } from "../../ui/words.js";
/** @import { Offer, ShownPosition } from "../../generated/types.js" */
/** @import { BareBoard } from "../../frame/board.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Setup } from "../setup.js" */
import { readLink } from "../link.js";
import { boardOf, positionOf, setupOf } from "../setup.js";
import { refitted } from "./draft.js";

/** A position from the server, with its grid ready to be shown. @param {BareBoard} board @param {Promise<ShownPosition>} coming */
export async function fetchSetup(board, coming) {
  const setup = setupOf(await coming);
  await board.load(setup.grid);
  return setup;
}

/**
 * Close a dialog once its work has succeeded. Otherwise it says why, and keeps what was typed.
 * @param {string} name @param {(event: SubmitEvent) => Promise<void>} work
 */
function onSubmit(name, work) {
  const form = byId(`${name}-form`, HTMLFormElement);
  form.oninput = () => setText(byId(`${name}-error`), "");
  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      await work(event);
      byId(`${name}-dialog`, HTMLDialogElement).close();
      byId("board").focus();
    } catch (error) {
      setText(byId(`${name}-error`), capital(messageOf(error)));
    }
  };
}

/** @param {Draft} draft @param {BareBoard} board @param {Offer} options */
export function boardDialog(draft, board, options) {
  const picker = new Picker(byId("size-form", HTMLFormElement), () => options, false);
  onSubmit("size", async ({ submitter }) => {
    const wanted = await picker.read();
    // The picker has said why.
    if (!wanted) throw new Error("");
    const empty = await fetchSetup(board, call("analysis.empty", { board: wanted }));
    const [to, from] = [await board.load(empty.grid), await board.load(draft.now.grid)];
    const isTotalAssumed = !!draft.now.isTotalAssumed && empty.mines === draft.now.mines;
    const kept = { ...empty, cells: refitted(draft.now.cells, from, to), isTotalAssumed };
    draft.replace(submitter?.id === "keep-cells" ? kept : empty);
  });
  return dialogOpener("size-dialog", () => {
    picker.show(boardOf(draft.now));
    setText(byId("size-error"), "");
  });
}

/** @param {Draft} draft @returns {Promise<string>} */
export const textOf = (draft) => call("analysis.write", { position: positionOf(draft.now) });

/** A link to the analysis board, without the punctuation of a sentence around it. */
const OWN_LINK = /#board=[^\s<>"'()[\]]*[^\s<>"'()[\].,;!]/;
/** A header that says that there is no total. */
const NO_TOTAL = /^\s*(?:[\w+]+:)?\d+x\d+(?:x\?|\S*\/\?)\s*$/im;

/**
 * Text can also be pasted straight onto the page.
 * @param {Draft} draft @param {BareBoard} board
 * @param {(link: NonNullable<ReturnType<typeof readLink>>) => Promise<Setup>} setupIn
 */
export function textDialog(draft, board, setupIn) {
  const total = byId("total", HTMLInputElement);
  /** Whether the total was typed, and did not merely come with the last position. */
  let isTotalTyped = false;
  total.addEventListener("input", () => {
    isTotalTyped = true;
  });
  draft.changed.listen((whole) => {
    isTotalTyped &&= !whole;
  });
  const area = byId("text", HTMLTextAreaElement);
  const open = dialogOpener("text-dialog");
  /** Text that was typed but never read stays, even if the dialog is closed. */
  let unread = false;
  area.oninput = () => {
    unread = true;
  };
  /** Rows alone keep the total, unless that belongs to a board of another size. @param {string} text */
  async function setupOfText(text) {
    const link = readLink(text.match(OWN_LINK)?.[0] ?? "");
    if (link) return setupIn(link);
    const setup = await fetchSetup(board, call("analysis.read", { text }));
    const keepsTotal = !NO_TOTAL.test(text) && (isTotalTyped || setup.grid === draft.now.grid);
    const { mines, isTotalAssumed = false } = draft.now;
    return keepsTotal && setup.mines === null ? { ...setup, mines, isTotalAssumed } : setup;
  }
  async function read() {
    const [wasTyped, before] = [isTotalTyped, draft.now.mines];
    draft.replace(await setupOfText(area.value));
    isTotalTyped = wasTyped && draft.now.mines === before;
    unread = false;
  }
  onSubmit("text", read);

  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (!text || document.querySelector("dialog[open]")) return;
    if (event.target === total && /^\s*\d+\s*$/.test(text)) return;
    event.preventDefault();
    area.value = text;
    unread = true;
    read().catch((error) => {
      setText(byId("text-error"), capital(messageOf(error)));
      open();
    });
  });

  return async () => {
    if (!unread) {
      setText(byId("text-error"), "");
      area.value = await textOf(draft).catch(() => "");
    }
    open();
    if (!unread) area.select();
  };
}
