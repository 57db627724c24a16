/** @import { Table } from "./table.js" */

const KEY = "demine.away";

/** Pause while the page is hidden, and resume on its return unless the player had paused. @param {Table} table */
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
    if (document.hidden && !state.paused) table.act("pause");
    if (!document.hidden && ourPause) table.act("resume");
    ourPause = document.hidden && (ourPause || !state.paused);
    stored((storage) => storage.setItem(KEY, String(ourPause)));
  }

  document.addEventListener("visibilitychange", check);
  table.changed.listen(({ greeting, ours, before, state }) => {
    if (greeting) check();
    // Another tab has resumed, so any later pause is not this one's to end.
    else if (!ours && before?.paused && !state.paused) ourPause = false;
  });
}
