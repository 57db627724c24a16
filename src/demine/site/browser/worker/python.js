/** Starts Python in a worker. */

/** @import { PyodideAPI } from "pyodide" */
import { ROOT } from "../names.js";
import { RELEASE } from "../release.js";

/** @param {string} path from the top of the site */
const siteFile = (path) => new URL(path, ROOT).href;

/** An import cannot wait for a promise, but a worker may wait for a download. @param {string} pack */
function fetchPack(pack) {
  const request = new XMLHttpRequest();
  request.open("GET", siteFile(RELEASE.packs[pack]), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`a part of demine could not be loaded (${request.status})`);
  return new Uint8Array(request.response);
}

/** @returns {Promise<PyodideAPI>} with demine ready to be imported */
export async function startPython() {
  const first = fetch(siteFile(RELEASE.packs.first)).then((response) => {
    if (!response.ok) throw new Error(`a part of demine could not be loaded (${response.status})`);
    return response.arrayBuffer();
  });
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(siteFile(`${RELEASE.runtime}/pyodide.js`));
  const [python, pack] = await Promise.all([
    loadPyodide({
      indexURL: siteFile(`${RELEASE.runtime}/`),
      stdLibURL: siteFile(RELEASE.library),
      lockFileContents: JSON.stringify(RELEASE.lock),
      createPyodideModule: (settings) =>
        import(siteFile(`${RELEASE.runtime}/pyodide.asm.js`)).then((module) => module.default(settings)),
    }),
    first,
  ]);
  python
    .pyimport("demine_packs")
    .install(python.toPy(new Uint8Array(pack)), (/** @type {string} */ name) => python.toPy(fetchPack(name)));
  return python;
}
