/** The dialog in which a backup is downloaded or restored. Every page that takes files can open it. */

/** @import { BackupStep } from "../generated/types.js" */
import { setIcon } from "../art/icons.js";
import { BACKUP_SIGNATURE } from "../generated/constants.js";
import { call } from "../net/transport.js";
import { profile } from "../profile.js";
import { Signal } from "../signal.js";
import { confirmFirst } from "./confirm.js";
import { sheet } from "./dialog.js";
import { addStyle, download, make, messageOf, setText } from "./dom.js";
import { sentence } from "./words.js";

const ABOUT =
  "One file holds your games, scores, drills and options. Keep it safe, or take it to another device.";
const MERGING =
  "Restoring adds what is missing here, even games that you deleted. Nothing is added twice, and nothing is taken away.";

addStyle("backup", "ui");

/** Emitted after a restore, also one that was stopped, so that a page can show what it has gained. */
export const restored = new Signal();

/** @type {ReturnType<typeof build> | undefined} */
let built;
/** @type {{isStopped: boolean} | null} */
let running = null;

function build() {
  const save = make("button", { type: "button", className: "primary" }, "Download a backup");
  const choose = make("button", { type: "button" }, "Restore a backup");
  const picker = make("input", { type: "file", id: "backup-file", multiple: true, hidden: true });
  const stop = make("button", { type: "button" }, "Stop");
  const bar = make("progress", { ariaLabel: "Progress" });
  const busy = make("div", { id: "backup-busy", hidden: true }, bar, stop);
  const status = make("div", { id: "backup-status", role: "status" });
  const error = make("p", { className: "error", role: "alert" });
  const actions = make("div", { id: "backup-actions" }, save, choose, picker);
  const note = make("p", { className: "note" }, MERGING);
  const { open } = sheet("backup", "Backup", make("p", {}, ABOUT), actions, note, status, busy, error);
  setIcon(save, "download");
  setIcon(choose, "upload");
  save.onclick = () => work(saveBackup);
  choose.onclick = () => picker.click();
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    if (files.length) work(() => restoreEach(files));
  };
  stop.onclick = () => Object.assign(running ?? {}, { isStopped: true });
  return { save, choose, stop, bar, busy, status, error, open };
}

function parts() {
  built ??= build();
  return built;
}

/** @param {string[]} sentences */
function tell(sentences) {
  const { status } = parts();
  if (status.textContent !== sentences.join(""))
    status.replaceChildren(...sentences.map((one) => make("p", {}, one)));
}

/** One piece of work at a time. It goes on if the dialog is closed. @param {() => Promise<string[]>} act */
async function work(act) {
  const { save, choose, stop, bar, busy, error, open } = parts();
  open();
  if (running) return;
  running = { isStopped: false };
  save.disabled = choose.disabled = true;
  busy.hidden = false;
  stop.focus();
  bar.removeAttribute("value");
  setText(error, "");
  tell([]);
  try {
    tell(await act());
  } catch (thrown) {
    tell([]);
    setText(error, sentence(messageOf(thrown)));
  }
  running = null;
  save.disabled = choose.disabled = false;
  if (document.activeElement === stop) save.focus();
  busy.hidden = true;
}

/** Its last step, or null if it was stopped. @param {string} task @returns {Promise<BackupStep | null>} */
async function follow(task) {
  while (!running?.isStopped) {
    const step = await call("backup.step", { task });
    if (!step.progress) return step;
    tell([`${step.progress.doing}…`]);
    Object.assign(parts().bar, { max: step.progress.total || 1, value: step.progress.done });
  }
  await call("backup.stop", { task });
  return null;
}

async function saveBackup() {
  // Options that were just changed belong in it.
  await profile.update({});
  const task = await call("backup.make", {});
  const names = [];
  while (true) {
    const step = await follow(task);
    if (!step?.file_name) return [names.length ? "Stopped, so the backup is not complete." : "Stopped."];
    download(await call("backup.file", { task }), step.file_name);
    names.push(step.file_name);
    if (!step.has_more) return [`Downloaded ${names.join(", ")}.`, ...step.told];
  }
}

/** @param {File} file */
async function restore(file) {
  const task = await call("backup.restore", {}, { data: file });
  try {
    const last = await follow(task);
    return last?.told ?? ["Stopped. Restore the same file again to add the rest."];
  } finally {
    profile.update({});
    restored.emit();
  }
}

/** A large backup has several files. @param {File[]} files */
async function restoreEach(files) {
  const told = [];
  for (const file of files)
    if (!running?.isStopped)
      told.push(...(files.length > 1 ? [`${file.name}:`] : []), ...(await restore(file)));
  return told;
}

export const openBackups = () => parts().open();

/** Offer to restore the backups among some files, and give those that are no backups. @param {File[]} files */
async function withoutBackups(files) {
  const starts = await Promise.all(
    files.map((file) =>
      file
        .slice(0, BACKUP_SIGNATURE.length)
        .text()
        .catch(() => ""),
    ),
  );
  const backups = files.filter((_, place) => starts[place] === BACKUP_SIGNATURE);
  if (backups.length) {
    const names = backups.map(({ name }) => name).join(", ");
    const cost = `The games, scores and drills in ${names} join yours for good. Nothing is added twice.`;
    confirmFirst("Restore this backup?", cost, "Restore", () => work(() => restoreEach(backups)), "Cancel");
  }
  return files.filter((file) => !backups.includes(file));
}

/** @param {(files: File[]) => unknown} take @returns {(files: File[]) => Promise<unknown>} one that never gets a backup */
export const exceptBackups = (take) => async (files) => {
  const others = await withoutBackups(files);
  return others.length && take(others);
};
