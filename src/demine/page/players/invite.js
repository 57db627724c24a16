/** The dialog that brings others to this server. */

import { pageLink } from "../addresses.js";
import { sheet } from "../ui/dialog.js";
import { Invitation } from "../ui/invitation.js";

const invitation = new Invitation();
const { open } = sheet("invite", "Invite others", invitation.element);

export const openInvitation = () => invitation.show(pageLink("")).then(open);
