/** The owner's table of guests. */

/** @import { GuestRow, GuestTable } from "../generated/types.js" */
import { setIcon } from "../art/icons.js";
import { LONGEST_NAME } from "../generated/constants.js";
import { call } from "../net/transport.js";
import { confirmLoss } from "../ui/confirm.js";
import { sheet } from "../ui/dialog.js";
import { addStyle, download, make, messageOf, setText } from "../ui/dom.js";
import { chance } from "../ui/percent.js";
import { capital, numeral, plural } from "../ui/words.js";
import { whatIsSeenButton } from "./seen.js";

/** @typedef {"games" | "wins" | "accuracy" | "lessons" | "puzzles" | "last_played"} Figure */

/** @type {{key: Figure, title: string, text: (value: number) => string}[]} */
const COLUMNS = [
  { key: "games", title: "Games", text: numeral },
  { key: "wins", title: "Ranked wins", text: numeral },
  { key: "accuracy", title: "Accuracy", text: chance },
  { key: "lessons", title: "Lessons", text: (count) => `${count}/${latest.lessons}` },
  { key: "puzzles", title: "Puzzles", text: numeral },
  {
    key: "last_played",
    title: "Last game",
    text: (ms) => new Date(ms).toLocaleDateString(undefined, { dateStyle: "medium" }),
  },
];
const BY_NAME = new Intl.Collator(undefined, { numeric: true });

/** @type {GuestTable} */
let latest = { guests: [], lessons: 0, accuracy_games: 0 };
/** Kept while the figures are brought up to date, so that the focus and a half-typed name stay. @type {Map<number, Row>} */
const rows = new Map();
let isReviewing = false;

const styled = addStyle("players", "players");
const order = make("select", { ariaLabel: "Order" }, new Option("By name", ""));
order.append(...COLUMNS.map(({ key, title }) => new Option(`By ${title.toLowerCase()}`, key)));
const save = make("button", { type: "button" }, "Export CSV");
const tools = make("div", { className: "row" }, order, save);
const status = make("p", { role: "status" });
const error = make("p", { className: "error", role: "alert" });
const body = make("tbody");
const headings = [
  make("th", { scope: "col", className: "wide" }, "Guest"),
  ...COLUMNS.map(({ title }) => make("th", { scope: "col" }, title)),
  make("th", { scope: "col" }, make("span", { className: "unseen" }, "Actions")),
];
const table = make("table", { ariaLabel: "Guests" }, make("thead", {}, make("tr", {}, ...headings)), body);
const note = make("span");
const dialog = sheet(
  "guests",
  "Guests",
  ...[tools, status, error, table],
  make("p", { className: "note" }, note, " ", whatIsSeenButton("What guests are told")),
);

/** @param {() => Promise<unknown>} work */
function attempt(work) {
  setText(error, "");
  return work().catch((cause) => {
    setText(error, capital(messageOf(cause)));
    error.scrollIntoView({ block: "nearest" });
  });
}

/** @param {string} icon @param {() => unknown} onclick */
function iconButton(icon, onclick) {
  const button = make("button", { type: "button", className: "quiet round", onclick });
  setIcon(button, icon);
  return button;
}

class Row {
  #guest;
  #name = make("bdi");
  #heading = make("th", { scope: "row", className: "wide" }, this.#name);
  #cells = COLUMNS.map(() => make("td"));
  #rename = iconButton("pencil", () => this.#askName());
  #remove = iconButton("trash", () => this.#askToRemove());
  element = make("tr", {}, this.#heading, ...this.#cells, make("td", {}, this.#rename, this.#remove));

  /** @param {GuestRow} guest */
  constructor(guest) {
    this.#guest = guest;
  }

  /** @param {GuestRow} guest */
  show(guest) {
    this.#guest = guest;
    setText(this.#name, guest.name);
    this.#rename.title = this.#rename.ariaLabel = `Rename ${guest.name}`;
    this.#remove.title = this.#remove.ariaLabel = `Remove ${guest.name}`;
    for (const [place, { key, title, text }] of COLUMNS.entries()) {
      const [cell, value] = [this.#cells[place], guest[key]];
      cell.dataset.title = title;
      setText(cell, key === "accuracy" && guest.unreviewed ? "…" : value === null ? "–" : text(value));
    }
  }

  #askName() {
    const { id, name } = this.#guest;
    const field = make("input", { value: name, maxLength: LONGEST_NAME, ariaLabel: `New name for ${name}` });
    const form = make("form", {}, field, make("button", { className: "primary" }, "Save"));
    const finish = () => {
      this.#heading.replaceChildren(this.#name);
      this.#rename.focus();
    };
    form.onkeydown = (event) => {
      if (event.key !== "Escape") return;
      // Or it would close the dialog as well.
      event.preventDefault();
      finish();
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      attempt(() => call("owner.rename", { guest: id, name: field.value }).then(load).then(finish));
    };
    this.#heading.replaceChildren(form);
    field.focus();
    field.select();
  }

  #askToRemove() {
    const { id, name } = this.#guest;
    const cost =
      "All their games, scores, races and puzzles are deleted, and their private link stops working. This cannot be undone. They can join again as a new guest.";
    async function remove() {
      setText(status, `Removing ${name}…`);
      await call("owner.remove", { guest: id }).finally(load);
      setText(status, `${name} was removed.`);
      dialog.dialog.focus();
    }
    confirmLoss(`Remove ${name}?`, cost, "Remove", () => attempt(remove), "Keep");
  }
}

async function load() {
  latest = await call("owner.guests", {});
  const { guests, accuracy_games } = latest;
  const present = new Set(guests.map(({ id }) => id));
  for (const id of rows.keys()) if (!present.has(id)) rows.delete(id);
  for (const guest of guests) {
    const row = rows.get(guest.id) ?? new Row(guest);
    rows.set(guest.id, row);
    row.show(guest);
  }
  arrange();
  table.hidden = tools.hidden = !guests.length;
  const left = guests.reduce((sum, { unreviewed }) => sum + unreviewed, 0);
  const count = guests.length
    ? `${plural(guests.length, "guest")}.`
    : 'Nobody has joined yet. "Invite", in the menu, shows the link to share.';
  setText(status, left ? `${count} Reviewing their games: ${numeral(left)} to go…` : count);
  setText(
    note,
    `Only games played here count. Races and games with help are not ranked. Accuracy is the average of the latest ${accuracy_games} ranked games.`,
  );
}

function arrange() {
  const key = COLUMNS.find((column) => column.key === order.value)?.key;
  const sorted = [...latest.guests]
    .sort((a, b) => (key ? (b[key] ?? -1) - (a[key] ?? -1) : 0) || BY_NAME.compare(a.name, b.name))
    .flatMap(({ id }) => rows.get(id)?.element ?? []);
  const shown = [...body.rows];
  if (sorted.length === shown.length && sorted.every((row, place) => row === shown[place])) return;
  const focused = document.activeElement;
  body.replaceChildren(...sorted);
  if (focused instanceof HTMLElement) focused.focus();
}

/** A game has an accuracy only once it is reviewed, which is done for as long as the table is in sight. */
async function review() {
  if (isReviewing) return;
  isReviewing = true;
  try {
    while (dialog.dialog.open && latest.guests.some(({ unreviewed }) => unreviewed))
      await call("owner.review", {}).then(load);
  } finally {
    isReviewing = false;
  }
}

order.onchange = arrange;
save.onclick = () => attempt(async () => download(await call("owner.export", {}), "demine-guests.csv"));

export async function open() {
  await Promise.all([styled, attempt(load)]);
  dialog.open();
  if (!error.textContent) attempt(review);
}
