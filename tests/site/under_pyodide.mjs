/**
 * `node under_pyodide.mjs PYODIDE SITE TESTS [CODE]`: prints what everything.py finds with the site's own packs,
 * or else the value of the Python in the file CODE.
 */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodide, site, tests, code] = process.argv.slice(2);
// Or Node would quote the failing line, and Pyodide's is a megabyte long.
process.on("uncaughtException", ({ message }) => {
  console.error(message);
  process.exit(1);
});

const folder = join(site, "python");
const path = (stem) =>
  join(
    folder,
    readdirSync(folder).find((name) => name.startsWith(`${stem}-`)),
  );
const { loadPyodide } = await import(pathToFileURL(join(pyodide, "pyodide.mjs")));
const python = await loadPyodide({ stdLibURL: path("library"), env: { PYTHONDONTWRITEBYTECODE: "1" } });
const pack = (name) => python.toPy(new Uint8Array(readFileSync(path(name))));
python.pyimport("demine_packs").install(pack("first"), pack);
python.FS.mkdir("/tests");
for (const name of ["site/everything.py", "site_visit.py", "replay_files.py"])
  python.FS.writeFile(`/tests/${name.split("/").at(-1)}`, readFileSync(join(tests, name)));
python.runPython("import sys; sys.path.append('/tests')");
process.stdout.write(code ? python.runPython(readFileSync(code, "utf8")) : python.pyimport("everything").everything("/data"));
