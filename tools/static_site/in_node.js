/** The parts of the build that need Node: `node in_node.js WORK SOURCE`. The results go into WORK/made. */

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { loadPyodide } from "pyodide";

const [work, source] = process.argv.slice(2);
// Or Node would quote the failing line, and Pyodide's is a megabyte long.
process.on("uncaughtException", ({ message }) => {
  console.error(message);
  process.exit(1);
});

await initWasm(readFileSync(join(work, "node_modules/@resvg/resvg-wasm/index_bg.wasm")));
const icon = readFileSync(join(source, "src/demine/page/icon.svg"), "utf8");
// A phone cuts its own shape from a square, and keeps only the middle for certain.
const padded = icon.replace('viewBox="0 0 32 32"', 'viewBox="-4 -4 40 40"').replace(/<rect[^>]*>/g, "");
for (const [name, size, svg] of /** @type {const} */ ([
  ["icon-192", 192, icon],
  ["icon-512", 512, icon],
  ["icon-180", 180, padded],
  ["icon-maskable", 512, padded],
])) {
  const background = svg === padded ? "#77bb4e" : undefined;
  const picture = new Resvg(svg, { fitTo: { mode: "width", value: size }, background }).render();
  writeFileSync(join(work, "made", `${name}.png`), picture.asPng());
}

// Only the Python that will run the bytecode can make it.
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" } });
python.mountNodeFS("/build", work);
python.mountNodeFS("/source", source);
python.runPython("import sys; sys.modules_at_start = set(sys.modules)");
python.runPython(readFileSync(join(source, "tools/static_site/in_pyodide.py"), "utf8"));
