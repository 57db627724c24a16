/** @import { Category, Options, Scores } from "./protocol.js" */

/** A refusal is thrown, in the server's words. @param {string} route @param {RequestInit} [request] */
export async function ask(route, request) {
  const response = await fetch(`/api/${route}`, request).catch(() => {
    throw new Error("demine cannot be reached. Is it still running?");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.message ?? `The server answered ${response.status}.`);
}

/** @param {string} route @param {Record<string, string>} [query] */
const get = (route, query = {}) => ask(`${route}?${new URLSearchParams(query)}`);

/**
 * Send JSON, and give the JSON that comes back.
 * @param {string} route @param {object} body @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function post(route, body, signal) {
  const headers = { "content-type": "application/json" };
  return (await ask(route, { method: "POST", headers, body: JSON.stringify(body), signal })).json();
}

/** @returns {Promise<Options>} */
export const fetchOptions = async () => (await get("options")).json();

/** @param {string} grid */
export const fetchGrid = async (grid) => (await get("grid", { grid })).arrayBuffer();

/**
 * The grid that a drawing makes on a shape, and its levels.
 * @param {string} drawing @param {string} shape
 * @returns {Promise<{grid: string, levels: Record<string, string>}>}
 */
export const fetchMask = (drawing, shape) => post("mask", { drawing, shape });

/** @param {string} [player] */
export const playerField = (player) => (player === undefined ? null : { player });

/**
 * @param {Category} category
 * @param {number} [before] the last game already shown
 * @param {string} [player] whose imported games to list, in place of one's own
 * @returns {Promise<Scores>}
 */
export async function fetchScores({ board, rules, first_click, mode }, before, player) {
  const page = before === undefined ? null : { before: String(before) };
  return (await get("scores", { board, rules, first_click, mode, ...page, ...playerField(player) })).json();
}
