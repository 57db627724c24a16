/** The invitation and the racers. They fill the page before a match, and are in a dialog during one. */

/** @import { Racer } from "../generated/types.js" */
/** @import { RaceGame } from "./game.js" */
import { pageLink } from "../addresses.js";
import { PACES } from "../generated/constants.js";
import { hasServer } from "../net/transport.js";
import { confirmLoss } from "../ui/confirm.js";
import { byId, iconButton, make, setShown, setText } from "../ui/dom.js";
import { Invitation } from "../ui/invitation.js";
import { bindName } from "../ui/name.js";
import { capital, plural } from "../ui/words.js";
import { badge, tag } from "./badge.js";
import { chooseSettings } from "./settings.js";
import { isolated, rulesOf } from "./words.js";

/** @param {RaceGame} game */
export function bindLobby(game) {
  const { race, session } = game;
  const [watching, locked, name] = ["watching", "locked", "player"].map((id) => byId(id, HTMLInputElement));
  const invitation = hasServer ? new Invitation() : null;
  if (invitation) byId("invite-card").append(invitation.element);
  for (const id of ["invite-card", "privacy"]) setShown(byId(id), hasServer);
  bindName(name, byId("player-error"));
  watching.onchange = () => session.act({ type: "watch", on: watching.checked });
  locked.onchange = () => session.act({ type: "lock", on: locked.checked });
  byId("change").onclick = () =>
    race.about &&
    chooseSettings(race.about.settings, "Save", race.about.phase === "between", (settings) =>
      session.start({ type: "configure", settings }),
    );
  const robots = PACES.map((text) => {
    const pace = /** @type {NonNullable<Racer["pace"]>} */ (text);
    const input = make("input", { type: "checkbox" });
    input.onchange = () => session.act({ type: "robot", pace, on: input.checked });
    byId("robots").append(make("label", {}, input, capital(pace)));
    return { pace, input };
  });

  /** Rows are kept while they hold, so that the focus and a screen reader's place stay. @type {Map<string, HTMLElement>} */
  let rows = new Map();
  /** @type {Map<HTMLInputElement, unknown>} */
  const told = new Map();
  /** Whether a field's value is new, since writing it again would undo what the player is doing. @param {HTMLInputElement} input @param {unknown} value */
  const isNew = (input, value) => told.get(input) !== value && told.set(input, value);

  game.changed.listen(() => {
    const { about, me, isOrganiser } = race;
    if (!about) return;
    const holder = byId(game.stage === "lobby" ? "lobby" : "people-holder");
    if (byId("gathering").parentElement !== holder) holder.append(byId("gathering"));
    if (!byId("code").textContent) invitation?.show(pageLink("race", about.code));
    setText(byId("code"), about.code);
    setText(byId("game-name"), about.title);
    setText(byId("rule-words"), rulesOf(about.settings));
    setShown(byId("change"), isOrganiser && !race.isRunning);
    setShown(byId("robot-choice"), isOrganiser && !race.isRunning);
    setShown(byId("lock-row"), isOrganiser && hasServer);

    const racers = [...race.racers.values()];
    const watchers = racers.filter(({ watches }) => watches).length;
    const counts = [
      plural(racers.length - watchers, "racer"),
      watchers && `${watchers} watching`,
      about.locked && "locked",
    ];
    setText(byId("racer-count"), counts.filter(Boolean).join(", "));
    for (const { pace, input } of robots) {
      const isIn = racers.some((racer) => racer.pace === pace);
      if (isNew(input, isIn)) input.checked = isIn;
    }
    if (isNew(locked, about.locked)) locked.checked = about.locked;
    if (me && isNew(watching, !!me.watches)) watching.checked = !!me.watches;
    if (me && isNew(name, me.name)) name.value = me.name;

    const before = rows;
    rows = new Map(
      racers.map((racer) => {
        const key = JSON.stringify([
          racer.id,
          racer.name,
          racer.watches,
          racer.away,
          race.you,
          about.organiser,
        ]);
        return [key, before.get(key) ?? racerRow(game, racer)];
      }),
    );
    for (const [key, row] of before) if (!rows.has(key)) row.remove();
    const list = byId("racers");
    [...rows.values()].forEach((row, i) => {
      if (list.children[i] !== row) list.insertBefore(row, list.children[i] ?? null);
    });
  });
}

/** @param {RaceGame} game @param {Racer} racer */
function racerRow({ race, session }, racer) {
  const { id, name, pace, watches, away } = racer;
  const isYou = id === race.you;
  const notes = [
    isYou && "you",
    id === race.about?.organiser && "organiser",
    watches && "watching",
    away && "away",
  ];
  const words = make(
    "span",
    {},
    make("bdi", {}, name),
    ...notes.flatMap((note) => (note ? [" ", tag(note)] : [])),
  );
  const row = make("li", { className: away ? "away" : "" }, badge(racer), words);
  if (race.isOrganiser && !isYou) {
    const button = iconButton("close", `Remove ${name}`);
    const remove = () => session.act({ type: "remove", racer: id });
    const cost = "Their results leave the standings, and they cannot come back to this race.";
    button.onclick = () =>
      pace ? remove() : confirmLoss(`Remove ${isolated(name)}?`, cost, "Remove", remove, "Cancel");
    row.append(button);
  }
  return row;
}
