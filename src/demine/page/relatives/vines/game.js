/** Seedbed: the shared field, and the connection that keeps it up to date. */

/** @import { Point } from "../../board/polygon.js" */
/** @import { FieldGreeting, FieldNews, FieldRules, Refusal, SeedbedCommand } from "../../generated/types.js" */
/** @import { Shell } from "../shell.js" */
/** @import { Item } from "./field.js" */
import { fragmentFields } from "../../addresses.js";
import { boardCanvas } from "../../frame/board.js";
import { COVERED, FLAG } from "../../generated/constants.js";
import { Connection } from "../../net/connection.js";
import { call } from "../../net/transport.js";
import { byId, make, setShown, setText } from "../../ui/dom.js";
import { notice, showLink } from "../../ui/notices.js";
import { say } from "../../ui/speech.js";
import { capital, plural } from "../../ui/words.js";
import { FieldBoard } from "./board.js";
import { Field } from "./field.js";
import { Overlay } from "./overlay.js";
import { Scoreboard } from "./scoreboard.js";
import { Tools } from "./tools.js";
import { describe, HELP, newsOf } from "./words.js";

/** @typedef {FieldGreeting | FieldNews | Refusal} Reply */

const LABEL =
  "An endless field. Arrow keys move, Space digs, F plants a flag, I inspects and R throws a carrot.";
/** Within the server's limit, so that a move never waits behind a change of view. */
const LOOK_INTERVAL_MS = 200;

/** @param {Shell} shell */
export async function start(shell) {
  const seed = fragmentFields().get("seed") || null;
  addEventListener("hashchange", () => location.reload());
  const canvas = boardCanvas(LABEL);
  shell.boardArea.prepend(canvas);
  const board = new FieldBoard(canvas, shell.settings);
  await board.load();
  new Seedbed(shell, board, seed);
}

class Seedbed {
  #shell;
  #board;
  #overlay;
  #tools;
  #scoreboard;
  /** @type {Connection<SeedbedCommand, Reply>} */
  #connection;
  /** @type {Field | null} */
  #field = null;
  #lookTimer = 0;
  #visits = 0;

  /** @param {Shell} shell @param {FieldBoard} board @param {string | null} seed */
  constructor(shell, board, seed) {
    this.#shell = shell;
    this.#board = board;
    const above = make("canvas", { id: "folk", ariaHidden: "true" });
    board.view.canvas.after(above);
    this.#overlay = new Overlay(above, board);
    this.#tools = new Tools(shell);
    this.#scoreboard = new Scoreboard(shell.boardArea, (spot) => this.#goTo(spot));
    this.#connection = new Connection(
      { room: "vines", ...(seed && { seed }) },
      (reply) => this.#receive(reply),
      // A notice of trouble already explains why there is no connection.
      (online, waiting) => showLink(online || !byId("trouble").hidden, waiting),
    );
    this.#bindMoves();
    shell.bindScores({
      fetchTables: () => call("relatives.scores", { name: "vines", seed }),
      ours: () => ({ id: String(this.#field?.me.id), player: this.#field?.me.name ?? "" }),
    });
    setText(byId("unranked"), `Field ${seed}`);
    setShown(byId("unranked"), !!seed);
    shell.showCaption("Dig the safe cells, and flag the seeds.");
    shell.board = board;
    shell.isIdle = () => !!this.#field && !this.#connection.waiting && !this.#wanted();
    shell.open(HELP);
  }

  #bindMoves() {
    const [board, tools] = [this.#board, this.#tools];
    board.gestures.flagged.listen((cell) => this.#work("flag", cell));
    board.gestures.played.listen(({ cell, chord }) => {
      if (board.cells[cell] === COVERED && this.#field?.hasJustChanged(board.spotOf(cell))) {
        this.#tell("That cell has just changed, so nothing was dug.");
        return;
      }
      const type = chord ? "chord" : board.cells[cell] === FLAG ? "guard" : tools.inHand;
      this.#work(type, cell);
      if (type === "inspect") tools.take("dig");
    });
    board.controls.cursor.moved.listen(
      (cell) => this.#field && say(this.#describe(this.#field, board.spotOf(cell))),
    );
    board.view.painted.listen(() => this.#look());
    const commands = {
      inspect: () => this.#work("inspect", board.controls.target()),
      carrot: () => this.#send({ type: "carrot" }),
      buyFlag: () => this.#send({ type: "buy_flag" }, "You bought a flag."),
      buyCarrot: () => this.#send({ type: "buy_carrot" }, "You bought a carrot."),
      home: () => this.#field && this.#goTo(this.#field.me.spot),
      visit: () => this.#visitNext(),
    };
    this.#shell.addCommands(commands, {
      i: "inspect",
      r: "carrot",
      b: "buyFlag",
      v: "buyCarrot",
      h: "home",
      g: "visit",
    });
  }

  /** @param {Extract<SeedbedCommand, {type: "work"}>["tool"]} type @param {number | null} cell */
  #work(type, cell) {
    if (cell === null) return;
    const [x, y] = this.#board.spotOf(cell);
    const inspects = type === "inspect" && this.#board.cells[cell] === COVERED;
    this.#send({ type: "work", tool: type, x, y }, inspects ? "Inspecting…" : undefined);
  }

  /** @param {SeedbedCommand} request @param {string} [success] */
  async #send(request, success) {
    const refusal = await this.#connection.send(request);
    if (refusal !== null) this.#tell(`${capital(refusal)}.`);
    else if (success) this.#tell(success);
  }

