"""Lays out the site's files.

index.html, review/index.html ...   the shell, at each address that the server has a page at
page-VERSION.html, review/page-...  the pages, which the shell shows in its frame
page-VERSION/                       the page's scripts and styles, and in `site` the browser host's
python/                             Pyodide and the packs
service-worker.js, manifest.json, licences.txt, demine-source.zip

Every file that belongs to one version has a digest in its path, so that no cache can mix two versions.
"""

import json
import posixpath
import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from demine.app.pages import PAGES
from demine.screenshots.reading import MOST_PIXELS
from static_site.bundling import ENTRY, Files, bundled, files_in
from static_site.ingredients import ROOT

PACKAGE = ROOT / "src/demine"
RUNTIME = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
"""Some hosts know no type for `.mjs`, without which a browser will not run it."""
POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'"
)
AFTER_THE_GAME = re.compile(
    r"(^|/)(study|relatives|solid|race)/|^python/(chardet|spare)|^licences|screenshot"
)
"""What is kept for use offline only once the game has been."""
_STATIC_IMPORT = re.compile(r'^(?:import|export) (?:[^;]*? from )?"(\.[^"]+)";', re.MULTILINE)


def digest(files: Files) -> str:
    return sha256(
        repr(sorted((name, sha256(data).digest()) for name, data in files.items())).encode()
    ).hexdigest()[:10]


def _python(made: Path, pyodide: Path) -> tuple[Files, dict[str, object]]:
    """The files, and what release.js says of them."""
    runtime = {name: (pyodide / origin).read_bytes() for name, origin in RUNTIME.items()}
    folder = f"python/pyodide-{digest(runtime)}"
    files, paths = {f"{folder}/{name}": data for name, data in runtime.items()}, {}
    for name, data in files_in(made, ".pack", ".zip").items():
        stem, suffix = posixpath.splitext(name)
        paths[stem] = f"python/{stem}-{digest({name: data})}{suffix}"
        files[paths[stem]] = data
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    return files, {"runtime": folder, "library": paths.pop("library"), "packs": paths, "lock": lock}


def _imported_by(entry: str, scripts: Files) -> list[str]:
    found = [entry]
    for script in found:
        for target in _STATIC_IMPORT.findall(scripts[script].decode()):
            if (path := posixpath.normpath(posixpath.join(posixpath.dirname(script), target))) not in found:
                found.append(path)
    return found[1:]


def _document(text: str, address: str, folder: str, scripts: Files, first: str = "") -> bytes:
    """An HTML file for one address. Its links, which are written from the server's top, become relative."""
    entries = ENTRY.findall(text)
    # Or each level of imports would cost another trip over the network.
    preloads = "".join(
        f'<link rel="modulepreload" href="/page/{path}">'
        for entry in entries
        for path in _imported_by(entry, scripts)
    )
    policy = f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    text = text.replace("<html ", "<html data-trailing-slash ", 1).replace("</head>", f"{preloads}</head>", 1)
    text = text.replace('<meta charset="utf-8">', f'<meta charset="utf-8">{policy}{first}', 1)

    def relative(link: re.Match[str]) -> str:
        path = f"{link[2]}/" if link[2] and link[2] in PAGES else re.sub("^page/", f"{folder}/", link[2])
        return f'{link[1]}="{"../" * address.count("/") or "./"}{path}'

    return re.sub(r'\b(href|src)="/([^"#?]*)', relative, text).encode()


def _manifest(folder: str) -> bytes:
    icons = [("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable")]
    manifest = {
        "name": "demine",
        "description": "Minesweeper on any grid, with hints that give the reason.",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#f1f3e6",
        "theme_color": "#f1f3e6",
        "icons": [
            {
                "src": f"{folder}/site/icon-{name}.png",
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": use,
            }
            for name, size, use in icons
        ],
    }
    return json.dumps(manifest, indent=2).encode()


def _service_worker(script: bytes, version: str, files: Files) -> bytes:
    kept: dict[str, dict[str, str]] = {"game": {}, "rest": {}}
    # NumPy is large, and few will want it, so it comes last.
    for name, data in sorted(files.items(), key=lambda file: file[0].startswith("python/screenshots")):
        is_later = AFTER_THE_GAME.search(name) or (name.endswith(".html") and "/" in name)
        integrity = f"sha256-{b64encode(sha256(data).digest()).decode()}"
        kept["rest" if is_later else "game"][name.removesuffix("index.html")] = integrity
    return f"const KEPT = {json.dumps({'version': version, **kept})};\n".encode() + script


def site_files(made: Path, node_modules: Path, licences: str) -> Files:
    files, release = _python(made, node_modules / "pyodide")
    files["licences.txt"] = b"\xef\xbb\xbf" + licences.encode()  # A static host names no encoding.
    host = files_in(PACKAGE / "site/browser", ".js", ".css", ".html") | files_in(made, ".png")
    scripts = files_in(PACKAGE / "page", ".js", ".css", ".svg", ".html") | {
        # Here the site's scripts lie within the page's folder.
        f"site/{name}": data.replace(b"../../page/", b"../") if name.endswith(".js") else data
        for name, data in host.items()
    }
    scripts["net/transport.js"] = b'export * from "../site/transport.js";\n'
    answers = (made / "answers.json").read_bytes()
    builder = files_in(Path(__file__).parent, ".py") | {"lock": (ROOT / "package-lock.json").read_bytes()}
    version = digest(files | scripts | builder | {"answers": answers})
    folder, page = f"page-{version}", f"page-{version}.html"
    release |= {"version": version, "page": page, "mostPixels": MOST_PIXELS, **json.loads(answers)}
    scripts["site/release.js"] = f"export const RELEASE = {json.dumps(release)};\n".encode()
    scripts = bundled(scripts, node_modules)
    worker = scripts.pop("site/worker/service-worker.js")

    documents = {name: scripts.pop(name).decode() for name in list(scripts) if name.endswith(".html")}
    framed = '<script src="/page/site/framed.js"></script>'
    for name, document in PAGES.items():
        address = name and f"{name}/"
        files[f"{address}index.html"] = _document(documents["site/shell.html"], address, folder, scripts)
        files[f"{address}{page}"] = _document(documents[document], address, folder, scripts, framed)
    files |= {f"{folder}/{name}": data for name, data in scripts.items()}
    files["manifest.json"] = _manifest(folder)
    return files | {"service-worker.js": _service_worker(worker, version, files)}
