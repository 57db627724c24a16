import { LONGEST_MESSAGE } from "../generated/constants.js";
import { openLine } from "./transport.js";

const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 1000;
const BEAT_MS = 1000;
/** A network that drops silently is noticed after this many beats without a word. */
const MOST_MISSED_BEATS = 4;
/** The greeting may have to wait for the first deal. */
const MOST_BEATS_TO_GREETING = 30;
// The server hangs up on a message that is too long, which would then be sent again for ever.
// Rounding down leaves room for its number and its game.
const LONGEST_REQUEST_BYTES = LONGEST_MESSAGE - (LONGEST_MESSAGE % 10_000);

/** @typedef {{room: string, seed?: string, code?: string}} Address */

/**
 * @typedef {object} Pending
 * @property {number} seq
 * @property {object} request
 * @property {boolean} sent on the present line
 * @property {(refusal: string | null) => void} settle
 */

/**
 * A line to a room that reconnects, and delivers each request once and in order whatever happens to it.
 * The room greets it with a `view`.
 * @template {object} Request
 * @template {{type: string, ack?: number, message?: string}} Reply
 */
export class Connection {
  #client = crypto.getRandomValues(new Uint32Array(3)).join("-");
  #address;
  #receive;
  #report;
  /** @type {ReturnType<typeof openLine> | null} */
  #line = null;
  /** Whether the room has said what it already has. */
  #isGreeted = false;
  #missedBeats = 0;
  #isHidden = document.hidden;
  /** @type {Promise<unknown>} */
  #toldOfSight = Promise.resolve();
  /** @type {Pending[]} */
  #outbox = [];
  #seq = 0;
  #retryMs = FIRST_RETRY_MS;
  #seqAtLastBeat = 0;

  /**
   * @param {Address} address
   * @param {(reply: Reply, greeting: boolean) => void} receive
   * @param {(online: boolean, waiting: number) => void} report
   */
  constructor(address, receive, report) {
    this.#address = address;
    this.#receive = receive;
    this.#report = report;
    this.#connect();
    setInterval(() => this.#beat(), BEAT_MS);
    // A hidden page's timers are slowed, so the room may have given it up.
    document.addEventListener("visibilitychange", () => this.#isGreeted && this.#line?.send("ping"));
  }

  /** How many requests await their reply. */
  get waiting() {
    return this.#outbox.length;
  }

  /**
   * @param {Request} request
   * @returns {Promise<string | null>} why it was refused, if it was
   */
  send(request) {
    // Not by a Blob, whose making would add most of a millisecond to every click.
    if (new TextEncoder().encode(JSON.stringify(request)).length > LONGEST_REQUEST_BYTES)
      return Promise.resolve(`that is too long: the limit is ${LONGEST_REQUEST_BYTES / 1000} KB`);
    return this.#post(request);
  }

  /** The clock runs only while some page can see the board. Settles once the room knows. @param {boolean} isHidden */
  setHidden(isHidden) {
    if (isHidden !== this.#isHidden) this.#toldOfSight = this.#post({ type: isHidden ? "hide" : "show" });
    this.#isHidden = isHidden;
    return this.#toldOfSight;
  }

  /** Hang up for good. */
  close() {
    this.#line?.close();
    [this.#line, this.#isGreeted] = [null, false];
  }

  /** @param {object} request @returns {Promise<string | null>} */
  #post(request) {
    return new Promise((settle) => {
      this.#outbox.push({ seq: ++this.#seq, request, sent: false, settle });
      if (this.#isGreeted) this.#flush();
      else if (this.#retryMs > FIRST_RETRY_MS) this.#report(false, this.waiting);
    });
  }

  #connect() {
    // Moves that are waiting were made in sight of the board, so any hiding must come after them.
    const isHidden = this.#isHidden && !this.waiting;
    const address = { ...this.#address, client: this.#client, ...(isHidden && { hidden: "" }) };
    this.#missedBeats = 0;
    this.#line = openLine(
      address,
      (text) => this.#read(JSON.parse(text)),
      () => this.#lose(),
    );
  }

  #lose() {
    this.#line?.close();
    [this.#line, this.#isGreeted] = [null, false];
    for (const pending of this.#outbox) pending.sent = false;
    this.#report(false, this.waiting);
    setTimeout(() => this.#connect(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }

  #beat() {
    if (!this.#line) return;
    // While requests go and replies come, both ends know that the line is alive.
    const isBusy = this.#missedBeats === 0 && this.#seq > this.#seqAtLastBeat;
    this.#seqAtLastBeat = this.#seq;
    const hasLostOne = this.#retryMs > FIRST_RETRY_MS;
    if (++this.#missedBeats >= (this.#isGreeted || hasLostOne ? MOST_MISSED_BEATS : MOST_BEATS_TO_GREETING))
      this.#lose();
    else if (this.#isGreeted && !isBusy) this.#line.send("ping");
  }

  /** @param {Reply} reply */
  #read(reply) {
    this.#missedBeats = 0;
    if (reply.type === "pong") return;
    const greeting = !this.#isGreeted && reply.type === "view";
    // A greeting acknowledges everything so far, and a reply only its own request.
    const ack = reply.ack ?? 0;
    const answered = this.#outbox.filter(({ seq }) => (greeting ? seq <= ack : seq === ack));
    this.#outbox = this.#outbox.filter((pending) => !answered.includes(pending));
    for (const { settle } of answered) settle(reply.type === "error" ? (reply.message ?? "") : null);
    if (greeting) {
      [this.#isGreeted, this.#retryMs] = [true, FIRST_RETRY_MS];
      this.#report(true, this.waiting);
      this.#line?.send("ping");
      if (this.#isHidden) this.#post({ type: "hide" });
      this.#flush();
    }
    this.#receive(reply, greeting);
  }

  #flush() {
    for (const pending of this.#outbox) {
      if (!pending.sent) this.#line?.send(JSON.stringify({ seq: pending.seq, ...pending.request }));
      pending.sent = true;
    }
  }
}
