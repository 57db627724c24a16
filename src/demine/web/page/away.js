/** @import { Table } from "./table.js" */
import { isDialogOpen, onSightChange } from "./ui/dialog.js";

const KEY = "demine.away";

/**
 * Pause while the page is hidden or a dialog covers the board, and resume afterwards unless the player had paused.
 * @param {Table} table
 */
export function pauseWhileAway(table) {
  // Reloading hides the page too, so the next one needs to know whose pause it was.
  let ourPause = false;
  /** @param {(storage: Storage) => void} use */
  function stored(use) {
    try {
      use(sessionStorage);
    } catch {
      // Without storage, a reloaded game waits for Resume.
    }
  }
  stored((storage) => {
    ourPause = storage.getItem(KEY) === "true";
  });

  function check() {
    const { state } = table;
    if (!state) return;
    const isAway = document.hidden || isDialogOpen();
    const pauses = document.hidden ? !state.paused : isAway && state.running;
    if (pauses) table.act("pause");
    if (!isAway && ourPause) table.act("resume");
    ourPause = isAway && (ourPause || pauses);
    stored((storage) => storage.setItem(KEY, String(ourPause)));
  }

  onSightChange(check);
  table.changed.listen(({ greeting, ours, before, state }) => {
    // A click that was still on its way can start the clock behind a dialog.
    if (greeting || (ours && state.running && !before?.running && isDialogOpen())) check();
    // Another tab has resumed, so any later pause is not this one's to end.
    else if (!ours && before?.paused && !state.paused) ourPause = false;
  });
}
