"""Sorts the Python that the site needs into packs, by when it is first imported. This runs inside Pyodide.

library   what Pyodide imports as it starts, as the zip that it expects
first     what a first game imports, with a hint and a no-guess deal
rest      the rest of the application, and what it imports
chardet   wanted only for a file whose text is not UTF-8
screenshots   NumPy and the reader of pictures, which only a job imports
spare     the rest of the standard library, in case something imports it late
"""

import importlib
import json
import marshal
import re
import sys
import zipfile
import zlib
from collections.abc import Iterable
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import Any

SOURCE, WHEELS, MADE = Path("/source/src"), Path("/build/wheels"), Path("/build/made")
sys.path += [str(SOURCE), str(WHEELS)]

from demine.processes.outcome import outcome_of  # noqa: E402
from demine.site.host import SiteHost  # noqa: E402
from demine.site.packs import INDEX, module_name  # noqa: E402

OTHER_HOSTS = "__main__", "cli", "gym", "hosting", "lab", "server", "terminal"
# Nothing that demine uses leads to these.
NEVER_IMPORTED = (
    "__hello__ __phello__ _pyrepl antigravity bdb cProfile cmd compileall ctypes doctest ftplib imaplib "
    "mailbox modulefinder multiprocessing optparse pdb poplib profile pstats pyclbr pydoc smtplib "
    "socketserver tabnanny this trace unittest wsgiref xml xmlrpc"
)
LATE_PACKAGES = ("chardet",)
READER = re.compile(r"numpy/|demine/screenshots/(?!__init__\.py|reading\.py)")
UNUSED_NUMPY = re.compile(
    r"numpy/(.*/)?(tests|testing|f2py|random|polynomial|include|_pyinstaller)/|numpy/.*(_tests|conftest)\."
    r"|numpy/.*(?<!\.py)(?<!\.so)$"
)
SHOWN_ID = "first"


class FirstVisit:
    """Stands in for the browser and its workers."""

    def __init__(self) -> None:
        self.host = SiteHost("/tmp/first", self, self)
        self.jobs: list[tuple[int, bytes]] = []
        self.texts: dict[str, str] = {}
        self.screens: list[dict[str, Any]] = []
        self.seq = 0

    def answer(self, call: str, text: str) -> None:
        self.texts[call] = text

    def send(self, line: str, text: str) -> None:
        reply = json.loads(text)
        if reply["type"] == "error":
            self.refuse(line, reply["message"])
        self.texts[line] = reply["game"]

    def refuse(self, call: str, message: str, code: str | None = None) -> None:
        sys.exit(f"the first game could not be played: {message}")

    def remember(self, screen: str) -> None:
        self.screens.append(json.loads(screen))

    def start(self, job: int, work: str, request: bytes) -> None:
        self.jobs.append((job, outcome_of(request)))

    def storage_fault(self) -> str:
        return ""

    def ignore(self, *_: object, **__: object) -> None:
        pass

    answer_bytes = hang_up = cancel = ignore

    def settle(self) -> None:
        while self.host.turn() == 0 or self.jobs:
            for job, outcome in [self.jobs.pop()] if self.jobs else []:
                self.host.finish_job(job, memoryview(outcome))

    def call(self, name: str, **arguments: object) -> None:
        self.host.call(name, name, json.dumps(arguments), None)
        self.settle()

    def command(self, kind: str, **arguments: object) -> None:
        self.seq += 1
        message = {"type": kind, "seq": self.seq, "game": self.texts["line"], **arguments}
        self.host.receive("line", json.dumps(message))
        self.settle()


def play_first_game() -> tuple[FirstVisit, set[str]]:
    # The second visit finds a file to check.
    FirstVisit().host.discard()
    visit = FirstVisit()
    visit.call("profile.about")
    visit.host.join("line", json.dumps({"client": "builder"}))
    while not visit.screens:
        visit.settle()
    visit.call("boards.geometry", grid="30x16")
    visit.command("open", cell=0)
    visit.command("new", board="expert", mode="no-guess")
    visit.command("open", cell=0)
    visit.command("hint")
    visit.command("overlay", on=True)
    visit.command("step")
    visit.command("new", daily=True)
    return visit, set(sys.modules)


