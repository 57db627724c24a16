/** A guest's private link, which brings their profile to another browser or address. */

import { fullLink, pageLink } from "../addresses.js";
import { call } from "../net/transport.js";
import { copy } from "./clipboard.js";
import { confirmFirst } from "./confirm.js";
import { byId, messageOf, setText } from "./dom.js";
import { capital } from "./words.js";

/** Become the player whose link or key this is. A refusal is thrown. @param {string} link */
export async function followPrivateLink(link, leave = false) {
  const { name, done } = await call("guests.come_back", { key: link.trim().replace(/.*guest=/, ""), leave });
  if (done) return location.reload();
  const cost =
    "This browser has games of its own. To return to them, first copy their private link from Options.";
  confirmFirst(`Continue as ${name}?`, cost, "Continue", () => followPrivateLink(link, true), "Cancel");
}

/** Bind its part of the options, and give the function that fills it. */
export function privateLinkFields() {
  const [own, pasted] = ["private-link", "other-link"].map((id) => byId(id, HTMLInputElement));
  /** @param {() => Promise<unknown>} work */
  function attempt(work) {
    setText(byId("link-error"), "");
    return work().catch((error) => setText(byId("link-error"), capital(messageOf(error))));
  }
  async function show() {
    const key = await call("guests.private_key", {});
    byId("guest").hidden = !key;
    own.value = fullLink(pageLink("", `guest=${key}`));
    setText(byId("copy-private"), "Copy");
  }
  own.onfocus = () => own.select();
  byId("copy-private").onclick = async () => (await copy(own)) && setText(byId("copy-private"), "Copied");
  byId("replace-link").onclick = () => {
    const cost = "Your old link stops working, and so does every other browser in which you play.";
    const replace = () => attempt(() => call("guests.replace_key", {}).then(show));
    confirmFirst("Make a new private link?", cost, "Make a new link", replace, "Cancel");
  };
  byId("return-form").onsubmit = (event) => {
    event.preventDefault();
    attempt(() => followPrivateLink(pasted.value));
  };
  return () => attempt(show);
}
