/** The dialog of a game's best scores, which is also where the player is named. */

/** @import { ScoreTable } from "../generated/types.js" */
import { dialogOpener } from "../ui/dialog.js";
import { byId, make, messageOf } from "../ui/dom.js";
import { bindName } from "../ui/name.js";
import { when } from "../ui/past.js";
import { capital } from "../ui/words.js";

/**
 * @typedef {object} Scores
 * @property {() => Promise<ScoreTable[]>} fetchTables
 * @property {() => {id: string, player: string}} ours the entry to pick out, and the player's name
 */

/** Gives the function that fills it and opens it. @param {Scores} scores */
export function scoresOpener({ fetchTables, ours }) {
  const field = byId("player", HTMLInputElement);
  bindName(field, byId("player-error"));
  return dialogOpener("scores-dialog", async () => {
    field.value = ours().player;
    const tables = await fetchTables().catch(messageOf);
    const shown = typeof tables === "string" ? [] : tables.map((table) => scoreTable(table, ours().id));
    const note = typeof tables === "string" ? capital(tables) : "No scores yet.";
    byId("score-tables").replaceChildren(
      ...(shown.length ? shown : [make("p", { className: "note" }, note)]),
    );
  });
}

/** @param {ScoreTable} table @param {string} ourId */
function scoreTable({ category, best }, ourId) {
  const rows = best.map(({ id, player, text, earned }, index) =>
    make(
      "tr",
      { className: id === ourId ? "ours" : "" },
      make("td", {}, String(index + 1)),
      make("td", { className: "name" }, make("bdi", {}, player)),
      make("td", { className: "score" }, text),
      ...(earned ? [when(earned)] : []),
    ),
  );
  return make("table", {}, make("caption", {}, category), make("tbody", {}, ...rows));
}