  /** @param {string} words */
  #tell(words) {
    this.#shell.showCaption(words);
    say(words);
  }

  /** @param {Point} spot */
  #goTo(spot) {
    this.#board.goTo(spot);
    say(`Column ${spot[0]}, row ${spot[1]}.`);
  }

  #visitNext() {
    const others = this.#field?.scoreboard.rows.filter(({ id }) => id !== this.#field?.me.id) ?? [];
    const next = others[this.#visits++ % others.length];
    if (next) this.#board.goTo(next.spot);
    this.#tell(next ? `Here is ${next.name}.` : "You have the field to yourself.");
  }

  /** The chunks to watch, unless they are watched already. */
  #wanted() {
    const [field, { camera }] = [this.#field, this.#board.view];
    const wanted = field && camera && this.#board.wanted(camera, field);
    return JSON.stringify(wanted) === JSON.stringify(field?.watched) ? null : wanted;
  }

  /** One change of view is under way at a time, and only the latest follows it. */
  async #look() {
    const [field, wanted] = [this.#field, this.#lookTimer ? null : this.#wanted()];
    if (!field || !wanted) return;
    const pause = new Promise((resolve) => {
      this.#lookTimer = setTimeout(resolve, LOOK_INTERVAL_MS);
    });
    await this.#connection.send({ type: "look", ...wanted });
    // After a new greeting the server may have no view for us, and the new field asks for its own.
    field.watch(wanted);
    await pause;
    this.#lookTimer = 0;
    this.#look();
  }

  /** @param {Reply} reply */
  #receive(reply) {
    if (reply.type === "error") {
      if (reply.ack) return;
      notice("offline", null);
      notice("trouble", capital(reply.message));
      this.#shell.showCaption("Trying again. Your moves wait until the field is back.");
      return;
    }
    if (reply.type === "view") this.#greet(reply.rules, reply.items);
    const field = this.#field;
    if (!field) return;
    field.setClock(reply.turn);
    for (const item of reply.items) {
      const isKnown = item.is === "chunk" && field.chunks.has(`${item.x},${item.y}`);
      field.take(item);
      if (item.is === "chunk") this.#board.update(field, item, isKnown);
    }
    const happenings = reply.items.filter((item) => item.is === "event");
    const ours = happenings.filter(({ player }) => player === field.me.id);
    const news = ours.map((happening) => newsOf(field, happening)).filter(Boolean);
    const dug = ours.find(({ kind }) => kind === "dug");
    if (news.length) this.#tell(news.join(" "));
    else if (dug) say(`${this.#describe(field, dug.spot)} ${plural(field.me.points, "point")}.`);
    this.#overlay.show(field, happenings);
    this.#tools.show(field);
    this.#scoreboard.show(field);
  }

  /** The old picture stays until the new one comes. @param {FieldRules} rules @param {Item[]} items */
  #greet(rules, items) {
    const [me, before] = [items.find((item) => item.is === "me"), this.#field];
    if (!me) return;
    if (!byId("trouble").hidden) this.#shell.showCaption("");
    notice("trouble", null);
    this.#shell.state = this.#field = new Field(rules, me);
    if (before) this.#field.chunks = before.chunks;
    else this.#board.goTo(me.spot);
    this.#board.show(this.#field);
  }

  /** @param {Field} field @param {Point} spot */
  #describe(field, spot) {
    return describe(field, spot, this.#board.cells[this.#board.cellAt(spot) ?? 0]);
  }
}
