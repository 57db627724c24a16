/** The time line and the buttons under the board. */

import { setIcon } from "../../art/icons.js";
/** @import { Playback } from "./playback.js" */
import { GRADE_NAMES, MISTAKES } from "../../generated/constants.js";
import { byId, make, setText } from "../../ui/dom.js";
import { countUpTo } from "./cursor.js";
import { badge, reading } from "./words.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
/** The curve's width in its own units, and the most marks that there is room for. */
const COLUMNS = 1000;
const MOST_MARKS = 200;

const time = byId("time", HTMLInputElement);
const speed = byId("speed", HTMLSelectElement);
speed.append(
  ...SPEEDS.map((each) => make("option", { value: String(each), selected: each === 1 }, `${each}×`)),
);

/** @param {1 | -1} direction */
export function changeSpeed(direction) {
  speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + direction, 0), SPEEDS.length - 1);
  speed.dispatchEvent(new Event("change"));
}

/** @param {Playback} playback @param {number} safeCells */
export function bindPlaybackBar(playback, safeCells) {
  const { start, end, cursor } = playback;
  Object.assign(time, { min: start, max: end });
  time.oninput = () => playback.seek(time.valueAsNumber);
  time.onpointerdown = () => {
    if (playback.playing) playback.toggle();
  };
  speed.onchange = () => {
    playback.speed = Number(speed.value);
  };
  playback.speed = Number(speed.value);
  setText(byId("length"), ` / ${reading(end)}`);

  const heights = Array.from({ length: COLUMNS + 1 }, (_, column) => {
    const open = cursor.opened[countUpTo(cursor.times, start + ((end - start) * column) / COLUMNS) - 1] ?? 0;
    return `L${column} ${(100 - (96 * open) / Math.max(safeCells, 1)).toFixed(1)}`;
  });
  byId("cleared", SVGPathElement).setAttribute("d", `M0 100${heights.join("")}V100z`);

  playback.moved.listen(() => {
    const { ms, playing } = playback;
    time.value = String(Math.round(ms));
    // A screen reader would speak every frame.
    if (!playing) time.ariaValueText = `${reading(ms)} seconds`;
    setText(byId("now"), reading(ms));
    setIcon(byId("play"), playing ? "pause" : "play");
    byId("play").ariaLabel = playing ? "Pause" : "Play";
  });
}

/** The guesses and mistakes, on the time line. @param {Playback} playback @param {(place: number) => void} choose */
export function showMarks({ start, end, cursor, review }, choose) {
  const notable = [...review.moves.entries()].filter(([, move]) => move.risk || move.fatal);
  const grave = notable.filter(([, move]) => move.fatal || MISTAKES.includes(move.grade));
  const marks = (notable.length > MOST_MARKS ? grave.slice(-MOST_MARKS) : notable).map(([place, move]) => {
    const title = `${GRADE_NAMES[move.grade]} at ${reading(move.ms)} s`;
    const onclick = () => choose(place);
    const mark = make(
      "button",
      { type: "button", tabIndex: -1, title, ariaLabel: title, onclick },
      badge(move.grade),
    );
    mark.style.left = `${(100 * (cursor.times[move.index] - start)) / (end - start)}%`;
    return mark;
  });
  byId("marks").replaceChildren(...marks);
}
