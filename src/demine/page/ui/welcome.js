import { LONGEST_NAME } from "../generated/constants.js";
import { call } from "../net/transport.js";
import { whatIsSeenButton } from "../players/seen.js";
import { profile } from "../profile.js";
import { addStyle, make, messageOf, setText } from "./dom.js";
import { toast } from "./notices.js";
import { capital } from "./words.js";

/** Invite a new guest to choose a name, above the game and without taking the focus, until they answer. */
export async function welcome() {
  const { name, guest, newcomer, options } = await profile.loaded;
  const isUntold = guest && !options.knowsWhatIsSeen;
  if (!newcomer && !isUntold) return;
  await addStyle("welcome");
  document.body.prepend(newcomer ? invitation(name) : welcomeBack());
  if (newcomer && isUntold) noteTold();
}

/** This puts a guest on the leaderboards. */
const noteTold = () => profile.update({ knowsWhatIsSeen: true });

const whatIsSeen = () => make("small", {}, "Others see your name and results. ", whatIsSeenButton("Details"));

/** For a guest who joined before there were leaderboards. It stays until they have answered. */
function welcomeBack() {
  const words = make("p", { role: "status" }, "Welcome back! This server now has leaderboards.");
  const agree = make("button", { type: "button", className: "primary" }, "OK");
  const strip = make("aside", { id: "welcome", ariaLabel: "Welcome back" }, words, agree, whatIsSeen());
  agree.onkeydown = (event) => event.stopPropagation();
  agree.onclick = () => {
    noteTold();
    strip.remove();
    document.querySelector("canvas")?.focus();
  };
  return strip;
}

/** @param {string} name */
function invitation(name) {
  const words = make("p", { role: "status" }, "Welcome! You are playing as ", make("b", {}, name), ".");
  const field = make("input", { placeholder: "Your name", ariaLabel: "Your name", maxLength: LONGEST_NAME });
  field.required = true;
  const save = make("button", { type: "submit", className: "primary" }, "Save");
  const later = make("button", { type: "button", className: "quiet" }, "Not now");
  const seen = whatIsSeen();
  const form = make("form", { id: "welcome", ariaLabel: "Choose a name" }, words, field, save, later, seen);

  function close() {
    form.remove();
    document.querySelector("canvas")?.focus();
  }
  function decline() {
    close();
    // If this is lost, the question merely comes again.
    call("profile.decline_name", {}).catch(() => {});
  }
  later.onclick = decline;
  form.onkeydown = (event) => {
    // The letters of a name are also the game's shortcuts.
    event.stopPropagation();
    if (event.key === "Escape") decline();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      await call("profile.rename", { name: field.value });
      close();
      toast("Options has your private link, which brings back your games on another device.");
    } catch (error) {
      words.className = "error";
      setText(words, capital(messageOf(error)));
    }
  };
  return form;
}
