/** @import { BoardView } from "../board/view.js" */
import { byId } from "../ui/dom.js";

const GAP = 6;

/**
 * A tall card grows upwards from the dock. If it would cover cells, the board makes room until the card goes.
 * @param {BoardView} view @param {HTMLElement[]} cards
 */
export function keepClearOf(view, cards) {
  const boardArea = byId("board-area");
  const main = boardArea.parentElement ?? boardArea;
  let room = 0;

  function check() {
    const { camera } = view;
    const card = cards.find(({ hidden }) => !hidden);
    if (!card) room = 0;
    else if (camera) {
      const { top, right } = boardArea.getBoundingClientRect();
      const { bottom } = main.getBoundingClientRect();
      const { geometry, density } = camera;
      const flatBottom = top + camera.toCanvas([0, geometry.height + geometry.fringe])[1] / density;
      // A solid can be turned to any height, and has controls under it.
      const boardBottom = geometry.solid ? bottom : flatBottom;
      // Its place by layout, which the way that it appears does not disturb.
      const cardTop = card.offsetTop;
      const covers = card.offsetLeft < right && cardTop < Math.min(bottom, boardBottom);
      if (covers) room += Math.ceil(bottom - cardTop) + GAP;
    }
    const margin = room ? `${room}px` : "";
    if (main.style.marginBottom !== margin) main.style.marginBottom = margin;
  }

  // A frame later: resizing the board from within an observer would be reported as a loop.
  const observer = new ResizeObserver(() => requestAnimationFrame(check));
  for (const card of cards) observer.observe(card);
  view.painted.listen(() => cards.some(({ hidden }) => !hidden) && requestAnimationFrame(check));
}
