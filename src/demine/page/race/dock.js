/** @import { AboutRace } from "../generated/types.js" */
/** @import { RaceGame } from "./game.js" */
/** @import { Race } from "./race.js" */
import { byId, setShown, setText } from "../ui/dom.js";
import { say } from "../ui/speech.js";
import { plural, seconds } from "../ui/words.js";
import { isolated, listOf, OUTCOME_NAMES, ordinal, roundName } from "./words.js";

const WARNED_SECONDS = 30;
const TICK_MS = 250;

/** Under the board: the tools while the player races, and otherwise what happens next. @param {RaceGame} game */
export function bindDock(game) {
  const { race, session, settings } = game;
  let wasWarned = false;

  function show() {
    const { about, me } = race;
    if (!about) return;
    const isPlaying = game.stage === "board" && (about.phase === "countdown" || me?.outcome === "racing");
    const left = Math.max(0, Math.ceil((about.limit_ms - race.clockMs) / 1000));
    const warning = about.phase === "racing" && left <= WARNED_SECONDS ? `The round ends in ${left} s` : "";
    if (warning && !wasWarned) say(`${warning}.`);
    wasWarned = !!warning;

    setShown(byId("tools"), isPlaying);
    setShown(byId("status"), !isPlaying);
    document.body.toggleAttribute("data-done", game.stage === "board" && !isPlaying);
    setText(byId("time-left"), warning);
    if (byId("tap-switch").ariaChecked !== String(settings.values.tapFlags))
      byId("tap-switch").ariaChecked = String(settings.values.tapFlags);
    byId("give-up").toggleAttribute("disabled", !session.state?.running);
    if (isPlaying) return;

    const isInRound = game.stage === "board" || game.stage === "track";
    const [title, note] = isInRound ? duringRound(race, about) : beforeRound(race, about);
    setText(byId("status-title"), title);
    setText(byId("status-note"), warning || note);
    byId("status").dataset.outcome = game.stage === "board" ? me?.outcome : "";
    setShown(byId("end-round"), race.isStarter && about.phase === "racing" && !warning);
    setShown(byId("start"), race.isStarter && !isInRound);
    setText(
      byId("start"),
      about.phase === "lobby" ? "Start" : about.phase === "finished" ? "Rematch" : "Next round",
    );
    byId("start").ariaDisabled = String(about.dealing);
  }

  for (const signal of [game.changed, settings.changed]) signal.listen(show);
  setInterval(() => race.about?.phase === "racing" && show(), TICK_MS);
}

/** @param {Race} race @param {AboutRace} about */
function duringRound(race, about) {
  const positions = race.positions();
  const going = positions.filter(({ racer }) => racer.outcome === "racing" && !racer.pace);
  const waiting = going.length ? `Waiting for ${listOf(going.map(({ racer }) => racer.name))}.` : "";
  const mine = positions.find(({ racer }) => racer.id === race.you);
  if (!mine?.racer.outcome)
    return [
      about.phase === "countdown" ? "Get ready" : roundName(about),
      race.me?.watches ? "You are watching." : "You race from the next round.",
    ];
  const { outcome, ms = 0 } = mine.racer;
  if (outcome !== "cleared") return [`${OUTCOME_NAMES[outcome]}, at ${mine.percent}%`, waiting];
  return [`Cleared in ${seconds(ms)}`, waiting && `${ordinal(mine.place)} so far. ${waiting}`];
}

/** @param {Race} race @param {AboutRace} about */
function beforeRound(race, about) {
  const racers = [...race.racers.values()].filter(({ watches }) => !watches);
  const away = racers.filter((racer) => racer.away && racer.id !== race.you).map(({ name }) => name);
  const next =
    about.phase === "finished" ? "a rematch" : about.phase === "lobby" ? "the race" : "the next round";
  const title = about.phase === "lobby" ? plural(racers.length, "racer") : standingOf(race, about);
  if (about.dealing) return [title, "Dealing a board…"];
  if (!race.isStarter)
    return [
      title,
      `Waiting for ${isolated(race.racers.get(about.starter ?? 0)?.name ?? "the organiser")} to start ${next}.`,
    ];
  if (away.length) return [title, `${listOf(away)} ${away.length > 1 ? "are" : "is"} away.`];
  if (!race.isOrganiser) return [title, `The organiser has left, so you start ${next}.`];
  return [title, racers.length > 1 ? "Everyone is here." : "Wait for others, or add a robot."];
}

/** In a class, the player's own row may be far down the table. @param {Race} race @param {AboutRace} about */
function standingOf({ standings, you }, about) {
  const place = standings.find(([racer]) => racer === you)?.[1];
  const isOver = about.phase === "finished";
  if (place)
    return `You ${isOver ? "came" : "are"} ${ordinal(place)} of ${standings.length}${isOver ? "" : " overall"}`;
  return isOver ? "The race is over" : `${roundName(about)} is over`;
}
