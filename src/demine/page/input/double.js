import { currentPage } from "../addresses.js";

/** The second press of a double click or tap must not land on whatever the first one uncovered. */

/** The system says which clicks of a mouse are double, by the player's own settings. Taps are judged here. */
const [DOUBLE_TAP_MS, DOUBLE_TAP_PIXELS] = [500, 32];
const KEY = "demine.click";

/** @typedef {{control: string, x: number, y: number, at: number}} Click */

/** Names the control that an element is part of. One that is drawn again keeps its name. @param {EventTarget | null} target */
function controlOf(target) {
  const control = target instanceof Element ? target.closest("button, a, dialog") : null;
  if (!control) return null;
  const words = control.matches("dialog") ? "" : control.textContent;
  return `${currentPage()} ${control.id || control.ariaLabel} ${words}`;
}

/** A time that the next page can compare with its own. @param {Event} event */
const timeOf = (event) => performance.timeOrigin + event.timeStamp;

/** It listens on the window as events are captured, and so hears each before anything else does. */
export function guardDoublePresses() {
  /** The last click on a control, until a press comes that is not its double. @type {Click | null} */
  let first = null;
  let isMouse = true;
  /** The click that the present press repeats. @type {Click | null} */
  let repeated = null;
  /** Whether any of the present press has been stopped. The rest then is too. */
  let stopped = false;

  /** @param {MouseEvent} event @param {boolean} isDouble */
  function begin(event, isDouble) {
    if (!isDouble || event.button !== 0) first = null;
    [repeated, stopped] = [first, false];
    screen(event);
  }

  /** Judged at each event of a press, since a reply can take the control away while a finger is down. @param {Event} event */
  function screen(event) {
    stopped ||=
      !!repeated && controlOf(document.elementFromPoint(repeated.x, repeated.y)) !== repeated.control;
    if (!stopped) return;
    if (event.cancelable) event.preventDefault();
    event.stopImmediatePropagation();
  }

  /** @template {keyof WindowEventMap} K @param {K} type @param {(event: WindowEventMap[K]) => unknown} listener */
  const capture = (type, listener) => addEventListener(type, listener, { capture: true, passive: false });

  capture("pointerdown", (event) => {
    isMouse = event.pointerType === "mouse";
    if (isMouse) return;
    const { x = 0, y = 0, at = 0 } = first ?? {};
    const isNear = Math.hypot(event.clientX - x, event.clientY - y) <= DOUBLE_TAP_PIXELS;
    begin(event, isNear && timeOf(event) - at <= DOUBLE_TAP_MS);
  });
  // A tap is repeated as a mouse's press. Releases are left to whoever saw the press.
  capture("mousedown", (event) => (isMouse ? begin(event, event.detail > 1) : screen(event)));
  capture("touchend", screen);
  capture("click", (event) => {
    // A key made this one, or a script.
    if (!event.detail) return;
    screen(event);
    if (stopped) return;
    const control = controlOf(event.target);
    first = control ? { control, x: event.clientX, y: event.clientY, at: timeOf(event) } : null;
    repeated = null;
  });

  // The first press may have led to another page. Without storage, only that case goes unguarded.
  try {
    const storage = sessionStorage;
    const recall = () => {
      first ??= JSON.parse(storage.getItem(KEY) ?? "null");
      storage.removeItem(KEY);
    };
    recall();
    addEventListener("pageshow", recall);
    addEventListener("pagehide", () => {
      storage.setItem(KEY, JSON.stringify(first));
      first = null;
    });
  } catch {}
}
