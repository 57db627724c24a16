/** Runs first in a page on the site. The page takes its public address, and the shell's window follows it. */

{
  const address = `./${location.search}${location.hash}`;
  const shell = parent.demineShell;
  if (!shell) location.replace(address);
  else {
    // Not every browser waits for the page's own script before it draws.
    document.documentElement.dataset.theme = parent.document.documentElement.dataset.theme;
    const follow = () => shell.follow(window);
    for (const name of /** @type {const} */ (["pushState", "replaceState"])) {
      const change = history[name].bind(history);
      history[name] = (...parts) => {
        change(...parts);
        follow();
      };
    }
    history.replaceState(history.state, "", address);
    for (const type of ["hashchange", "popstate", "DOMContentLoaded", "load"]) addEventListener(type, follow);
    // A script or a style sheet that fails to load tells only its own element, so this listens on the way down.
    const noteFailure = (/** @type {Event} */ { target }) => {
      if (target instanceof HTMLScriptElement || target instanceof HTMLLinkElement)
        shell.noteMissingFile(document);
    };
    addEventListener("error", noteFailure, true);
    const watcher = new MutationObserver(follow);
    watcher.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    watcher.observe(document.head, { subtree: true, childList: true, characterData: true });
  }
}
