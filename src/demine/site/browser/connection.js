/** A tab's way to the application, which runs in its own worker or in another tab's. */

/** @import { Announcement, Reply, Request } from "./names.js" */
import { openChannel, randomId } from "./names.js";

/** @typedef {{text?: string, data?: Uint8Array<ArrayBuffer>}} Answer */
/** @typedef {{request: Request, settle: (answer: Answer | Error) => void}} Call */
/** @typedef {{receive: (text: string) => void, closed: () => void}} Line */

export class ApplicationConnection extends EventTarget {
  /** The latest word from the tab that runs the application. @type {Announcement | null} */
  host = null;
  /** Why Python could not be started or has stopped. */
  failure = "";
  #tab = randomId();
  #count = 0;
  #worker = new Worker(new URL("worker/application-worker.js", import.meta.url), {
    type: "module",
    name: this.#tab,
  });
  #channel = openChannel();
  /** @type {Map<string, Call>} */
  #calls = new Map();
  /** @type {Map<string, Line>} */
  #lines = new Map();
  /** What was asked before any host was known. @type {Request[]} */
  #early = [];

  /** @param {(screen: string) => void} remember */
  constructor(remember) {
    super();
    this.#worker.onmessage = ({ data }) =>
      data.type === "screen" ? remember(data.screen) : this.#hear(data);
    this.#worker.onerror = ({ message }) => {
      // A traceback ends with its cause.
      this.failure = message?.trim().split("\n").at(-1) || "a part of it could not be loaded";
      this.stop();
      this.dispatchEvent(new Event("change"));
    };
    this.#channel.onmessage = ({ data }) => {
      if (data.type === "reload") location.reload();
      else if (data.type === "host" || !data.host) this.#hear(data);
    };
    // By this lock the application learns that a tab has gone.
    navigator.locks?.request(this.#tab, () => new Promise(() => this.#ask())).catch(() => {});
    const report = () => this.#worker.postMessage({ type: "visibility", isVisible: !document.hidden });
    document.addEventListener("visibilitychange", report);
    report();
  }

  /** All of them, since any may be the one that runs the application. */
  reloadTabs() {
    this.#channel.postMessage({ type: "reload" });
    location.reload();
  }

  /** Every move is saved before it is answered, so this loses nothing. */
  stop() {
    this.#worker.terminate();
    this.#channel.close();
  }

  /**
   * @param {string} name @param {string} text @param {Uint8Array | undefined} data
   * @param {Call["settle"]} settle
   * @returns {() => void} aborts the call
   */
  call(name, text, data, settle) {
    const id = this.#nextId();
    /** @type {Request} */
    const request = { type: "call", id, name, text, data };
    this.#calls.set(id, { request, settle });
    this.#post(request);
    return () => this.#calls.delete(id) && this.#post({ type: "abort", id });
  }

  /** @param {Record<string, string>} address @param {Line["receive"]} receive @param {Line["closed"]} closed */
  openLine(address, receive, closed) {
    const id = this.#nextId();
    this.#lines.set(id, { receive, closed });
    this.#post({ type: "join", id, address: JSON.stringify(address) });
    return {
      send: (/** @type {string} */ text) => this.#lines.has(id) && this.#post({ type: "send", id, text }),
      close: () => this.#lines.delete(id) && this.#post({ type: "leave", id }),
    };
  }

  #ask() {
    this.#channel.postMessage({ type: "who" });
  }

  #nextId() {
    return `${this.#tab}:${++this.#count}`;
  }

  /** @param {Request} request */
  #post(request) {
    const host = this.host?.host;
    if (!host) this.#early.push(request);
    else if (!this.failure)
      (host.startsWith(this.#tab) ? this.#worker : this.#channel).postMessage({ ...request, host });
  }

  /** @param {Announcement | Reply} message */
  #hear(message) {
    if (message.type === "host") return this.#follow(message);
    const { id } = message;
    const [call, line] = [this.#calls.get(id), this.#lines.get(id)];
    this.#calls.delete(id);
    if (message.type === "answer") call?.settle(message);
    else if (message.type === "refusal") call?.settle(new Error(message.text, { cause: message.code }));
    else if (message.type === "message") line?.receive(message.text);
    else if (this.#lines.delete(id)) line?.closed();
  }

  /** A new host has heard none of the calls, and the pages open their lines again. @param {Announcement} news */
  #follow(news) {
    const before = this.host;
    this.host = news;
    if (!before) for (const request of this.#early.splice(0)) this.#post(request);
    else if (before.host !== news.host) {
      for (const { request } of this.#calls.values()) this.#post(request);
      for (const id of [...this.#lines.keys()]) this.#hear({ type: "closed", id });
    }
    this.dispatchEvent(new Event("change"));
  }
}
