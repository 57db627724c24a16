/** Putting the site on the home screen. The browser makes its offer to the shell, and never to a framed page. */

/** @import { HomeScreen } from "../../page/net/transport.js" */

/** @returns {HomeScreen} */
export function homeScreen() {
  /** @type {{prompt: () => Promise<unknown>} | null} */
  let offer = null;
  addEventListener("beforeinstallprompt", (event) => {
    // Or a phone would put its own banner over the game.
    event.preventDefault();
    offer = /** @type {any} */ (event);
  });
  addEventListener("appinstalled", () => {
    offer = null;
  });
  // Only Apple's browsers have `standalone`, and they make no offer.
  const isOnIos = "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0;
  return {
    way: () => (offer ? "prompt" : isOnIos ? "share-menu" : null),
    prompt() {
      offer?.prompt();
      // An offer can be used only once.
      offer = null;
    },
  };
}
