/** @import { RaceGame } from "./game.js" */
import { byId, setShown, setText } from "../ui/dom.js";
import { say } from "../ui/speech.js";
import { mineCost, roundName } from "./words.js";

const COUNTED_FROM = 3;

/** What appears over the board: the countdown, and the cost of a mine. @param {RaceGame} game */
export function bindCountdown(game) {
  const { race, session } = game;
  const count = byId("count");
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)");
  let timer = 0;

  function show() {
    clearTimeout(timer);
    const { about } = race;
    const isCounting = about?.phase === "countdown" && !session.state?.running;
    setShown(byId("countdown"), isCounting);
    if (!isCounting) {
      if (count.textContent) document.title = "Race · demine";
      setText(count, "");
      return;
    }
    const left = Math.max(1, -race.clockMs);
    timer = setTimeout(show, (left % 1000) + 1 + (left > 1 ? 0 : 1000));
    const seconds = Math.ceil(left / 1000);
    const text = seconds > COUNTED_FROM ? "Ready" : String(seconds);
    if (text === count.textContent) return;
    const rules = `${roundName(about)}. A mine ${mineCost(about.settings.mine_seconds)}.`;
    setText(byId("countdown-round"), rules);
    say(count.textContent ? text : `${rules} ${text}`);
    setText(count, text);
    if (seconds <= COUNTED_FROM) game.counted.emit();
    // One who is looking at a replay in another tab sees it there.
    document.title = `${text} · Race · demine`;
    if (!isCalm.matches)
      count.animate({ scale: [1.5, 1], opacity: [0, 1] }, { duration: 260, easing: "ease-out" });
  }

  game.changed.listen(show);
  session.changed.listen(({ move }) => {
    // Nothing but the flag on a mine that was hit is the computer's move here.
    if (move?.by !== "computer") return;
    setText(byId("penalty"), `+${race.about?.settings.mine_seconds} s`);
    const rising = isCalm.matches ? {} : { translate: ["0 16px", "0 0", "0 -24px"] };
    byId("penalty").animate({ opacity: [1, 1, 0], ...rising }, 1300);
    byId("clock-counter").animate({ color: ["var(--lost)", "var(--lost)"] }, 1300);
  });
}
