/**
 * The document at each of the site's addresses. A worker ends with its document, so this one stays, keeps Python
 * running, and shows the pages in a frame. When a link leads the frame to a shell, that shell gives way to its page.
 */

import { stored } from "../../page/local-storage.js";
import { ApplicationConnection } from "./connection.js";
import { rememberScreen } from "./first-screen.js";
import { homeScreen } from "./installing.js";
import { showNotices } from "./notices.js";
import { Offline } from "./offline.js";
import { RELEASE } from "./release.js";

/**
 * @typedef {object} Shell
 * @property {string} version
 * @property {ApplicationConnection} application
 * @property {(page: Window) => void} follow show the page's address, title and colour as the window's
 * @property {(page: Document) => void} uncover this page has something to show before Python has started
 * @property {import("../../page/net/transport.js").HomeScreen} homeScreen
 * @property {(page: Document) => void} noteMissingFile one of this page's files could not be loaded
 * @property {() => void} noteUse the visitor has begun to play, or has brought games
 */

const page = `${RELEASE.page}${location.search}${location.hash}`;

function outerShell() {
  try {
    return parent === window ? undefined : parent.demineShell;
  } catch {
    // Another site has framed this one.
    return undefined;
  }
}

/** The page's profile.js keeps this copy of the options. */
const lastTheme = () => String(stored("demine.options")?.theme ?? "");

/** @param {string} theme */
function showTheme(theme) {
  const root = document.documentElement;
  root.dataset.theme = theme;
  const colour = /** @type {HTMLMetaElement} */ (document.querySelector("meta[name=theme-color]"));
  colour.content = getComputedStyle(root).getPropertyValue("--page");
}

function start() {
  const application = new ApplicationConnection(rememberScreen);
  const offline = new Offline(application);
  const frame = /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));
  showTheme(lastTheme());

  // Until Python has started, most pages would be empty.
  const splash = /** @type {HTMLElement} */ (document.getElementById("splash"));
  splash.hidden = false;
  application.addEventListener("change", () => application.host?.isReady && splash.remove());
  /** @type {Document | undefined} */
  let uncovered;
  /** @param {Document} shown */
  function uncover(shown) {
    uncovered = shown;
    splash.hidden = true;
  }

  /** @param {Window} shown */
  function follow(shown) {
    if (shown.location.href !== location.href) history.replaceState(null, "", shown.location.href);
    frame.title = document.title = shown.document.title || document.title;
    showTheme(shown.document.documentElement.dataset.theme ?? "");
    splash.hidden = shown.document === uncovered;
  }

  /** @type {Document | undefined} */
  let incomplete;

  window.demineShell = {
    version: RELEASE.version,
    application,
    follow,
    uncover,
    homeScreen: homeScreen(),
    noteMissingFile: (shown) => {
      incomplete = shown;
    },
    noteUse: () => offline.prepare(),
  };
  showNotices(application, offline, () => frame.contentDocument === incomplete);
  frame.src = page;
  const focus = () => frame.contentWindow?.focus();
  frame.addEventListener("load", focus);
  addEventListener("focus", focus);
  // A link that differs only after the # is followed without a reload.
  addEventListener("hashchange", ({ newURL }) => frame.contentWindow?.location.replace(newURL));
  // A page that is kept for the Back button would keep the saved games from the other tabs.
  addEventListener("pagehide", () => application.stop());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}

const outer = outerShell();
if (!outer) start();
else if (outer.version === RELEASE.version) location.replace(page);
else parent.location.replace(location.href);
