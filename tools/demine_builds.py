"""Makes the Python in .venv load the compiled build that matches the checkout's source, if there is one.

run.py keeps each build in a folder of its own, named for the source that it was made from, and copies this
file into .venv, where a .pth file calls `install` at every start. A process chooses its build once, and its
children inherit the choice. So a build can be finished while a game runs, and none hides an edited module.

Until demine is imported this must cost nothing, so it imports little, and late.
"""

import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec

CHOICE = "DEMINE_CHOSEN_BUILD"
PLAIN = "plain"


def folder_of(root: str, build: str) -> str:
    return os.path.join(root, "build", "compiled", build)


def build_name(root: str) -> str:
    """A digest of everything that a build of this checkout is made from."""
    import hashlib
    import tomllib

    def read(*path: str) -> bytes:
        with open(os.path.join(root, *path), "rb") as file:
            return file.read()

    project = tomllib.loads(read("pyproject.toml").decode())
    modules = project["tool"]["demine"]["compiled"]
    digest = hashlib.sha256(repr((EXTENSION_SUFFIXES[0], project["build-system"], modules)).encode())
    for data in read("setup.py"), *(read("src", "demine", module) for module in modules):
        digest.update(hashlib.sha256(data).digest())
    return digest.hexdigest()[:16]


def best_build(root: str) -> str:
    if os.environ.get("DEMINE_BUILD") == PLAIN:
        return PLAIN
    name = build_name(root)
    return name if os.path.isdir(folder_of(root, name)) else PLAIN


class Finder:
    def __init__(self, root: str) -> None:
        self._root = root
        self._extensions: dict[str, str] | None = None

    def find_spec(self, name: str, path: list[str] | None, target: object = None) -> ModuleSpec | None:
        if not (name.startswith("demine.") and path):
            return None
        package, ours = sys.modules["demine"].__path__[0], os.path.join(self._root, "src", "demine")
        if not (os.path.isdir(package) and os.path.isdir(ours) and os.path.samefile(package, ours)):
            return None
        from importlib.util import spec_from_file_location

        if self._extensions is None:
            self._extensions = self._choose()
        if name in self._extensions:
            return spec_from_file_location(name, self._extensions[name])
        # Python would prefer an extension that `pip install -e` left beside the source, however old.
        source = os.path.join(path[0], f"{name.rpartition('.')[2]}.py")
        return spec_from_file_location(name, source) if os.path.isfile(source) else None

    def _choose(self) -> dict[str, str]:
        """Listed once, so that a build deleted later gives an ImportError and never a mixture."""
        if CHOICE not in os.environ or os.environ.get("DEMINE_BUILD") == PLAIN:
            os.environ[CHOICE] = best_build(self._root)
        build = folder_of(self._root, os.environ[CHOICE])
        extensions = {}
        for folder, _, files in os.walk(build):
            package = os.path.relpath(folder, build).replace(os.sep, ".")
            for file in files:
                extensions[f"{package}.{file.partition('.')[0]}"] = os.path.join(folder, file)
        return extensions


def install() -> None:
    sys.meta_path.insert(0, Finder(os.path.dirname(sys.prefix)))  # type: ignore[arg-type]
