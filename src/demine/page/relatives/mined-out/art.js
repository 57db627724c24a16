/** The fence and the creatures. Each is drawn about the origin, where a cell reaches from -1 to 1. */

/** @import { Point } from "../../board/polygon.js" */
import { disc, stroke } from "../../art/symbols.js";
import { shape } from "../walk/walker.js";

/** @typedef {CanvasRenderingContext2D} Pen */

const INK = "#2c2a33";

/** A post, with live wire towards its fellows. @param {Pen} pen @param {Point[]} ways @param {boolean} isGate */
export function fence(pen, ways, isGate) {
  for (const [x, y] of ways) {
    stroke(pen, isGate ? "#ff6b5e" : "#d9dde3", 0.13, `M0 0L${x * 0.94} ${y * 0.94}`);
    stroke(
      pen,
      "#ffd34e",
      0.1,
      `M${x * 0.6 - y * 0.2} ${y * 0.6 - x * 0.2}l${x * 0.2 + y * 0.4} ${y * 0.2 + x * 0.4}`,
    );
  }
  disc(pen, INK, 0, 0, 0.42);
  disc(pen, isGate ? "#e8392c" : "#c99a5b", 0, 0, 0.32);
}

/** @param {Pen} pen */
export function duckling(pen) {
  shape(pen, "#ff8a2c", "M.56-.52 .98-.36 .56-.2Z", 0.07);
  shape(pen, "#ffe14d", "M-.88-.1Q-.5 .1-.16-.08A.46 .46 0 1 1 .5-.02C.9 .4 .56 .8 0 .8S-.84 .5-.88-.1Z");
  stroke(pen, "#e0a90f", 0.1, "M-.4 .3Q-.1 .58 .2 .3");
  disc(pen, INK, 0.34, -0.46, 0.09);
}

/** @param {Pen} pen */
export function glowWorm(pen) {
  disc(pen, "#f4ff7a50", 0, 0, 1.35);
  disc(pen, "#f4ff7a70", 0, 0, 1.05);
  const body = "M-.66 .42C-.5-.2-.2-.1-.06 .26S.5 .5 .48-.34";
  stroke(pen, INK, 0.62, body);
  stroke(pen, "#ff9ec4", 0.46, body);
  disc(pen, "#fbff9e", -0.66, 0.42, 0.23);
  stroke(pen, INK, 0.11, "M.38-.36v.02M.58-.36v.02");
  stroke(pen, INK, 0.07, "M.38-.62 .26-.88M.58-.62 .72-.88");
}

/** @param {Pen} pen */
export function beetle(pen) {
  const legs = "M-.9-.3 0 0 .9-.3M-.95 .24H.95M-.82 .8 0 .3 .82 .8M-.16-.6-.4-.95M.16-.6 .4-.95";
  stroke(pen, "#ffffff90", 0.24, legs);
  stroke(pen, INK, 0.13, legs);
  disc(pen, INK, 0, -0.46, 0.36);
  shape(pen, "#a23be0", "M0-.4C.84-.4 .78 .9 0 .9S-.84-.4 0-.4Z");
  stroke(pen, INK, 0.08, "M0-.4V.9");
  stroke(pen, "#ffffffa0", 0.1, "M-.36 .16Q-.34-.06-.2-.14");
  stroke(pen, "#ff5a4d", 0.16, "M-.15-.58v.01M.15-.58v.01");
}

/** @param {Pen} pen */
export function spreader(pen) {
  for (const x of [-0.4, 0, 0.4]) disc(pen, INK, x, -0.56, 0.26);
  shape(pen, "#ff8a2c", "M-.92-.48H.92L.62 .44H-.62Z");
  stroke(pen, "#ffffff", 0.12, "M-.5-.04H.5");
  for (const x of [-0.46, 0.46]) {
    disc(pen, INK, x, 0.58, 0.32);
    disc(pen, "#d9dde3", x, 0.58, 0.12);
  }
}

/** The finishing line. @param {Pen} pen */
export function chequers(pen) {
  shape(pen, "#ffffffc0", "M-1-1H0V1H1V0H-1Z", 0);
  shape(pen, "#2c2a3380", "M1-1H0V1H-1V0H1Z", 0);
}

/** @param {Pen} pen */
export function spark(pen) {
  shape(pen, "#ffe14d", "M.36-1.1-.62 .16H-.06L-.36 1.1 .62-.2H.06Z");
}
