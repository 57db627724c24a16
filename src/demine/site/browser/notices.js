/** What the shell has to say above the page: that it or Python has failed to start, that nothing is saved, or that there is a new version. */

/** @import { ApplicationConnection } from "./connection.js" */
/** @import { Offline } from "./offline.js" */
import { forgetScreen, isGameInProgress } from "./first-screen.js";
import { ROOT, siteFolder } from "./names.js";

const LOOK_MS = 1000;
/** No tab answers for this long only if the one with the games is asleep. */
const PATIENCE_MS = 8000;

/** @typedef {{text: string, buttons: Record<string, () => unknown>}} Notice */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

async function savedFiles() {
  const files = [];
  for await (const [name, handle] of await siteFolder())
    if (name.includes(".sqlite3") && handle instanceof FileSystemFileHandle)
      files.push(await handle.getFile());
  return files;
}

async function downloadSaved() {
  for (const file of await savedFiles())
    if (file.size)
      Object.assign(document.createElement("a"), {
        href: URL.createObjectURL(file),
        download: file.name,
      }).click();
}

/** @param {ApplicationConnection} application */
async function deleteSaved(application) {
  if (!confirm("Delete the saved games in this browser for good, and start a new history?")) return;
  const folder = await siteFolder();
  for (const { name } of await savedFiles()) await folder.removeEntry(name);
  forgetScreen();
  application.reloadTabs();
}

/** @param {ApplicationConnection} application @param {Offline} offline @param {() => boolean} isPageIncomplete */
export function showNotices(application, offline, isPageIncomplete) {
  const dismissed = new Set();
  let [shown, startedAt, isBlocked, isOffered] = ["", performance.now(), false, false];

  /** @returns {Notice | null} */
  function notice() {
    const { host, failure } = application;
    const { waiting } = offline;
    const reload = { Reload: () => location.reload() };
    if (failure) return { text: `demine could not run in this browser: ${failure}`, buttons: reload };
    if (isPageIncomplete())
      return { text: "Part of this page could not be loaded. Check your connection.", buttons: reload };
    if (!host?.isReady) {
      // A start that is merely slow has its bar, and a notice would move the board under the first click.
      const isHeldUp = !host && performance.now() - startedAt > PATIENCE_MS;
      const text = "Waiting for demine in another tab. Close that tab if this goes on.";
      return isHeldUp ? { text, buttons: {} } : null;
    }
    const until =
      "You can play, but new games last only until you close this tab, unless you download a backup from Options.";
    if (host.isUnreadable)
      return {
        text: `Your saved games cannot be opened: ${host.trouble} They have been left as they are. ${until}`,
        buttons: { "Download them": downloadSaved, "Start a new history": () => deleteSaved(application) },
      };
    if (host.trouble) return { text: `Not saved: ${host.trouble} ${until}`, buttons: {} };
    // A notice moves the board as it comes and goes, so this one does neither during a game.
    isOffered ||=
      !!waiting &&
      !isGameInProgress() &&
      !/\/games\/./.test(location.pathname.slice(ROOT.pathname.length - 1));
    if (!waiting || !isOffered) return null;
    const update = async () => {
      isBlocked = !(await offline.update(waiting));
      show();
    };
    const text = isBlocked ? "Close demine's other tabs first." : "A new version of demine is ready.";
    return { text, buttons: { Update: update } };
  }

  function show() {
    const isStarting = !application.host?.isReady && !application.failure;
    if (isStarting && byId("starting").hidden) startedAt = performance.now();
    byId("starting").hidden = !isStarting;
    const found = notice();
    const text = found && !dismissed.has(found.text) ? found.text : "";
    if (text === shown) return;
    shown = text;
    byId("notice").hidden = !text;
    byId("notice-text").textContent = text;
    byId("notice-close").onclick = () => dismissed.add(text) && show();
    const buttons = Object.entries(found?.buttons ?? {}).map(([textContent, onclick]) =>
      Object.assign(document.createElement("button"), { type: "button", textContent, onclick }),
    );
    byId("notice-buttons").replaceChildren(...buttons);
  }

  application.addEventListener("change", show);
  offline.addEventListener("change", show);
  setInterval(show, LOOK_MS);
  show();
}
