/** On the site this stands in for the page's net/transport.js. The application is reached through the shell. */

/** @import { Shell } from "./shell.js" */
/** @import * as Transport from "../../page/net/transport.js" */
import { EarlyGame, firstScreen } from "./first-screen.js";
import { RELEASE } from "./release.js";

const BEAT_MS = 1000;
const PONG = '{"type":"pong"}';
/** These save something without a move in any game, and the browser must be asked to keep that too. */
const SAVING = /^(backup\.restore|history\.add|(drills|lessons|puzzles)\.play)$/;

// Without one, framed.js has already sent this page away.
const shell = /** @type {Shell} */ (parent.demineShell);
const { application, noteUse } = shell;
// A link may ask for another game, on which an early click must not land.
const early = application.host?.isReady || location.hash || location.search ? null : firstScreen();
const earlyGame = early && new EarlyGame(early.view);
const geometries = new Map(early ? [[early.view.grid, early.geometry]] : []);

/** The shell outlives this page, so it must be told to drop what the page began. @type {Set<() => void>} */
const endings = new Set();
addEventListener("pagehide", () => {
  for (const end of endings) end();
});

/** @type {typeof Transport.hasServer} */
export const hasServer = false;

/** @type {typeof Transport.homeScreen} */
export const homeScreen = shell.homeScreen;

/** @type {typeof Transport.isStarting} */
export const isStarting = () => !application.host?.isReady;

/** @type {typeof Transport.call} */
export async function call(name, takes, { data, signal } = {}) {
  /** @type {any} */
  const known =
    name === "boards.offer"
      ? RELEASE.offer
      : name === "boards.geometry" && "grid" in takes && geometries.get(`${takes.grid}`);
  if (known) return known;
  if (SAVING.test(name)) noteUse();
  if (name === "screenshots.read" && data instanceof Blob) {
    const { pixelsOf } = await import("./screenshot-pixels.js");
    const { pixels, decoded } = await pixelsOf(data, signal);
    return call(name, { ...takes, decoded }, { data: pixels, ...(signal && { signal }) });
  }
  const bytes = data instanceof Blob ? new Uint8Array(await data.arrayBuffer()) : data;
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const abort = application.call(name, JSON.stringify(takes), bytes, (answer) => {
      endings.delete(abort);
      // The shell's errors and buffers belong to another window, and would fail `instanceof` here.
      if ("message" in answer) reject(new Error(answer.message, { cause: answer.cause }));
      else resolve(answer.data ? new Uint8Array(answer.data).buffer : JSON.parse(answer.text ?? ""));
    });
    endings.add(abort);
    signal?.addEventListener("abort", () => {
      abort();
      reject(signal.reason);
    });
  });
}

/** @type {typeof Transport.openLine} */
export function openLine(address, receive, closed) {
  if (earlyGame && address.room === "classic") shell.uncover(document);
  // There is no network to drop, so the page's pings go no further, and it waits however long Python takes.
  const beating = setInterval(() => receive(PONG), BEAT_MS);
  /** @param {(text: string) => void} hear */
  const open = (hear) =>
    application.openLine(address, hear, () => {
      close();
      closed();
    });
  const line = address.room === "classic" && earlyGame ? earlyGame.openLine(receive, open) : open(receive);
  function close() {
    clearInterval(beating);
    endings.delete(close);
    line.close();
  }
  endings.add(close);
  return {
    send(text) {
      if (text === "ping") return;
      line.send(text);
      noteUse();
    },
    close,
  };
}
