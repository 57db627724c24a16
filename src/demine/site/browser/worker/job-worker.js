/** Runs one slow job at a time, with a Python of its own. Its first message, `null`, says that it is ready. */

import { startPython } from "./python.js";

try {
  const python = await startPython();
  const perform = python.pyimport("demine.processes.outcome").outcome_of;
  // What a hint or a deal needs, so that the first is as quick as the rest.
  for (const name of ["coach.hints", "coach.overlay", "game.deals"]) python.pyimport(`demine.${name}`);
  self.onmessage = ({ data }) => {
    const request = python.toPy(data);
    const outcome = perform(request);
    const bytes = outcome.toJs();
    request.destroy();
    outcome.destroy();
    postMessage(bytes, [bytes.buffer]);
  };
  postMessage(null);
} catch (error) {
  reportError(error);
}
