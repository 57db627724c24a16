/** The workers that run slow jobs. A static host allows no shared memory, so only ending a worker stops a job. */

/** About what starting a worker costs. A job waits this long before it gets one, and an unwanted job before it loses one. */
const START_MS = 1000;
const MOST_WORKERS = 3;

/** @typedef {{id: number, isUrgent: boolean, request: Uint8Array}} Job */
/** @typedef {{worker: Worker, isReady: boolean, job: Job | null, busySince: number}} Runner */

export class JobWorkers {
  /** @type {Runner[]} */
  #runners = [];
  /** @type {Job[]} */
  #queue = [];
  #finish;

  /** @param {(job: number, outcome: Uint8Array | undefined) => void} finish with no outcome if the worker failed */
  constructor(finish) {
    this.#finish = finish;
  }

  /** Have one worker ready. */
  warmUp() {
    if (!this.#runners.length) this.#add();
  }

  /** @param {number} id @param {string} work @param {{toJs: () => Uint8Array}} request */
  start(id, work, request) {
    const job = { id, isUrgent: work !== "background", request: request.toJs() };
    this.#queue.push(job);
    this.warmUp();
    // Thinking goes on unasked, so it must not hold the only worker.
    if (work === "thinking" && this.#runners.length < 2) this.#add();
    this.#dispatch();
    const checking = setInterval(() => {
      if (!this.#queue.includes(job)) clearInterval(checking);
      else if (job.isUrgent && this.#runners.length < MOST_WORKERS && this.#areAllOverdue()) this.#add();
    }, START_MS / 4);
  }

  /** @param {number} id */
  cancel(id) {
    this.#queue = this.#queue.filter((job) => job.id !== id);
    const runner = this.#runners.find(({ job }) => job?.id === id);
    const job = runner?.job;
    if (runner) setTimeout(() => runner.job === job && this.#replace(runner), START_MS);
  }

  #areAllOverdue() {
    const longAgo = performance.now() - START_MS;
    return this.#runners.every(({ job, busySince }) => job && busySince < longAgo);
  }

  #add() {
    const worker = new Worker(new URL("job-worker.js", import.meta.url), { type: "module", name: "jobs" });
    /** @type {Runner} */
    const runner = { worker, isReady: false, job: null, busySince: 0 };
    this.#runners.push(runner);
    worker.onmessage = ({ data }) => {
      const { job } = runner;
      [runner.isReady, runner.job] = [true, null];
      this.#dispatch();
      if (job) this.#finish(job.id, data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      console.error(event.message);
      const failed = runner.job ? [runner.job] : this.#runners.length > 1 ? [] : this.#queue.splice(0);
      this.#remove(runner);
      if (this.#queue.length) this.warmUp();
      for (const { id } of failed) this.#finish(id, undefined);
    };
  }

  /** @param {Runner} runner */
  #remove(runner) {
    runner.worker.terminate();
    runner.job = null;
    this.#runners = this.#runners.filter((other) => other !== runner);
  }

  /** @param {Runner} runner */
  #replace(runner) {
    this.#remove(runner);
    this.warmUp();
  }

  #dispatch() {
    for (const runner of this.#runners) {
      const job = this.#queue.find(({ isUrgent }) => isUrgent) ?? this.#queue[0];
      if (!job || !runner.isReady || runner.job) continue;
      this.#queue.splice(this.#queue.indexOf(job), 1);
      [runner.job, runner.busySince] = [job, performance.now()];
      runner.worker.postMessage(job.request, [job.request.buffer]);
    }
  }
}
