/** @import { ScaffoldView as View } from "../../generated/types.js" */
import { makeSvg } from "../../ui/dom.js";
import { ahead, GOAL, NODES, nameOf, placeOf, project, spotOf, WAYS, wayBetween } from "./lattice.js";

/** How far a deck reaches beyond its nodes, in beams. */
const LEDGE = 0.2;
/** In the picture's units: half the least distance between two nodes. */
const REACH = 27;
const SPIKES = "M0-16V16M-16 0H16M-11-11 11 11M-11 11 11-11";

/** @param {string} kind @param {number[][]} points */
const line = (kind, points) => makeSvg("polyline", { class: kind, points: points.join(" ") });

/** @param {string} kind @param {number} r */
const ball = (kind, r) => makeSvg("circle", { class: kind, r });

const gleam = () => makeSvg("circle", { class: "gleam", cx: -3, cy: -3.5, r: 2.6 });

/** @param {number} layer */
function deck(layer) {
  const [low, high] = [-LEDGE, 2 + LEDGE];
  const corners = [
    [low, low],
    [high, low],
    [high, high],
    [low, high],
  ].map(([x, y]) => project([x, y, layer]));
  const rim = [0, 1, 2].map((corner) => corners[corner]);
  const edge = [...rim, ...rim.map(([x, y]) => [x, y + 5]).reverse()];
  return [makeSvg("polygon", { class: "deck", points: corners.join(" ") }), line("edge", edge)];
}

/** @param {number} node @param {string[]} names of the ways to go from it @param {string} kind */
const beams = (node, names, kind) =>
  WAYS.filter(({ name }) => names.includes(name)).flatMap((way) => {
    const to = ahead(node, way);
    return to === null ? [] : [line(`${kind} row-${spotOf(node)[1]}`, [node, to].map(placeOf))];
  });

/** @param {number} node @param {View} view @param {boolean} canStep */
function drawNode(node, { trail, mines }, canStep) {
  const [at, [x, y]] = [trail[trail.length - 1], placeOf(node)];
  const way = canStep ? wayBetween(at, node) : undefined;
  const group = makeSvg("g", { class: "node", "data-node": node, transform: `translate(${x} ${y})` });
  group.classList.toggle("safe", trail.includes(node));
  if (node === GOAL)
    group.append(
      line("pole", [
        [0, 0],
        [0, -44],
      ]),
      makeSvg("path", { class: "flag", d: "M0-45l26 9-26 9z" }),
    );
  if (mines.includes(node)) {
    const parts = [makeSvg("path", { d: SPIKES }), ball("", 11.5), gleam()];
    group.append(makeSvg("g", { class: "mine" }, ...(node === at ? [ball("burst", 24)] : []), ...parts));
  } else if (way) {
    const [fromX, fromY] = placeOf(at);
    const turn = `rotate(${(Math.atan2(y - fromY, x - fromX) * 180) / Math.PI})`;
    group.classList.add("next");
    group.append(
      makeSvg("title", {}, `${way.name} (${way.key}), to the ${nameOf(node)}`),
      ball("button", 16),
      makeSvg("path", { class: "arrow", d: "M-7 0H7M1-6l6 6-6 6", transform: turn }),
    );
    if (way.step[1]) group.append(makeSvg("text", { x: 19, y: 18 }, way.key));
    group.append(ball("reach", REACH));
  } else group.append(ball(node === GOAL ? "ball goal" : "ball", 10 - spotOf(node)[1] / 2), gleam());
  return group;
}

/** The lattice as three glass decks on poles. */
export class Picture {
  #drawn = "";
  #route = makeSvg("g");
  #nodes = makeSvg("g");
  #climber = makeSvg(
    "g",
    { id: "climber" },
    makeSvg("ellipse", { class: "shadow", rx: 15, ry: 6.5, cy: 2 }),
    makeSvg("path", { class: "body", d: "M-11 0C-11-14-7-21 0-21S11-14 11 0Q0 7-11 0" }),
    makeSvg("circle", { class: "face", cy: -26, r: 8.5 }),
    makeSvg("path", { class: "helmet", d: "M-11.5-27h2a9.5 10 0 0 1 19 0h2z" }),
  );

  /** @param {HTMLElement} boardArea @param {string} label @param {(node: number) => void} choose */
  constructor(boardArea, label, choose) {
    const frame = [0, 1, 2].flatMap((layer) => {
      const nodes = NODES.filter((node) => spotOf(node)[2] === layer);
      return [
        ...deck(layer),
        ...nodes.flatMap((node) => beams(node, ["Right", "Farther"], "beam")),
        ...nodes.flatMap((node) => beams(node, ["Up"], "upright")),
      ];
    });
    const attributes = {
      id: "board",
      viewBox: "-168 -208 336 404",
      tabindex: 0,
      role: "application",
      "aria-label": label,
    };
    /** @readonly */ this.element = makeSvg(
      "svg",
      attributes,
      ...frame,
      this.#route,
      this.#nodes,
      this.#climber,
    );
    this.element.addEventListener("click", ({ target }) => {
      const node = target instanceof Element ? target.closest(".next")?.getAttribute("data-node") : null;
      if (node) choose(Number(node));
    });
    boardArea.prepend(this.element);
  }

  /** @param {View} view @param {boolean} canStep */
  show(view, canStep) {
    // A typed bet is sent as the mouse goes down on a node, which must still be there when it comes up.
    const drawn = JSON.stringify([view.trail, view.mines, canStep]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const at = view.trail[view.trail.length - 1];
    const onward = canStep
      ? beams(
          at,
          WAYS.map(({ name }) => name),
          "onward",
        )
      : [];
    this.element.dataset.phase = view.phase;
    this.#route.replaceChildren(...onward, line("trail", view.trail.map(placeOf)));
    this.#nodes.replaceChildren(...NODES.map((node) => drawNode(node, view, canStep)));
    this.#climber.style.translate = placeOf(at)
      .map((length) => `${length}px`)
      .join(" ");
  }
}
