/** @import { Point } from "../../board/polygon.js" */
/** @import { Help } from "../help.js" */
/** @import { FieldEvent } from "../../generated/types.js" */
/** @import { Field } from "./field.js" */
import { FATAL_MINE } from "../../generated/constants.js";
import { SEEDBED } from "../../generated/relatives.js";
import { hasServer } from "../../net/transport.js";
import { contentOf } from "../../ui/speech.js";
import { capital, plural } from "../../ui/words.js";

/** @type {Help} */
export const HELP = {
  howTo: [
    `A number counts the seeds around it. Each hole that you dig earns a point; digging up a seed costs ${SEEDBED.SEED_FINE}.`,
    `Flag a seed (right-click, or hold) and a farmer comes. He pays you, ${hasServer ? "and those digging near you, " : ""}hands back the flag and fills in the patch. Harvests raise your level, and so your pay.`,
    "A rabbit comes too. If its trail is red it will eat the flag: click the flag to throw it a root. A flag with no seed under it is lost as well.",
    "In doubt, inspect a cell and wait. It works half the time.",
    `The field has no end: drag to move it. ${hasServer ? "Choose a name on the scoreboard to go to that player." : "Choose your name, under Your field, to go back to your last move."}`,
  ],
  keys: [
    ["Move", "Arrows"],
    ["Dig, or dig around", "Space"],
    ["Flag", "F"],
    ["Inspect", "I"],
    ["Throw a root", "R"],
    ["Buy a flag, a root", "B, V"],
    hasServer ? ["Next player, go back", "G, H"] : ["Go back", "H"],
    ["Zoom", "+, -"],
  ],
};

/** @type {Partial<Record<FieldEvent["kind"], (amount: number) => string>>} */
const NEWS = {
  spoilt: (amount) => `You dug up a seed${amount ? ` and lost ${plural(-amount, "point")}` : ""}.`,
  tidied: () => "The farmer has filled in the patch.",
  planted: () => "Flag planted. The farmer is on his way.",
  lifted: () => "Flag taken back.",
  harvested: (amount) => `A seed! You earn ${plural(amount, "point")} and get the flag back.`,
  bare: () => "No seed there. The farmer keeps the flag.",
  eaten: () => "A rabbit ate your flag.",
  fed: () => "The rabbit runs off with the root.",
  shared: (amount) => `A neighbour's harvest earns you ${plural(amount, "point")}.`,
  root: () => "You found a root.",
  level: (level) => `Level ${level}.`,
  seed: () => "There is a seed there.",
  empty: () => "There is no seed there.",
  unsure: () => "You cannot tell. Try again.",
};

/** What to tell the player of something that they did, or that befell them. @param {Field} field @param {FieldEvent} happening */
export function newsOf(field, { kind, spot, amount }) {
  if (kind === "planted" && field.errandAt(spot)?.threatened)
    return "A rabbit will be first! Throw it a root.";
  return NEWS[kind]?.(amount);
}

/** @param {Field} field @param {Point} spot @param {number} code */
export function describe(field, spot, code) {
  const threat = field.errandAt(spot)?.threatened ? ", with a rabbit ahead of the farmer" : "";
  const content = code === FATAL_MINE ? "a spoilt seed" : contentOf(code);
  return `${capital(content)}${threat}, column ${spot[0]}, row ${spot[1]}.`;
}
