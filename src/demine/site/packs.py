"""Imports Python from the site's packs, and fetches a pack when one of its modules is first wanted.

A pack is a compressed `marshal` of a dictionary from paths to contents. Modules are imported straight from
memory, which is several times quicker than from Emscripten's files. This module is the first to run in a
worker, under the name `demine_packs`, so it imports nothing of demine's.
"""

import json
import marshal
import sys
import zlib
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourcelessFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType
from typing import cast

FOLDER = "/packs"
INDEX = "index.json"
"""In the first pack: for each of the others, the names of its modules."""


class Packs:
    def __init__(self, first: memoryview, fetch: Callable[[str], memoryview]) -> None:
        self._fetch = fetch
        self._modules: dict[str, tuple[str, bytes | str]] = {}
        self._open(first)
        index = json.loads(Path(FOLDER, INDEX).read_text("utf-8"))
        self._pack_of = {module: pack for pack, modules in index.items() for module in modules}

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in self._modules and name in self._pack_of:
            self._open(self._fetch(self._pack_of[name]))
        if name not in self._modules:
            return None
        file, content = self._modules[name]
        folders = [file.rpartition("/")[0]] if file.endswith("/__init__.py") else None
        loader = _Loader(name, file, content)
        return spec_from_file_location(name, file, loader=loader, submodule_search_locations=folders)

    def _open(self, pack: memoryview) -> None:
        """Data and extension modules become real files."""
        for name, content in marshal.loads(zlib.decompress(pack)).items():
            if name.endswith(".py"):
                self._modules[module_name(name)] = f"{FOLDER}/{name}", content
            else:
                Path(FOLDER, name).parent.mkdir(parents=True, exist_ok=True)
                Path(FOLDER, name).write_bytes(content)
        sys.path_importer_cache.clear()


class _Loader(SourcelessFileLoader):
    def __init__(self, name: str, path: str, content: bytes | str) -> None:
        """The content is marshalled code or, for a module that is hardly ever used, its shorter source."""
        super().__init__(name, path)
        self._content = content

    def get_code(self, fullname: str) -> CodeType:
        if isinstance(self._content, str):
            return compile(self._content, self.path, "exec", dont_inherit=True)
        return cast(CodeType, marshal.loads(self._content))


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def install(first: memoryview, fetch: Callable[[str], memoryview]) -> None:
    sys.meta_path.insert(sys.meta_path.index(PathFinder), Packs(first, fetch))
    sys.path.append(FOLDER)
