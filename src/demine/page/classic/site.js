/** What the menu, Options and About say only on the static site. */

import { siteFileLink } from "../addresses.js";
import { hasServer, homeScreen } from "../net/transport.js";
import { dialogOpener } from "../ui/dialog.js";
import { byId } from "../ui/dom.js";

export function siteCommands() {
  for (const id of ["site-entries", "site-storage", "site-about"]) byId(id).hidden = hasServer;
  byId("source", HTMLAnchorElement).href = siteFileLink("demine-source.zip");
  for (const id of ["licences", "source-licences"])
    byId(id, HTMLAnchorElement).href = siteFileLink("licences.txt");
  const explainInstalling = dialogOpener("install-dialog");
  return {
    menu: dialogOpener("menu-dialog", () => {
      byId("install").hidden = !homeScreen?.way();
    }),
    install: () => (homeScreen?.way() === "prompt" ? homeScreen.prompt() : explainInstalling()),
    getMore: dialogOpener("computer-dialog"),
  };
}
