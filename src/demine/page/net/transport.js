/** The page's one way to the application. Nothing else knows what carries the messages. */

/** @import { Methods } from "../generated/types.js" */
import { fullLink } from "../addresses.js";

/** How the server says that its owner has removed this guest. It then serves a page that explains. */
const [REMOVED_CALL, REMOVED_SOCKET] = ["removed", 4000];

/** Whether other players could join, which they cannot on the static site. */
export const hasServer = /** @type {boolean} */ (true);

/**
 * @typedef {object} HomeScreen
 * @property {() => "prompt" | "share-menu" | null} way how this browser installs the site, if it can just now
 * @property {() => void} prompt
 */

/** Only the static site can be installed. */
export const homeScreen = /** @type {HomeScreen | null} */ (null);

/** Whether the application has yet to start, as the site's has for its first seconds. */
export const isStarting = () => /** @type {boolean} */ (false);

/**
 * Call one of the application's methods. A refusal is thrown, in the application's words, with any code
 * that it has as its `cause`.
 * @template {keyof Methods} Name
 * @param {Name} name @param {Methods[Name]["takes"]} takes
 * @param {{data?: Blob | Uint8Array<ArrayBuffer>, signal?: AbortSignal}} [extras] `data` is a file for the method
 * @returns {Promise<Methods[Name]["gives"]>}
 */
export async function call(name, takes, { data, signal } = {}) {
  const text = JSON.stringify(takes);
  const query = data ? `?${new URLSearchParams({ arguments: text })}` : "";
  const response = await fetch(fullLink(`api/${name}${query}`), {
    method: "POST",
    body: data ?? text,
    signal,
  }).catch(() => {
    signal?.throwIfAborted();
    throw new Error("demine cannot be reached. Is it still running?");
  });
  const isJson = response.headers.get("content-type") === "application/json";
  if (response.ok) return isJson ? response.json() : response.arrayBuffer();
  if (!isJson) throw new Error(`The server answered ${response.status}.`);
  const { message, code } = await response.json();
  if (code === REMOVED_CALL) location.reload();
  throw new Error(message, { cause: code });
}

/**
 * Open a line to a room, which carries text both ways and in order until it closes.
 * @param {Record<string, string>} address @param {(text: string) => void} receive @param {() => void} closed
 * @returns {{send: (text: string) => void, close: () => void}} after `close`, neither callback is called
 */
export function openLine(address, receive, closed) {
  const socket = new WebSocket(fullLink(`ws?${new URLSearchParams(address)}`).replace("http", "ws"));
  socket.onmessage = (event) => receive(event.data);
  socket.onclose = ({ code }) => (code === REMOVED_SOCKET ? location.reload() : closed());
  return {
    send: (text) => socket.readyState === WebSocket.OPEN && socket.send(text),
    close() {
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}
