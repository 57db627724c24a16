/**
 * Do what the page's address asks for, once: `#code=CODE` or `?mode=MODE`.
 * @param {{receive: (code: string) => unknown, tryMode: (mode: string) => unknown}} commands
 */
export function followLink({ receive, tryMode }) {
  const code = location.hash.match(/^#code=(.*)/)?.[1];
  const mode = new URLSearchParams(location.search).get("mode");
  if (code === undefined && !mode) return;
  // Or a reload would deal it again.
  history.replaceState(null, "", "/");
  if (code !== undefined) receive(code);
  else if (mode) tryMode(mode);
}
