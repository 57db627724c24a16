/**
 * The data folder, in the browser's private file system.
 *
 * Pyodide's own mounts copy whole files. Here SQLite's reads and writes go straight to the browser's files, so a
 * move costs the same however long the history is. The log's index stays in memory, and is rebuilt at each start.
 */

import { siteFolder } from "../names.js";

const ENDINGS = ["", "-wal", "-journal"];
/** Holds the id of the latest host to open the folder. */
const HOLDER = "holder";
const RETRY_MS = 25;
// Emscripten's numbers for ENOSPC and EIO.
const [NO_SPACE, FAILED] = [51, 29];

const FULL = "this browser's storage is full.";
export const REFUSED = "this browser does not let demine use its storage.";

/** @param {unknown} error */
const nameOf = (error) => (error instanceof DOMException ? error.name : "");

/** @param {unknown} error */
export const faultOf = (error) => (nameOf(error) === "QuotaExceededError" ? FULL : REFUSED);

export class Folder {
  /** Why the latest write failed, if it did. */
  fault = "";
  /** @type {Map<string, FileSystemSyncAccessHandle>} */
  #handles = new Map();
  /** @type {FileSystemSyncAccessHandle | null} */
  #lastWritten = null;

  /** Open every file. Only one tab at a time can. */
  async open() {
    const names = [];
    for await (const name of (await siteFolder()).keys()) names.push(name);
    await this.#openFiles([HOLDER, ...names]);
  }

  /** Files cannot be created while Python waits, so a database's are made beforehand. @param {string[]} databases */
  prepare(databases) {
    return this.#openFiles(databases.flatMap((name) => ENDINGS.map((ending) => name + ending)));
  }

  close() {
    this.#flush();
    for (const handle of this.#handles.values()) handle.close();
    this.#handles.clear();
  }

  get holder() {
    const bytes = new Uint8Array(64);
    const length = this.#handles.get(HOLDER)?.read(bytes, { at: 0 });
    return new TextDecoder().decode(bytes.subarray(0, length));
  }

  /** Ids are all of one length, so this needs no new space after the first time. */
  set holder(id) {
    this.#handles.get(HOLDER)?.write(new TextEncoder().encode(id), { at: 0 });
  }

  /** Show the files to Python. An empty file counts as missing. @param {any} FS Emscripten's @param {string} path */
  mount(FS, path) {
    const folder = FS.mkdir(path);
    const inMemory = folder.node_ops;
    folder.node_ops = {
      ...inMemory,
      mknod: (/** @type {any} */ parent, /** @type {string} */ name, /** @type {number[]} */ ...rest) => {
        const node = inMemory.mknod(parent, name, ...rest);
        if (this.#handles.has(name)) this.#connect(FS, node, name);
        // Or the game would be played and never kept.
        else if (!name.endsWith("-shm")) {
          FS.unlink(`${path}/${name}`);
          throw new FS.ErrnoError(FAILED);
        }
        return node;
      },
      unlink: (/** @type {any} */ parent, /** @type {string} */ name) => {
        if (!name.endsWith("-shm")) this.#change(FS, name, (handle) => handle.truncate(0));
        inMemory.unlink(parent, name);
      },
    };
    for (const [name, handle] of this.#handles) if (handle.getSize()) FS.create(`${path}/${name}`, 0o666);
  }

  /** @param {string[]} names */
  async #openFiles(names) {
    const folder = await siteFolder();
    const missing = [...new Set(names)].filter((name) => !this.#handles.has(name));
    const outcomes = await Promise.allSettled(
      missing.map(async (name) => {
        const file = await folder.getFileHandle(name, { create: true });
        while (!this.#handles.has(name)) {
          try {
            this.#handles.set(name, await file.createSyncAccessHandle());
          } catch (error) {
            // A tab that has just been closed gives up its lock a moment before its files.
            if (nameOf(error) !== "NoModificationAllowedError") throw error;
            await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
          }
        }
      }),
    );
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }

  /** @param {any} FS @param {any} node @param {string} name */
  #connect(FS, node, name) {
    Object.defineProperty(node, "usedBytes", { get: () => this.#use(FS, name, (file) => file.getSize()) });
    node.node_ops = {
      ...node.node_ops,
      setattr: (/** @type {any} */ _, /** @type {{size?: number}} */ { size }) =>
        size === undefined || this.#change(FS, name, (file) => file.truncate(size)),
    };
    /** @typedef {(stream: any, heap: Uint8Array, start: number, length: number, at: number) => number} Transfer */
    /** @type {Transfer} */
    const read = (_, heap, start, length, at) =>
      this.#use(FS, name, (file) => file.read(heap.subarray(start, start + length), { at }));
    /** @type {Transfer} */
    const write = (_, heap, start, length, at) =>
      this.#change(FS, name, (file) => {
        // A browser that is out of space may write a part, or give an error's code as the count.
        if (file.write(heap.subarray(start, start + length), { at }) !== length)
          throw new DOMException("", "QuotaExceededError");
        return length;
      });
    const fsync = () => this.#use(FS, name, (file) => file.flush()) ?? 0;
    node.stream_ops = { llseek: node.stream_ops.llseek, read, write, fsync };
  }

  /**
   * Emscripten's `fdatasync` does nothing, so the order of a log's and its database's writes is kept here.
   * @template T @param {any} FS @param {string} name @param {(file: FileSystemSyncAccessHandle) => T} change
   */
  #change(FS, name, change) {
    return this.#use(FS, name, (file) => {
      if (file !== this.#lastWritten) this.#flush();
      [this.#lastWritten, this.fault] = [file, ""];
      return change(file);
    });
  }

  /** @template T @param {any} FS @param {string} name @param {(file: FileSystemSyncAccessHandle) => T} use */
  #use(FS, name, use) {
    const file = this.#handles.get(name);
    try {
      if (!file) throw new Error("the file is not open");
      return use(file);
    } catch (error) {
      this.fault = faultOf(error);
      throw new FS.ErrnoError(this.fault === FULL ? NO_SPACE : FAILED);
    }
  }

  #flush() {
    const file = this.#lastWritten;
    this.#lastWritten = null;
    file?.flush();
  }
}
