/** The way into a race: opening one, joining one by its code, or going back to one. */

/** @import { ListedRace, RacePlace, RaceSettings } from "../generated/types.js" */
import { currentFragment, goTo, pageLink } from "../addresses.js";
import { themedSettings } from "../frame/theme.js";
import { call, hasServer } from "../net/transport.js";
import { byId, make, messageOf, setShown, setText } from "../ui/dom.js";
import { when } from "../ui/past.js";
import { capital, plural } from "../ui/words.js";
import { badge, coloured, tag } from "./badge.js";
import { chooseSettings } from "./settings.js";
import { ordinal } from "./words.js";

/** How far each racer of the picture has come. */
const PICTURED = [0.86, 0.62, 0.4];

/** @param {string} [refusal] why the race in the address cannot be entered */
export async function showHome(refusal = "") {
  themedSettings();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.body.dataset.stage = "home";
  for (const id of ["home", "lobby", "results"]) setShown(byId(id), id === "home");
  setShown(byId("race-title"), false);
  setText(byId("home-error"), refusal && `${capital(refusal)}.`);
  byId("hero").replaceChildren(...PICTURED.map(picturedLane));
  setShown(byId("join-form"), hasServer);
  if (!hasServer)
    setText(
      byId("pitch"),
      "Race robots that play at a person's pace, on the same mines and from the same opening.",
    );
  byId("join-form").onsubmit = (event) => {
    event.preventDefault();
    // A whole link may have been pasted.
    const code = byId("join-code", HTMLInputElement).value.replace(/.*#|\s/g, "");
    if (code === currentFragment()) location.reload();
    else goTo(pageLink("race", code));
  };

  const own = call("races.mine", {});
  /** @param {unknown} error */
  const complain = (error) => setText(byId("home-error"), capital(messageOf(error)));
  byId("create").onclick = () =>
    own.then(({ usual }) => chooseSettings(usual, "Open the race", false, create), complain);
  own.then(({ races, places }) => {
    list("open-races", races.map(raceRow));
    list("places", places.map(placeRow));
    setShown(byId("own-races"), races.length + places.length > 0);
  }, complain);
}

/** @param {RaceSettings} settings */
const create = (settings) =>
  call("races.create", { settings, robots: hasServer ? [] : ["steady"] }).then((code) => {
    goTo(pageLink("race", code));
    return null;
  }, messageOf);

/** @param {number} done @param {number} index */
function picturedLane(done, index) {
  const racer = {
    id: index + 1,
    name: "ABC"[index],
    ...(index === 1 && { pace: /** @type {const} */ ("steady") }),
  };
  const course = coloured(make("span", { className: "course" }, badge(racer)), racer.id);
  course.style.setProperty("--done", String(done));
  return course;
}

/** @param {string} id @param {HTMLElement[]} rows */
function list(id, rows) {
  byId(id, HTMLTableElement).tBodies[0].replaceChildren(...rows);
  setShown(byId(id), rows.length > 0);
}

/** @param {ListedRace} race */
function raceRow({ code, title, updated, is_own }) {
  const link = make("a", { href: pageLink("race", code) }, title);
  const name = make(
    "td",
    { className: "wide" },
    link,
    ...(is_own && hasServer ? [" ", tag("organiser")] : []),
  );
  return make("tr", {}, name, make("td", {}, code), when(updated));
}

/** @param {RacePlace} result */
function placeRow({ game, rounds, place, racers, ended }) {
  const name = make("td", { className: "wide" }, game, " ", tag(plural(rounds, "round")));
  const standing = make("td", { className: place === 1 ? "won" : "" }, `${ordinal(place)} of ${racers}`);
  return make("tr", {}, name, standing, when(ended));
}
