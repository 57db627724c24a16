/** The signs of slow work: how long it has taken, and a way to give it up. */

import { isStarting } from "../net/transport.js";
import { make, setShown, setText } from "./dom.js";

/** A shorter wait needs no sign. */
const PATIENCE_MS = 300;
const TICK_MS = 200;

/**
 * After a short wait, keep showing the time that has passed, and let Escape cancel.
 * @param {(seconds: string) => void} show @param {(() => unknown) | null} cancel @param {number} [patienceMs]
 * @returns {() => void} ends the wait
 */
export function countWait(show, cancel, patienceMs = PATIENCE_MS) {
  const began = performance.now();
  let timer = setTimeout(tick, patienceMs);
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key !== "Escape" || !cancel) return;
    // Or it would also close a dialog, or put a hint away.
    event.preventDefault();
    event.stopImmediatePropagation();
    cancel();
  }
  function tick() {
    timer = setTimeout(tick, TICK_MS);
    addEventListener("keydown", onKey, true);
    const seconds = Math.floor((performance.now() - began) / 1000);
    show(seconds ? `${seconds} s` : "");
  }
  return () => {
    clearTimeout(timer);
    removeEventListener("keydown", onKey, true);
  };
}

/**
 * Show a card for as long as some work takes. Of several, only the first is seen.
 * @template T
 * @param {Promise<T>} work @param {string} doing
 * @param {(() => unknown) | null} [cancel] none if there is nothing to go back to @param {number} [patienceMs]
 * @returns {Promise<T>}
 */
export function showWait(work, doing, cancel = null, patienceMs = PATIENCE_MS) {
  /** @type {ReturnType<typeof makeCard> | undefined} */
  let sign;
  /** @param {string} seconds */
  function show(seconds) {
    sign ??= makeCard(cancel);
    // Whatever lies outside an open dialog cannot be pressed.
    const holder = document.querySelector("dialog[open]") ?? document.body;
    if (sign.card.parentElement !== holder) holder.append(sign.card);
    setText(sign.words, isStarting() ? "Starting demine…" : doing);
    setText(sign.time, seconds);
    setShown(sign.button, !!cancel && !isStarting());
  }
  const stopCounting = countWait(show, cancel, patienceMs);
  function end() {
    stopCounting();
    sign?.card.remove();
  }
  work.then(end, end);
  return work;
}

/** @param {(() => unknown) | null} cancel */
function makeCard(cancel) {
  const words = make("span", { role: "status" });
  const time = make("span", { className: "note" });
  const button = make("button", { type: "button", title: "Cancel (Esc)" }, "Cancel");
  button.onclick = (event) => {
    // In the menu, any button's click would close it.
    event.stopPropagation();
    cancel?.();
  };
  return { card: make("div", { className: "card waiting" }, words, time, button), words, time, button };
}
