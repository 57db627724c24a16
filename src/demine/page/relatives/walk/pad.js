/** @import { Point } from "../../board/polygon.js" */
import { addIcons, setIcon } from "../../art/icons.js";
import { make } from "../../ui/dom.js";
import { directionsOf } from "./directions.js";

addIcons({ onward: "M4.5 12h15M13 5.5l6.5 6.5-6.5 6.5" });

/**
 * Arrows for thumbs, which walk.css shows on touch screens. Gives the space in their middle.
 * @param {HTMLElement} parent @param {4 | 8} ways @param {(way: Point) => void} press
 */
export function mountPad(parent, ways, press) {
  const buttons = directionsOf(ways).map(({ name, way }) => {
    const button = make("button", { type: "button", ariaLabel: name, onclick: () => press(way) });
    setIcon(button, "onward");
    button.style.gridArea = `${way[1] + 2} / ${way[0] + 2}`;
    button.style.setProperty("--turn", `${Math.atan2(way[1], way[0])}rad`);
    return button;
  });
  const middle = make("div", { id: "pad-middle" });
  parent.append(make("div", { id: "pad", role: "group", ariaLabel: "Steps" }, ...buttons, middle));
  return middle;
}
