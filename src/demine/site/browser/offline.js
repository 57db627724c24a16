/** Keeping the site for use offline, and taking a new version of it. service-worker.js does the keeping. */

/** @import { ApplicationConnection } from "./connection.js" */
import { isGameInProgress } from "./first-screen.js";
import { ROOT } from "./names.js";

/** A visitor who only reads a study page, or installs the site without a move, is served after this long. */
const UNUSED_MS = 10_000;
/** By then the click that came while Python started has been answered and drawn. */
const FIRST_MOVE_MS = 700;

export class Offline extends EventTarget {
  /** A new version that has come whole. @type {ServiceWorker | null} */
  waiting = null;
  #application;
  #isPrepared = false;
  #isUsed = false;

  /** @param {ApplicationConnection} application */
  constructor(application) {
    super();
    this.#application = application;
    application.addEventListener("change", () => {
      if (!application.host?.isReady) return;
      if (this.#isUsed || navigator.serviceWorker?.controller) this.#registerAfter(FIRST_MOVE_MS);
      else if (location.pathname !== ROOT.pathname || matchMedia("(display-mode: standalone)").matches)
        this.#registerAfter(UNUSED_MS);
    });
    addEventListener("appinstalled", () => this.#register());
    navigator.serviceWorker?.getRegistration(ROOT).then(
      (registration) => {
        // Nothing has been done in this visit, so it may as well be made in the new version.
        if (registration?.waiting && !this.#isUsed && !isGameInProgress()) this.update(registration.waiting);
      },
      () => {},
    );
  }

  /** The first move comes before any download that can wait. */
  prepare() {
    if (this.#isUsed) return;
    this.#isUsed = true;
    // Browsers may clear the storage of a site that has not asked to keep it.
    navigator.storage?.persist?.().catch(() => {});
    if (this.#application.host?.isReady) this.#registerAfter(FIRST_MOVE_MS);
  }

  /** @param {ServiceWorker} worker @returns {Promise<boolean>} false if another tab is using the old version */
  update(worker) {
    const { port1, port2 } = new MessageChannel();
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    worker.postMessage("update", [port2]);
    return new Promise((resolve) => {
      port1.onmessage = ({ data }) => resolve(data);
    });
  }

  /** @param {number} ms */
  #registerAfter(ms) {
    setTimeout(() => this.#register(), ms);
  }

  async #register() {
    if (this.#isPrepared) return;
    this.#isPrepared = true;
    // Without a service worker the site still plays, as long as it can be reached.
    const registration = await navigator.serviceWorker
      ?.register(new URL("service-worker.js", ROOT))
      .catch(() => {});
    if (!registration) return;
    const look = () => {
      this.waiting = registration.active && registration.waiting;
      this.dispatchEvent(new Event("change"));
      registration.installing?.addEventListener("statechange", look);
    };
    registration.addEventListener("updatefound", look);
    look();
    const complete = async () => (await navigator.serviceWorker.ready).active?.postMessage("complete");
    addEventListener("online", complete);
    complete();
    // An installed site can stay open for weeks.
    document.addEventListener(
      "visibilitychange",
      () => document.hidden || registration.update().catch(() => {}),
    );
  }
}
