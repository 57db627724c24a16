/**
 * Each tab has this worker, and the one that holds the Web Lock runs the application for all of them.
 *
 * A phone puts hidden tabs to sleep, and a sleeping tab could neither answer nor let go. So a hidden tab gives up
 * the folder as soon as it is idle. On its return it goes on where it was, unless another tab has had the folder.
 */

import { NAME, openChannel, randomId } from "../names.js";
/** @import { PyodideAPI } from "pyodide" */
/** @import { Announcement, Reply, Request } from "../names.js" */
import { Application, jobWorkers } from "./application.js";
import { Folder, faultOf, REFUSED } from "./folder.js";
import { startPython } from "./python.js";

const IDLE_MS = 500;
/** The click that came while Python started goes before the start of a second Python. */
const FIRST_MOVE_MS = 300;
const tab = self.name;
const channel = openChannel();

/** Exported for the browser tests, which read the store through it. @type {Promise<PyodideAPI> | null} */
export let python = null;
/** @type {Application | null} */
let application = null;
/** @type {Folder | null} */
let folder = null;
/** @type {Announcement | null} */
let announcement = null;
/** @type {Request[]} */
let inbox = [];
let isVisible = false;
let isShared = true;
let hasLock = false;
/** Ends the wait for the lock, or the wait for something to do. */
let wake = () => {};

/** @param {Reply} reply */
const answer = (reply) => (reply.id.startsWith(tab) ? postMessage(reply) : channel.postMessage(reply));

/** @param {Announcement} news */
function announce(news) {
  announcement = news;
  postMessage(news);
  if (isShared) channel.postMessage(news);
}

/** @param {number} [ms] @returns {Promise<boolean>} whether something happened before the time was up */
function news(ms) {
  return new Promise((resolve) => {
    wake = () => resolve(true);
    if (ms) setTimeout(() => resolve(false), ms);
  });
}

const isWanted = () => isVisible || inbox.length > 0;

/** @param {Request & {host: string}} request */
function take(request) {
  if (request.host !== announcement?.host) return;
  inbox.push(request);
  if (request.type === "join" && !request.id.startsWith(tab)) leaveWithItsTab(request);
  wake();
}

/** A tab holds a lock of its own name for as long as it lives. @param {{id: string, host: string}} line */
function leaveWithItsTab({ id, host }) {
  navigator.locks.request(id.split(":")[0], { mode: "shared" }, () => take({ type: "leave", id, host }));
}

self.onmessage = ({ data }) => {
  if (data.type !== "visibility") return take(data);
  isVisible = data.isVisible;
  wake();
};

channel.onmessage = ({ data }) => {
  // A tab that has slept reads old messages, so only the one with the lock can say who the host is.
  if (data.type === "who") {
    if (announcement && hasLock) channel.postMessage(announcement);
  } else if (data.type === "host") {
    if (isShared && !hasLock) [announcement, inbox] = [null, []];
  } else if (data.host) take(data);
};

/** Go on with the application that was held, if nobody has had the folder since. */
async function resume() {
  if (!folder || !announcement) return false;
  const isUntouched = await folder.open().then(
    () => folder?.holder === announcement?.host,
    () => false,
  );
  if (isUntouched) announce(announcement);
  else folder.close();
  return isUntouched;
}

/** Open the saved games or, failing that, play in memory and say why. */
async function begin() {
  const host = `${tab}:${randomId()}`;
  inbox = [];
  announce({ type: "host", host, isReady: false });
  python ??= startPython();
  let trouble = isShared ? "" : REFUSED;
  let isUnreadable = false;
  folder = new Folder();
  try {
    if (isShared) await folder.open();
    if (isShared) folder.holder = host;
  } catch (error) {
    trouble = faultOf(error);
  }
  const started = await python;
  application?.discard();
  application = null;
  /** @param {string} screen */
  const remember = (screen) => postMessage({ type: "screen", screen });
  try {
    if (!trouble) await folder.prepare(JSON.parse(started.pyimport("demine.site.host").files_for("{}")));
    if (!trouble) application = new Application(started, `/${randomId()}`, folder, answer, remember);
  } catch (error) {
    const unusable = String(error).match(/^demine\.errors\.UnusableFileError: (.*)/m)?.[1];
    isUnreadable = !!unusable && !folder.fault;
    trouble = folder.fault || unusable || (error instanceof DOMException ? faultOf(error) : "");
    if (!trouble) throw error;
  }
  if (!application) {
    folder.close();
    folder = null;
    application = new Application(started, `/${randomId()}`, null, answer, () => {});
  }
  announce({ type: "host", host, isReady: true, trouble, isUnreadable });
}

/** Run the application until this tab is hidden and has nothing to do. */
async function serve() {
  if (!(await resume())) await begin();
  const running = /** @type {Application} */ (application);
  running.run();
  setTimeout(() => jobWorkers.warmUp(), FIRST_MOVE_MS);
  for (let isBusy = true; isBusy || !folder || !running.isIdle; ) {
    for (let request = inbox.shift(); request; request = inbox.shift()) await running.handle(request);
    isBusy = (await news(isVisible ? 0 : IDLE_MS)) || isWanted();
  }
  running.hold();
  folder.close();
}

/** Wait for the lock while it is wanted, since a tab that got it in its sleep would keep it. */
async function takeTurn() {
  const waiting = new AbortController();
  wake = () => isWanted() || waiting.abort();
  try {
    await navigator.locks.request(NAME, { signal: waiting.signal }, async () => {
      hasLock = true;
      await serve();
      hasLock = false;
    });
  } catch (error) {
    if (hasLock) throw error;
    if (waiting.signal.aborted) return;
    // A browser that refuses storage refuses locks too, as does any browser on plain HTTP.
    isShared = false;
    await serve();
  }
}

async function takeTurns() {
  for (;;) await (isWanted() ? takeTurn() : news());
}

takeTurns().catch(reportError);
