/** The daily board's dialog: the streak, the calendar, and the chosen day's board and result. */

/** @import { Game } from "../classic/game.js" */
/** @import { Calendar, Day } from "../generated/types.js" */
import { fullLink, pageLink } from "../addresses.js";
import { isOver } from "../net/protocol.js";
import { call, hasServer } from "../net/transport.js";
import { openLeaderboard } from "../players/menu.js";
import { copy } from "../ui/clipboard.js";
import { sheet } from "../ui/dialog.js";
import { addStyle, byId, make, messageOf, setText } from "../ui/dom.js";
import { capital, numeral } from "../ui/words.js";
import { dayName } from "./days.js";
import { Month } from "./month.js";

/** @typedef {{day?: string, board?: string}} Wanted by default today, and the board of the game */

const MIDNIGHT_MARGIN_MS = 500;

/** A link that opens the day on someone else's device, if there is one. @param {Day} day */
async function linkTo({ day, board }) {
  const path = pageLink("", { daily: day, board });
  if (!hasServer) return fullLink(path);
  const invitation = await call("invitations.invite", { path }).catch(() => null);
  return invitation?.qr_code ? invitation.link : "";
}

/** @param {string} name @param {number} count */
const total = (name, count) => make("div", {}, make("dt", {}, name), make("dd", {}, numeral(count)));

export class DailyDialog {
  #game;
  #day = "";
  #board = "";
  #requests = 0;
  #midnight = 0;
  #styled = addStyle("daily", "daily");

  #totals = make("dl", { className: "totals" });
  #month = new Month((day) => this.#load(day));
  #heading = make("h3");
  #boards = make("select", { ariaLabel: "Board" });
  #play = make("button", { type: "button", className: "primary" });
  #text = make("textarea", { readOnly: true, ariaLabel: "Your result" });
  #copy = make("button", { type: "button", ariaLive: "polite" });
  #share = make("button", { type: "button", hidden: !navigator.share }, "Share");
  #leaderboard = make("button", { type: "button", hidden: !hasServer }, "Leaderboard");
  #note = make("p", { className: "note" });
  #error = make("p", { className: "error", role: "alert" });
  #panel = make(
    "section",
    { id: "daily-day" },
    this.#heading,
    make("div", {}, this.#boards, this.#play),
    this.#text,
    make("div", {}, this.#copy, this.#share, this.#leaderboard),
    this.#error,
  );
  #sheet = sheet("daily", "Daily board", this.#totals, this.#month.element, this.#panel, this.#note);

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#boards.onchange = () => {
      this.#board = this.#boards.value;
      this.#load(this.#day);
    };
    this.#play.onclick = () => this.#start();
    this.#copy.onclick = async () => (await copy(this.#text)) && setText(this.#copy, "Copied");
    // It is refused when the player closes the browser's sheet.
    this.#share.onclick = () => navigator.share({ text: this.#text.value }).catch(() => {});
    this.#sheet.dialog.onclose = () => clearTimeout(this.#midnight);
  }

  /** @param {Wanted} wanted */
  async open({ day, board }) {
    const { state } = this.#game.session;
    this.#board = board ?? (state?.daily ? state.board : state?.usual.board) ?? "beginner";
    await this.#styled;
    if (!(await this.#load(day))) {
      // A link may be cut short, or come from a clock that is ahead.
      const refusal = this.#error.textContent ?? "";
      this.#board = "beginner";
      await this.#load();
      setText(this.#error, refusal);
    }
    this.#sheet.open();
    if (!day) return;
    this.#panel.scrollIntoView({ block: "nearest" });
    if (!this.#copy.hidden) this.#copy.focus();
  }

  /** False if it was refused. @param {string} [day] */
  async #load(day) {
    const request = ++this.#requests;
    try {
      const calendar = await call("daily.calendar", { day, board: this.#board });
      const chosen = day ?? calendar.today;
      const played = calendar.days.find((one) => one.day === chosen);
      const text = played ? `${played.text}\n${await linkTo(played)}`.trim() : "";
      if (request === this.#requests) this.#show(calendar, chosen, text);
      return true;
    } catch (error) {
      setText(this.#error, capital(messageOf(error)));
      return false;
    }
  }

  /** @param {Calendar} calendar @param {string} day @param {string} text */
  #show(calendar, day, text) {
    const { today, streak, best_streak, days_won, boards } = calendar;
    this.#day = day;
    this.#totals.replaceChildren(
      total("Streak", streak),
      total("Best streak", best_streak),
      total("Days won", days_won),
    );
    this.#month.show(calendar, day);
    setText(this.#heading, day === today ? `Today, ${dayName(day)}` : dayName(day));
    this.#boards.replaceChildren(...boards.map(({ name, category }) => new Option(name, category.board)));
    this.#boards.value = this.#board = calendar.chosen.board;
    this.#leaderboard.onclick = async () => {
      await openLeaderboard(calendar.chosen, day);
      this.#sheet.dialog.close();
    };
    setText(this.#play, this.#isOnBoard ? "Continue" : calendar.is_ranked ? "Play" : "Play unranked");

    this.#text.value = text;
    // For browsers that cannot fit it to its text. The link may take two lines.
    this.#text.rows = text.split("\n").length + 1;
    this.#text.hidden = this.#copy.hidden = !text;
    this.#share.hidden = !text || !navigator.share;
    setText(this.#copy, "Copy result");
    setText(this.#error, "");
    const time = new Date(calendar.ends).toLocaleTimeString(undefined, { timeStyle: "short" });
    const rule = "Win a day's board of any size, at the first try and without help, to keep your streak.";
    setText(this.#note, `${rule} New boards come at ${time} your time, which is midnight UTC.`);
    clearTimeout(this.#midnight);
    const follow = () => this.#load(day === today ? undefined : day);
    this.#midnight = setTimeout(follow, calendar.ms_left + MIDNIGHT_MARGIN_MS);
  }

  /** Whether the chosen board is the one that is being played. */
  get #isOnBoard() {
    const { state } = this.#game.session;
    return !!state && state.daily === this.#day && state.board === this.#board && !isOver(state);
  }

  #start() {
    const give = () => this.#game.start({ type: "new", day: this.#day, board: this.#board });
    this.#sheet.dialog.close();
    byId("board").focus();
    if (!this.#isOnBoard) this.#game.consent.requestStart({ name: "Another board", label: "Go on", give });
  }
}
