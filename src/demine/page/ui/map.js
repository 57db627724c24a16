/** @import { BoardView } from "../board/view.js" */
import { penOf } from "../board/sprites.js";
import { byId, iconButton, make, setShown } from "./dom.js";

// In CSS pixels.
const LONGEST_SIDE = 120;
const LONGEST_SIDE_ON_PHONES = 76;
const SHORTEST_SIDE = 16;

/** The map and zoom buttons, for a page that has none of its own. */
export function navigatorCard() {
  const buttons = [
    iconButton("minus", "Zoom out", { command: "zoomOut" }),
    iconButton("fit", "Show the whole board", { command: "zoomToFit" }),
    iconButton("plus", "Zoom in", { command: "zoomIn" }),
  ];
  const parts = [make("canvas", { id: "map" }), make("div", {}, ...buttons)];
  return make("div", { id: "navigator", className: "card", hidden: true }, ...parts);
}

/** A small map with zoom buttons, shown while the board does not fit. @param {BoardView} view */
export function bindMap(view) {
  const map = byId("map", HTMLCanvasElement);
  const pen = penOf(map);

  view.painted.listen((camera) => {
    const shown = !view.standIn && (camera.large || camera.zoomedIn);
    setShown(byId("navigator"), shown);
    if (!shown) return;
    const { geometry, density } = camera;
    const cramped = Math.min(camera.width, camera.height) < 4 * LONGEST_SIDE * density;
    const longest = cramped ? LONGEST_SIDE_ON_PHONES : LONGEST_SIDE;
    const [width, height] = [geometry.width, geometry.height].map((side) => {
      const length = (side / Math.max(geometry.width, geometry.height)) * longest;
      return Math.round(Math.max(length, SHORTEST_SIDE) * density);
    });
    if (map.width !== width || map.height !== height) {
      Object.assign(map, { width, height });
      map.style.width = `${width / density}px`;
    }
    pen.clearRect(0, 0, width, height);
    view.overview?.draw(pen, 0, 0, width, height);

    const { left, top, right, bottom } = camera.boxToBoard(camera.frame);
    const [perX, perY] = [width / geometry.width, height / geometry.height];
    pen.beginPath();
    pen.rect(left * perX, top * perY, (right - left) * perX, (bottom - top) * perY);
    for (const [color, thickness] of /** @type {const} */ ([
      ["#00000090", 3.5],
      ["#ffffff", 1.5],
    ])) {
      pen.strokeStyle = color;
      pen.lineWidth = thickness * density;
      pen.stroke();
    }
  });

  /** @param {PointerEvent} event */
  function visit({ offsetX, offsetY }) {
    const { camera } = view;
    if (!camera) return;
    const { width, height } = camera.geometry;
    view.moveCamera(() =>
      camera.look([(offsetX / map.clientWidth) * width, (offsetY / map.clientHeight) * height]),
    );
  }
  map.onpointerdown = (event) => {
    map.setPointerCapture(event.pointerId);
    visit(event);
  };
  map.onpointermove = (event) => {
    if (map.hasPointerCapture(event.pointerId)) visit(event);
  };
}
