"""Finding a player by name, `module:function` or `file.py:function`, and the bots in a folder."""

import importlib
import importlib.util
import inspect
import os
import shutil
import sys
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import cast

from demine.errors import InvalidPlayerError
from demine.players import Player, player
from demine.players.batching import is_batched
from demine.players.referee import described, own_frames, place_of, takes_rng
from demine.shell import typed, words_of

PROGRAM = "exec:"
FUNCTION_IN_A_FOLDER = "choose"


def is_bot(name: str) -> bool:
    """Whether the name is of somebody's own code, rather than of a built-in player."""
    return ":" in name


def is_program(name: str) -> bool:
    return name.startswith(PROGRAM)


def command_of(name: str) -> list[str]:
    """The words of an `exec:` bot's command. Refuses one whose program is not there."""
    try:
        words = words_of(name.removeprefix(PROGRAM))
    except ValueError as error:
        raise InvalidPlayerError(f"cannot load {name}: {str(error).lower()}") from None
    if not words:
        raise InvalidPlayerError('name the command too, as in "exec:node mybot.js"')
    if not (program := shutil.which(words[0])):
        cause = f"there is no program called {words[0]}"
        if os.path.isfile(words[0]):  # noqa: PTH113 - Path raises for a long name
            is_runnable = shutil.which(Path(words[0]).absolute())
            cause = (
                f"write ./{words[0]}" if is_runnable else f"{words[0]} is not executable; name what runs it"
            )
        raise InvalidPlayerError(f"cannot load {name}: {cause}")
    return [program, *words[1:]]


def bots_in(folder: Path) -> tuple[list[str], list[Path]]:
    """The names of its Python files, programs and folders with a bot.py; and what was none of these."""
    bots, others = [], []
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "_")):
            continue
        source = path / "bot.py" if path.is_dir() else path
        if source.suffix == ".py" and source.is_file():
            bots.append(f"{source}:{FUNCTION_IN_A_FOLDER}")
        elif shutil.which(path.absolute()):
            bots.append(PROGRAM + typed(str(path) if path.parent.parts else f"./{path}"))
        else:
            others.append(path)
    if not bots:
        raise InvalidPlayerError(
            f"{folder} holds no bot: a .py file with a function {FUNCTION_IN_A_FOLDER}, a folder with such a "
            "bot.py, or a program"
        )
    return bots, others


def check_player(name: str) -> None:
    """Refuse what can be refused without running any of a bot's code."""
    source = name.rpartition(":")[0]
    if is_program(name):
        command_of(name)
        return
    if name.endswith(".py"):
        raise InvalidPlayerError(f"name the function too, as in {name}:choose")
    if not is_bot(name):
        try:
            player(name)
        except InvalidPlayerError as error:
            raise InvalidPlayerError(f"{error}, or a bot of your own such as mybot.py:choose") from None
    elif source.endswith(".py") and not Path(source).is_file():
        raise InvalidPlayerError(f"cannot load {source}: there is no such file")
    elif not source.endswith(".py") and Path(source).name != source:
        raise InvalidPlayerError(f"cannot load {source}: a file's name must end in .py")


@cache
def load_player(name: str) -> Player:
    check_player(name)
    if not is_bot(name):
        return player(name)
    source, _, function = name.rpartition(":")
    try:
        module = _run_file(Path(source)) if source.endswith(".py") else _import(source)
    except (Exception, SystemExit) as error:
        raise InvalidPlayerError(
            f"cannot load {source}: {described(error)}{place_of(own_frames(error))}"
        ) from error
    found = getattr(module, function, None)
    if not callable(found):
        others = f"; it has {', '.join(names)}" if (names := _functions_in(module)) else ""
        raise InvalidPlayerError(f"{source} has no function named {function!r}{others}")
    _check_arguments(found, name)
    return cast(Player, found)


def _functions_in(module: ModuleType) -> list[str]:
    functions = inspect.getmembers(module, inspect.isfunction)
    return [name for name, function in functions if function.__module__ == module.__name__]


def _check_arguments(bot: Player, name: str) -> None:
    """Refuse at once a bot that would forfeit every game before its first line."""
    try:
        # A decorator may supply some of the arguments of the function that it wraps.
        signature = inspect.signature(bot, follow_wrapped=False)
    except (TypeError, ValueError):
        return
    first, rng = ("positions", "rngs") if is_batched(bot) else ("position", "rng")
    try:
        signature.bind(None, **({rng: None} if takes_rng(bot) else {}))
    except TypeError:
        kind = "batched bot" if is_batched(bot) else "bot"
        raise InvalidPlayerError(
            f"{name} takes {signature}, but a {kind} takes ({first}) or ({first}, {rng})"
        ) from None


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
