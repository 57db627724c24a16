/** One run of the application in this worker: Python's `SiteHost`, with its folder and its timer. */

/** @import { PyodideAPI } from "pyodide" */
/** @import { Folder } from "./folder.js" */
/** @import { Reply, Request } from "../names.js" */
import { JobWorkers } from "./jobs.js";

/** The job workers outlast a run. @type {Application | null} */
let latest = null;
export const jobWorkers = new JobWorkers((job, outcome) => latest?.finishJob(job, outcome));

export class Application {
  /** The open lines. @type {Set<string>} */
  #lines = new Set();
  #python;
  #module;
  #host;
  #folder;
  #timer = 0;

  /**
   * Throws if the folder cannot be used.
   * @param {PyodideAPI} python @param {string} path @param {Folder | null} folder none to keep the games in memory
   * @param {(reply: Reply) => void} reply @param {(screen: string) => void} remember
   */
  constructor(python, path, folder, reply, remember) {
    this.#python = python;
    this.#folder = folder;
    this.#module = python.pyimport("demine.site.host");
    folder?.mount(python.FS, path);
    /** @param {"answer" | "message"} type */
    const texts = (type) => (/** @type {string} */ id, /** @type {string} */ text) =>
      reply({ type, id, text });
    const browser = {
      answer: texts("answer"),
      answer_bytes: (/** @type {string} */ id, /** @type {any} */ bytes) =>
        reply({ type: "answer", id, data: bytes.toJs() }),
      refuse: (/** @type {string} */ id, /** @type {string} */ text, /** @type {string} */ code) =>
        reply({ type: "refusal", id, text, code }),
      send: texts("message"),
      hang_up: (/** @type {string} */ id) => this.#lines.delete(id) && reply({ type: "closed", id }),
      remember,
      storage_fault: () => folder?.fault ?? "",
    };
    this.#host = this.#module.SiteHost(path, browser, jobWorkers);
    latest = this;
  }

  get isIdle() {
    return this.#host.is_idle();
  }

  /** @param {Request} request */
  async handle(request) {
    const { id } = request;
    if (request.type === "call")
      this.#lending(request.data, (data) => this.#host.call(id, request.name, request.text, data));
    else if (request.type === "abort") this.#host.abort(id);
    else if (request.type === "join") {
      // If they cannot be made, the room says so when it opens them.
      await this.#folder?.prepare(JSON.parse(this.#module.files_for(request.address))).catch(() => {});
      this.#lines.add(id);
      this.#host.join(id, request.address);
    } else if (request.type === "send") this.#host.receive(id, request.text);
    else this.#host.receive(id, undefined);
    this.run();
  }

  /** @param {number} job @param {Uint8Array | undefined} outcome */
  finishJob(job, outcome) {
    this.#lending(outcome, (data) => this.#host.finish_job(job, data));
    if (this.#timer) this.run();
  }

  /** Do what is ready, and go on doing so. */
  run() {
    clearTimeout(this.#timer);
    const seconds = this.#host.turn() ?? 3600;
    this.#timer = setTimeout(() => this.run(), Math.ceil(1000 * seconds));
  }

  /** Stand still until the next `run`. */
  hold() {
    this.#host.hold();
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  discard() {
    this.#lines.clear();
    this.#host.discard();
    this.#host.destroy();
  }

  /** @param {Uint8Array | undefined} bytes @param {(view: unknown) => void} use */
  #lending(bytes, use) {
    const view = bytes && this.#python.toPy(bytes);
    use(view);
    view?.destroy();
  }
}