def files_under(folder: Path) -> dict[str, bytes]:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def own_files() -> dict[str, bytes]:
    """The page's files, and any compiled modules, are of no use here."""
    return {
        f"demine/{name}": content
        for name, content in files_under(SOURCE / "demine").items()
        if name.endswith((".py", ".json", ".npz")) and module_name(name).split(".")[0] not in OTHER_HOSTS
    }


def compiled(path: str, source: bytes) -> bytes:
    # Without docstrings and assertions the code is a fifth smaller.
    return marshal.dumps(compile(source, path, "exec", dont_inherit=True, optimize=2))


def write_library(files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(MADE / "library.zip", "w") as archive:
        for path, source in files.items():
            code = MAGIC_NUMBER + bytes(12) + compiled(path, source)
            archive.writestr(zipfile.ZipInfo(f"{path}c"), code, zipfile.ZIP_DEFLATED, 9)


def write_pack(name: str, files: dict[str, bytes], *, as_source: bool = False) -> None:
    def packed(path: str, content: bytes) -> bytes | str:
        if not path.endswith(".py"):
            return content
        return content.decode() if as_source else compiled(path, content)

    contents = {path: packed(path, content) for path, content in files.items()}
    (MADE / f"{name}.pack").write_bytes(zlib.compress(marshal.dumps(contents), 9))


def main() -> None:
    with zipfile.ZipFile(sys.path[1]) as archive:
        library = {name: archive.read(name) for name in archive.namelist() if name.endswith(".py")}
    files = library | files_under(WHEELS) | own_files()
    files = {path: content for path, content in files.items() if not path.endswith((".pyi", ".h", ".c"))}

    def take(paths: Iterable[str]) -> dict[str, bytes]:
        return {path: files.pop(path) for path in list(paths)}

    def take_modules(names: set[str]) -> dict[str, bytes]:
        return take(path for path in files if path.endswith(".py") and module_name(path) in names)

    visit, imported = play_first_game()
    visit.call("boards.offer")
    screen = visit.screens[0]
    screen["view"]["game"] = SHOWN_ID
    (MADE / "answers.json").write_text(
        json.dumps({"offer": json.loads(visit.texts["boards.offer"]), "screen": screen})
    )

    loader = {"demine_packs.py": files.pop("demine/site/packs.py")}
    write_library(take_modules(vars(sys)["modules_at_start"]) | loader)
    packs = {name: take(path for path in files if path.startswith(f"{name}/")) for name in LATE_PACKAGES}
    # So that what they need of the standard library is in `rest`.
    for name in "demine.screenshots.reader", "numpy.fft", "numpy.ma", "zipfile", "encodings.cp437":
        importlib.import_module(name)
    take(path for path in files if UNUSED_NUMPY.match(path) and module_name(path) not in sys.modules)
    packs["screenshots"] = take(filter(READER.match, files))
    take(path for path in files if ".dist-info/" in path and not path.startswith("demine-"))
    first = take_modules(imported) | take(path for path in files if not path.endswith(".py"))
    for path in [path for path in files if path.startswith("demine/")]:
        try:
            importlib.import_module(module_name(path))
        except ModuleNotFoundError as error:
            print(f"{module_name(path)} is left out, since it needs {error.name}.")
            del files[path]
    packs["rest"] = take_modules(set(sys.modules)) | take(path for path in files if path not in library)
    packs["spare"] = take(
        path for path in files if module_name(path).split(".")[0] not in NEVER_IMPORTED.split()
    )
    index = {
        name: [module_name(path) for path in pack if path.endswith(".py")] for name, pack in packs.items()
    }
    write_pack("first", first | {INDEX: json.dumps(index).encode()})
    for name, pack in packs.items():
        write_pack(name, pack, as_source=name == "spare")


main()
