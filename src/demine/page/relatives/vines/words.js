/** @import { Point } from "../../board/polygon.js" */
/** @import { Help } from "../help.js" */
/** @import { FieldEvent } from "../../generated/types.js" */
/** @import { Field } from "./field.js" */
import { FATAL_MINE } from "../../generated/constants.js";
import { SEEDBED } from "../../generated/relatives.js";
import { hasServer } from "../../net/transport.js";
import { contentOf } from "../../ui/speech.js";
import { capital, plural } from "../../ui/words.js";

/** @type {Help["keys"]} */
const VISIT_KEY = hasServer ? [["Go to the next player", "G"]] : [];

/** @type {Help} */
export const HELP = {
  howTo: [
    `Dig the safe cells and flag the seeds. A number counts the seeds around it. Each hole earns a point, and digging up a seed costs ${SEEDBED.SEED_FINE}.`,
    `Right-click or hold to flag a seed. A farmer comes, pays you${hasServer ? " and the players near you" : ""}, and hands the flag back. If there is no seed, you lose the flag.`,
    "A rabbit comes too. If its trail is red, it will get there first and eat your flag. Click or tap the flag to throw it a carrot.",
    "If you are not sure about a cell, inspect it and wait. That gives the answer half the time.",
    `The field has no end, so drag it to see more. ${hasServer ? "Choose a name on the scoreboard to go to that player." : "Choose your name, under Your field, to go back to your last move."}`,
  ],
  keys: [
    ["Move", "Arrows"],
    ["Dig", "Space"],
    ["Flag", "F"],
    ["Inspect", "I"],
    ["Throw a carrot", "R"],
    ["Buy a flag", "B"],
    ["Buy a carrot", "V"],
    ["Go to your last move", "H"],
    ...VISIT_KEY,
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
  fed: () => "The rabbit runs off with the carrot.",
  shared: (amount) => `A neighbour's harvest earns you ${plural(amount, "point")}.`,
  carrot: () => "You found a carrot.",
  level: (level) => `You are now at level ${level}.`,
  seed: () => "There is a seed there.",
  empty: () => "There is no seed there.",
  unsure: () => "You cannot tell. Try again.",
};

/** What to tell the player of something that they did, or that happened to them. @param {Field} field @param {FieldEvent} happening */
export function newsOf(field, { kind, spot, amount }) {
  if (kind === "planted" && field.errandAt(spot)?.threatened)
    return "A rabbit will get there first! Throw it a carrot.";
  return NEWS[kind]?.(amount);
}

/** @param {Field} field @param {Point} spot @param {number} code */
export function describe(field, spot, code) {
  const threat = field.errandAt(spot)?.threatened ? ", with a rabbit ahead of the farmer" : "";
  const content = code === FATAL_MINE ? "a dug-up seed" : contentOf(code);
  return `${capital(content)}${threat}, column ${spot[0]}, row ${spot[1]}.`;
}
