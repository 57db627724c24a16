"""A bot in a form that another process or machine can load."""

import ast
import hashlib
import importlib.util
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from demine.errors import InvalidPlayerError
from demine.players.loading import command_of, is_program

Files = tuple[tuple[str, bytes], ...]


@dataclass(frozen=True)
class PackedBot:
    """With neither files nor a pickle, the bot is loaded by its name."""

    name: str
    files: Files = ()
    """Each with its path below the folder that `name` is then looked for in."""
    pickled: bytes = b""

    @classmethod
    def with_files(cls, name: str) -> "PackedBot":
        if is_program(name):
            return cls(name)
        source, _, function = name.rpartition(":")
        short = Path(source).name if source.endswith(".py") else source
        return cls(f"{short}:{function}", files_of(name))

    def unpack(self, folder: Path) -> None:
        for name, data in self.files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)


def files_of(name: str) -> Files:
    """A bot's file and the modules beside it that it imports, found without running it.

    A module that is installed, rather than in the current folder, has none.
    """
    source = name.rpartition(":")[0]
    if source.endswith(".py"):
        folder = Path(source).resolve().parent
        found, queue = {Path(source).name: _read(Path(source))}, [Path(source).name]
    else:
        folder = Path.cwd()
        found = dict(_module_files(folder, source))
        queue = list(found)
    for path in queue:
        for module in _imports(found[path]):
            new = {path: data for path, data in _module_files(folder, module) if path not in found}
            found |= new
            queue += new
    return tuple(sorted(found.items()))


def code_of(name: str) -> bytes:
    """What a bot's games depend on, as far as can be told without running it."""
    if is_program(name):
        # The program, and any argument that names a file, such as its script.
        return b"".join(_digest(word) for word in command_of(name) if os.path.isfile(word))  # noqa: PTH113
    if files := files_of(name):
        return repr(files).encode()
    with suppress(ImportError, ValueError):
        spec = importlib.util.find_spec(name.partition(":")[0].partition(".")[0])
        if spec and spec.has_location and spec.origin:
            origin = Path(spec.origin)
            paths = sorted(origin.parent.rglob("*.py")) if spec.submodule_search_locations else [origin]
            return b"".join(map(_read, paths))
    return b""


def _digest(name: str) -> bytes:
    with suppress(OSError), Path(name).open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
    return b""


def _module_files(folder: Path, module: str) -> Iterator[tuple[str, bytes]]:
    """A package is taken whole, which covers its relative imports."""
    top = module.partition(".")[0]
    if not top.isidentifier() or top == "demine":
        return
    for path in [folder / f"{top}.py", *(folder / top).rglob("*.py")]:
        if path.is_file():
            yield path.relative_to(folder).as_posix(), _read(path)


def _imports(code: bytes) -> set[str]:
    try:
        nodes = list(ast.walk(ast.parse(code)))
    except (SyntaxError, ValueError):
        return set()  # Loading it will say what is wrong.
    plain = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    return plain | {
        node.module or "" for node in nodes if isinstance(node, ast.ImportFrom) and not node.level
    }


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InvalidPlayerError(f"cannot load {path}: {error.strerror}") from None
