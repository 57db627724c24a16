// The builder writes release.js. Paths are from the top of the site.
import type { Offer, View } from "../../page/generated/types.js";

export const RELEASE: {
  version: string;
  /** The name of the page that lies beside each shell. */
  page: string;
  /** Of a screenshot. */
  mostPixels: number;
  /** Pyodide's folder, the modules that it starts with, and its list of no packages. */
  runtime: string;
  library: string;
  lock: object;
  packs: Record<string, string>;
  /** What the application answered when the site was built. */
  offer: Offer;
  screen: { view: View; geometry: string };
};
