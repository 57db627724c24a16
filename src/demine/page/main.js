/** The game's page. `Game` holds all of its state, and each part below only reads that and acts on it. */

import { bindBar } from "./classic/bar.js";
import { bindCommands } from "./classic/commands.js";
import { bindCounters } from "./classic/counters.js";
import { bindDock } from "./classic/dock.js";
import { Game } from "./classic/game.js";
import { bindNetLogo } from "./classic/netlogo.js";
import { bindSounds } from "./classic/sounds.js";
import { bindSpeech } from "./classic/speech.js";

export const game = new Game();

// No part knows another, so their order means nothing.
for (const bind of [bindBar, bindCommands, bindCounters, bindDock, bindNetLogo, bindSounds, bindSpeech])
  bind(game);
