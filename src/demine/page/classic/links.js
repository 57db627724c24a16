import { currentFragment, queryFields, showFragment } from "../addresses.js";
import { messageOf } from "../ui/dom.js";
import { toast } from "../ui/notices.js";

/**
 * Do what the page's address asks for, once: `#code=CODE`, `#guest=KEY` or `?mode=MODE`.
 * @param {{receive: (code: string) => unknown, tryMode: (mode: string) => unknown}} commands
 */
export function followLink({ receive, tryMode }) {
  const code = currentFragment().match(/^code=(.*)/)?.[1];
  const mode = queryFields().get("mode");
  const guest = currentFragment().match(/^guest=(.*)/)?.[1];
  if (code === undefined && !mode && !guest) return;
  // Or a reload would deal it again.
  showFragment("");
  if (code !== undefined) receive(code);
  else if (guest)
    import("../ui/private-link.js")
      .then(({ followPrivateLink }) => followPrivateLink(guest))
      .catch((error) => toast(messageOf(error)));
  else if (mode) tryMode(mode);
}
