/** @import { Offer } from "../../generated/types.js" */
/** @import { Source } from "./api.js" */
/** @import { Description as About, Opened } from "../../generated/types.js" */

import { fragmentFields, showFragment } from "../../addresses.js";
import { CANCELLED } from "../../generated/constants.js";
import { call } from "../../net/transport.js";
import { byId, make, messageOf, setText } from "../../ui/dom.js";
import { keepFiles, keptFiles } from "../../ui/handover.js";
import { toast } from "../../ui/notices.js";
import { showWait } from "../../ui/waiting.js";
import { capital, numeral, plural } from "../../ui/words.js";
import { nameOf, withSource } from "./api.js";
import { factsOf } from "./words.js";

const MOST_REFUSALS_TOLD = 3;

/** The games at hand, which of them is open, and the address that names it. What cannot be opened changes nothing. */
export class GameList {
  /** @type {Source | null} */
  source = null;

  #options;
  #show;
  #select = byId("game-list", HTMLSelectElement);
  /** @type {File[]} */
  #files = [];
  /** @type {WeakMap<File, About[]>} */
  #listed = new WeakMap();
  #opening = new AbortController();

  /** @param {Offer} options @param {(opened: Opened, source: Source, signal: AbortSignal) => Promise<void>} show */
  constructor(options, show) {
    this.#options = options;
    this.#show = show;
    this.#select.onchange = () => this.#choose([...this.#select.selectedOptions]);
  }

  get files() {
    return this.#files;
  }

  /** Whether there are other games than the one that is open. */
  get hasOthers() {
    return this.#select.length > 1;
  }

  /** Open the nearest game that can be opened, further up or down the list. @param {1 | -1} direction */
  turn(direction) {
    const { options, selectedIndex: at } = this.#select;
    const rest = direction > 0 ? [...options].slice(at + 1) : [...options].slice(0, at).reverse();
    if (rest.length) this.#choose(rest);
  }

  /** @param {HTMLOptionElement[]} entries */
  async #choose(entries) {
    const sources = entries.map(({ value }) => {
      const [place, pick] = value.split(" ").map(Number);
      return { file: this.#files[place], pick };
    });
    await this.#openFirst(sources, this.#files);
    this.#list();
  }

  /** Open what the address names, and say whether that worked. */
  async follow() {
    const fields = fragmentFields();
    const game = fields.get("game");
    if (game !== null) {
      if (/^\d{1,15}$/.test(game)) return this.#openFirst([{ game: Number(game) }], []);
      this.#opening.abort();
      this.#refuse(`Cannot open game ${game}: a game is named by its number in your history.`);
      return false;
    }
    const code = fields.get("race");
    if (code !== null) {
      const race = { code, round: Number(fields.get("round")) || 0, racer: Number(fields.get("racer")) || 0 };
      return this.#openFirst([{ race }], []);
    }
    if (!fields.has("file")) return false;
    const files = await keptFiles().catch(() => []);
    const from = Number(fields.get("file")) - 1;
    const pick = Number(fields.get("pick") ?? 1);
    return this.#openFirst(
      files.slice(from).map((file, i) => ({ file, pick: i ? 1 : pick })),
      files,
    );
  }

  /** @param {File[]} files */
  async take(files) {
    const isOpen = await this.#openFirst(
      files.map((file) => ({ file, pick: 1 })),
      files,
    );
    // Only a reload needs them kept, and a private window may refuse.
    if (isOpen) await keepFiles(files).catch(() => {});
  }

  /** @param {Source[]} sources @param {File[]} files */
  async #openFirst(sources, files) {
    this.#opening.abort();
    this.#opening = new AbortController();
    const opening = this.#opening;
    const { signal } = opening;
    const cancel = () => {
      opening.abort();
      this.#refuse(CANCELLED);
    };
    const refusals = [];
    let isOpen = false;
    document.body.ariaBusy = "true";
    for (const source of sources) {
      const name = nameOf(source);
      try {
        const damaged = await showWait(this.#open(source, files, signal), `Reviewing ${name}…`, cancel);
        refusals.push(...damaged.map((why) => `Cannot open ${name}/${why.replace(/\.$/, "")}.`));
        isOpen = true;
        break;
      } catch (error) {
        if (signal.aborted) return false;
        refusals.push(`Cannot open ${name}: ${messageOf(error).replace(/\.$/, "")}.`);
      }
    }
    const untold = refusals.splice(MOST_REFUSALS_TOLD).length;
    this.#refuse(
      [...refusals, ...(untold ? [`${plural(untold, "other file")} cannot be opened either.`] : [])].join(
        " ",
      ),
    );
    return isOpen;
  }

  /** End the wait, and say what could not be opened, if anything. @param {string} message */
  #refuse(message) {
    document.body.ariaBusy = "false";
    setText(byId("refusal"), message);
    if (message && this.source) toast(message);
  }

  /**
   * Gives the refusals of an archive's damaged files, the first time that it is opened.
   * @param {Source} source @param {File[]} files @param {AbortSignal} signal
   */
  async #open(source, files, signal) {
    if ("file" in source) await this.#check(source.file);
    const { opened, upload } = await withSource(
      source,
      async (source, upload) => ({ opened: await call("review.show", { source }, { signal }), upload }),
      signal,
    );
    await this.#show(opened, source, signal);
    [this.source, this.#files] = [source, files];
    const isNew = "file" in source && !this.#listed.has(source.file);
    if ("file" in source) {
      this.#listed.set(source.file, upload?.listed ?? []);
      const pick = source.pick > 1 ? `&pick=${source.pick}` : "";
      showFragment(`file=${files.indexOf(source.file) + 1}${pick}`);
    }
    if (upload && upload.count > upload.listed.length)
      toast(
        `Only the first ${numeral(upload.listed.length)} of ${plural(upload.count, "game")} are listed, but "Add to history" can add them all.`,
      );
    this.#list();
    return isNew && upload ? upload.refusals : [];
  }

  /** Sending such a file would only fail as a lost connection. @param {File} file */
  async #check(file) {
    const { max_file: limit } = this.#options;
    if (file.size > limit) throw new Error(`the file is too large: the limit is ${plural(limit, "byte")}`);
    await file.arrayBuffer().catch(() => {
      throw new Error("it has been moved or changed");
    });
  }

  #list() {
    const { source } = this;
    const entries = this.#files.map((file, place) => {
      /** @param {number} pick @param {string} text */
      const option = (pick, text) => {
        const selected = !!source && "file" in source && source.file === file && source.pick === pick;
        return make("option", { value: `${place} ${pick}`, selected }, text);
      };
      const listed = this.#listed.get(file) ?? [];
      if (listed.length < 2) return option(1, file.name);
      const games = listed.map((about, i) =>
        option(i + 1, `${capital(about.kind)} ${i + 1}: ${factsOf(about).slice(0, 2).join(", ")}`),
      );
      return make("optgroup", { label: file.name }, ...games);
    });
    this.#select.replaceChildren(...entries);
    this.#select.hidden = !this.hasOthers;
    byId("keep").toggleAttribute("data-of-games", !this.hasOthers);
  }
}
