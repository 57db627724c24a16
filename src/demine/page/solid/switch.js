/** Chooses between the flat view and the 3D view. The rest of this folder is loaded only for that. */

import { setIcon } from "../art/icons.js";
import { byId, iconButton, make, messageOf } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
/** @import { Solid } from "../board/geometry.js" */
/** @import { LiveBoard } from "../classic/live-board.js" */
/** @import { SolidView } from "./view.js" */
import { numeral } from "../ui/words.js";

/** Every frame of a turn draws every cell, and beyond this they are also too small to read. */
const MOST_CELLS = 2000;
const TOO_LARGE = `The 3D view takes boards of up to ${numeral(MOST_CELLS)} cells.`;

/** What stands beside the board. solid/controls.js brings the rest of it to life. */
function buttons() {
  const [peeling, roomy] = [{ kind: "peeling" }, { kind: "roomy-only" }];
  const axis = "Peel from the side that faces you, or along an axis (X)";
  return [
    iconButton("cube", "Show it in 3D", { id: "space-switch", command: "switchView" }),
    make("hr", { className: "peeling" }),
    iconButton("unpeel", "Put a slice back", {
      ...peeling,
      id: "peel-less",
      title: "Put a slice back (Page Up)",
    }),
    make("input", {
      id: "peel",
      className: "peeling",
      type: "range",
      min: "0",
      ariaLabel: "Slices peeled off",
    }),
    iconButton("peel", "Peel a slice off", {
      ...peeling,
      id: "peel-more",
      title: "Peel a slice off (Page Down, or the wheel)",
    }),
    make(
      "button",
      { type: "button", id: "peel-axis", className: "quiet round peeling", title: axis },
      "Auto",
    ),
    make("hr"),
    iconButton("plus", "Zoom in", { ...roomy, command: "zoomIn", title: "Zoom in (+)" }),
    iconButton("minus", "Zoom out", { ...roomy, command: "zoomOut", title: "Zoom out (-)" }),
    iconButton("fit", "Reset the view", { id: "space-reset", title: "Reset the view (5)" }),
  ];
}

/** The page must hold an empty `#space`. Gives the command that switches. @param {LiveBoard} game */
export function bindSpace(game) {
  const { view, settings, gestures } = game;
  byId("space").append(...buttons());
  byId("peel-axis").dataset.key = "peelAxis";
  byId("space-reset").dataset.key = "resetView";
  const button = byId("space-switch");
  /** @type {Solid | null} */
  let solid = null;
  /** Kept while the flat view is shown, to come back as it was left. @type {SolidView | null} */
  let standIn = null;
  /** Null if it failed to load. @type {typeof SolidView | null | undefined} */
  let View;
  let asked = false;

  const fits = () => !!solid && solid.centres.length <= MOST_CELLS;

  async function load() {
    asked = true;
    try {
      const module = await import("./controls.js");
      module.bindControls(game);
      View = module.SolidView;
    } catch (error) {
      toast(`The 3D view did not load; reload the page to try again. ${messageOf(error)}`);
    }
    View ??= null;
    show();
  }

  function show() {
    const wanted = fits() && settings.values.inSpace;
    if (wanted && !asked) load();
    if (wanted && solid && View) standIn ??= new View(view, solid);
    const shown = wanted ? standIn : null;
    byId("space").hidden = !solid;
    byId("space").dataset.view = shown ? (solid?.facings ? "surface" : "block") : "flat";
    byId("space-caption").hidden = !shown;
    setIcon(button, shown ? "layers" : "cube");
    button.ariaLabel = shown ? "Show it flat" : "Show it in 3D";
    button.title = fits() ? game.controls.keymap.titled(button.ariaLabel, "switchView") : TOO_LARGE;
    button.ariaDisabled = String(!fits());
    if (shown !== view.standIn) gestures.interrupted.emit();
    view.setStandIn(wanted && View === undefined ? "awaited" : shown);
  }

  view.regridded.listen((geometry) => {
    [solid, standIn] = [geometry?.solid ?? null, null];
    show();
  });
  settings.changed.listen(show);

  return () => {
    if (fits()) settings.update({ inSpace: !settings.values.inSpace });
    else if (solid) toast(TOO_LARGE);
  };
}
