/** A link to this server that works on another device, with its QR code. The static site has none. */

import { call } from "../net/transport.js";
import { copy } from "./clipboard.js";
import { addStyle, make, messageOf, setText } from "./dom.js";
import { capital } from "./words.js";

/** @type {Promise<unknown> | undefined} */
let styled;

/** Put `element` on the page, and call `show` with the link. */
export class Invitation {
  #picture = make("img", { hidden: true });
  #field = make("input", { readOnly: true, ariaLabel: "Invitation link" });
  #button = make("button", { type: "button", ariaLive: "polite" }, "Copy");
  #fields = make("div", { className: "fields action", hidden: true }, this.#field, this.#button);
  #note = make("p", { className: "note", role: "status" });
  #latest = "";
  element = make("div", { className: "invitation" }, this.#picture, this.#fields, this.#note);

  constructor() {
    styled ??= addStyle("invitation");
    this.#field.onfocus = () => this.#field.select();
    this.#button.onclick = async () => (await copy(this.#field)) && setText(this.#button, "Copied");
  }

  /** @param {string} path as `pageLink` gives it, such as `/race#k3xq` */
  async show(path) {
    this.#latest = path;
    const [answer] = await Promise.all([call("invitations.invite", { path }).catch(messageOf), styled]);
    if (path !== this.#latest) return;
    this.#picture.hidden = this.#fields.hidden = true;
    if (typeof answer === "string") return setText(this.#note, capital(answer));
    this.#fields.hidden = false;
    this.#field.value = answer.link;
    setText(this.#button, "Copy");
    if (answer.qr_code) {
      Object.assign(this.#picture, { src: answer.qr_code, alt: `QR code for ${answer.link}`, hidden: false });
      setText(this.#note, "Anyone on the same network can scan the code or open the link.");
    } else
      this.#note.replaceChildren(
        "This link works only on this computer. To let others in, join a network and start demine with ",
        make("code", {}, "demine serve --host 0.0.0.0"),
        ".",
      );
  }
}
