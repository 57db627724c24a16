import { LONGEST_NAME } from "../generated/constants.js";
import { call } from "../net/transport.js";
import { messageOf, setText } from "./dom.js";
import { capital } from "./words.js";

/** Make a field rename the player. @param {HTMLInputElement} field @param {Element} error shows a refusal */
export function bindName(field, error) {
  field.maxLength = LONGEST_NAME;
  field.onchange = async () => {
    const refusal = await call("profile.rename", { name: field.value }).then(() => "", messageOf);
    setText(error, capital(refusal));
  };
}
