/** The menu's entries that only a server has. Each dialog loads when it is first asked for. */

import { hasServer } from "../net/transport.js";
import { byId, messageOf } from "../ui/dom.js";
import { toast } from "../ui/notices.js";

/** @param {unknown} error */
const complain = (error) => toast(`That did not load; reload the page to try again. ${messageOf(error)}`);

export function serverCommands() {
  byId("server-entries").hidden = !hasServer;
  return {
    invite: () => import("./invite.js").then(({ openInvitation }) => openInvitation(), complain),
  };
}
