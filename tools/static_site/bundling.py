"""Joins the page's many small files into a few, since each one that is fetched delays the first board."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from static_site.ingredients import run

Files = dict[str, bytes]

ALONE = "site/shell.js", "site/worker/application-worker.js", "site/worker/job-worker.js"
"""Each of these starts before the page, or beside it, and shares nothing with it."""
GAME = "main.js", "net/transport.js", "profile.js", "settings.js"
"""The game's entry point, and what the browser tests import by name."""
ENTRY = re.compile(r'<script type="module"[^>]* src="/page/([^"]+)"')
_PRELOAD = re.compile(r'<link rel="modulepreload"[^>]*>')
"""It names a script that is about to be joined to others."""
_STYLE = re.compile(r'<link rel="stylesheet" href="/page/([^"]+)">')


def files_in(folder: Path, *suffixes: str) -> Files:
    paths = (path for path in sorted(folder.rglob("*")) if path.suffix in suffixes)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _with_one_style(name: str, document: str) -> Files:
    """The document, and the one stylesheet that imports all of its own."""
    sheet = f"{name.removesuffix('.html').replace('/', '-')}.all.css"
    imports = "".join(f'@import "./{path}";\n' for path in _STYLE.findall(document))
    links = iter([f'<link rel="stylesheet" href="/page/{sheet}">'])
    return {name: _STYLE.sub(lambda _: next(links, ""), document).encode(), sheet: imports.encode()}


def bundled(sources: Files, node_modules: Path) -> Files:
    """Entry points keep their paths. What several share goes at the top, where addresses.js expects to be."""
    documents = {name: data.decode() for name, data in sources.items() if name.endswith(".html")}
    for name, document in documents.items():
        sources = sources | _with_one_style(name, _PRELOAD.sub("", document))
    pages = {entry for document in documents.values() for entry in ENTRY.findall(document)} - {*ALONE, *GAME}
    styles = [name for name in sources if name.endswith(".css")]
    with TemporaryDirectory() as temporary:
        folder, out = Path(temporary, "in"), Path(temporary, "out")
        for name, data in sources.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        esbuild = str(node_modules / "esbuild/bin/esbuild"), "--bundle", "--format=esm", "--charset=utf8"
        for doing, entries in (
            # Apart from the other pages, which would cut its code into many shared pieces.
            ("Joining the game's scripts", ["--splitting", *GAME]),
            ("Joining the other pages' scripts", ["--splitting", *sorted(pages)]),
            ("Joining the styles and the workers", [*ALONE, *styles]),
        ):
            run(doing, folder, "node", *esbuild, "--outbase=.", f"--outdir={out}", *entries)
        joined = files_in(out, ".js", ".css")
    # A classic script has no imports to join.
    classic = {name: sources[name] for name in ("site/framed.js", "site/worker/service-worker.js")}
    return {name: data for name, data in sources.items() if not name.endswith(".js")} | classic | joined
