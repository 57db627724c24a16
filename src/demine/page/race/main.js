/** The race's page: the way in or, when the address has a code, that race. */

import { currentFragment } from "../addresses.js";
import { addIcons, drawIcons } from "../art/icons.js";
import { bindCounters } from "../classic/counters.js";
import { mountPages } from "../frame/pages.js";
import { byId } from "../ui/dom.js";
import { navigatorCard } from "../ui/map.js";
import { welcome } from "../ui/welcome.js";
import { bindBar } from "./bar.js";
import { bindCommands } from "./commands.js";
import { bindCountdown } from "./countdown.js";
import { bindDock } from "./dock.js";
import { RaceGame } from "./game.js";
import { showHome } from "./home.js";
import { bindLanes } from "./lanes.js";
import { bindLobby } from "./lobby.js";
import { bindResults } from "./results.js";
import { bindRaceSounds } from "./sounds.js";
import { bindRaceSpeech } from "./speech.js";

addIcons({
  people:
    "M5.5 8a3.3 3.3 0 1 0 6.6 0 3.3 3.3 0 1 0-6.6 0M2.5 19.5c.3-7 12.3-7 12.6 0M15.3 5c3.6.6 3.6 5.4 0 6M17.8 14.5c2.3.7 3.6 2.4 3.7 5",
});
byId("board-area").append(navigatorCard());
drawIcons();
welcome();
addEventListener("hashchange", () => location.reload());
// In the lobby and the results, the keys that scroll, type and press are the browser's and not the board's.
for (const section of document.querySelectorAll(".scrolling"))
  section.addEventListener("keydown", (event) => {
    const isLetter = event instanceof KeyboardEvent && /^\S$/.test(event.key);
    if (!isLetter || event.target instanceof HTMLInputElement) event.stopPropagation();
  });

const code = currentFragment().toLowerCase();
export const game = code ? new RaceGame(code) : null;
if (game) {
  const parts = [
    bindBar,
    bindCommands,
    bindCountdown,
    bindCounters,
    bindDock,
    bindLanes,
    bindLobby,
    bindResults,
    bindRaceSounds,
    bindRaceSpeech,
  ];
  for (const bind of parts) bind(game);
  game.dismissed.listen(showHome);
} else {
  mountPages();
  [byId("links").hidden, byId("bar").hidden] = [false, true];
  showHome();
}
