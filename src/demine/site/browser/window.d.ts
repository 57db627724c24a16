interface Window {
  /** Set by shell.js, for the pages in its frame. */
  demineShell?: import("./shell.js").Shell;
}
