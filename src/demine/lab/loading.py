"""Finding a player by name, `module:function` or `file.py:function`."""

import importlib
import importlib.util
import sys
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import cast

from demine.errors import InvalidPlayerError
from demine.players import Player, player


@cache
def load_player(name: str) -> Player:
    source, colon, function = name.rpartition(":")
    if not colon:
        if name.endswith(".py"):
            raise InvalidPlayerError(f"name the function too, as in {name}:choose")
        return player(name)
    try:
        module = _run_file(Path(source)) if source.endswith(".py") else _import(source)
    except Exception as error:
        raise InvalidPlayerError(f"cannot load {source}: {type(error).__name__}: {error}") from error
    found = getattr(module, function, None)
    if not callable(found):
        raise InvalidPlayerError(f"{source} has no function named {function!r}")
    return cast(Player, found)


def _import(name: str) -> ModuleType:
    sys.path.append(str(Path.cwd()))
    return importlib.import_module(name)


def _run_file(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"demine_bot_{path.stem}", path)
    assert spec is not None
    assert spec.loader is not None
    # As for a script, the modules beside the file can be imported.
    sys.path.append(str(path.resolve().parent))
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
