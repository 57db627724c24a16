/** @import { Fields, Options } from "../session.js" */

/** @param {Options<"tentaizu">["form"]} form */
const only = (form) => (/** @type {Options<"tentaizu">} */ options) => options.form === form;
const SIDE = /** @type {const} */ ({ kind: "number", min: 2, max: 30 });

/** @type {Fields<"tentaizu">} */
export const FIELDS = [
  {
    name: "form",
    label: "Puzzle",
    kind: "cards",
    choices: [
      ["classic", "Classic", "Few numbers"],
      ["checkerboard", "Checkerboard", "No total"],
      ["typed", "Typed in", "Your own"],
    ],
  },
  {
    name: "difficulty",
    label: "Difficulty",
    kind: "cards",
    choices: [
      ["easy", "Easy", "One number"],
      ["medium", "Medium", "Two numbers"],
      ["hard", "Hard", "Three or more"],
      ["evil", "Evil", "The total"],
    ],
    when: ({ form }) => form !== "typed",
    // A checkerboard has no total to need.
    offers: (difficulty, { form }) => difficulty !== "evil" || form !== "checkerboard",
  },
  {
    name: "shape",
    label: "Cells",
    kind: "list",
    choices: [
      ["square", "Squares"],
      ["hex", "Hexagons"],
      ["triangle", "Triangles"],
    ],
    when: only("classic"),
  },
  { name: "width", label: "Width", ...SIDE, when: only("classic") },
  { name: "height", label: "Height", ...SIDE, when: only("classic") },
  {
    name: "stars",
    label: "Stars",
    kind: "number",
    min: 1,
    placeholder: "1 cell in 5",
    when: only("classic"),
  },
  { name: "columns", label: "Width", ...SIDE, when: only("checkerboard") },
  { name: "rows", label: "Height (try the width minus 1)", ...SIDE, when: only("checkerboard") },
  {
    name: "text",
    label: "Type a line for each row, with a dot for each cell that has no number",
    kind: "text",
    placeholder: ".2..\n...1\n1...",
    when: only("typed"),
  },
  {
    name: "total",
    label: "Number of stars",
    kind: "number",
    min: 1,
    placeholder: "Not known",
    when: only("typed"),
  },
];
