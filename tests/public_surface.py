"""Lists all that demine promises to keep, one fact a line. Run it to add new facts to public_surface.txt."""

import contextlib
import dataclasses
import enum
import inspect
import json
import os
import re
import sys
import tempfile
import typing
from datetime import datetime
from pathlib import Path
from types import NoneType
from unittest import mock

import gymnasium
import typer
from review_support import played
from app_support import add_games

import demine
import demine.gym
from demine import cli, errors
from demine.board.levels import LEVELS
from demine.board.shapes.shape import EDGES, KNIGHT
from demine.cli.reports.output import INTERRUPTED
from demine.formats.registry import FORMATS
from demine.formats.writing import encoded
from demine.game.record import MoveKind
from demine.game.rules import RULES
from demine.players import PLAYERS
from demine.relatives.catalog import CATALOG
from demine.relatives.relative import Score
from demine.table.database import OWNER, Database
from demine.table.history import CATEGORY_MODES
from demine.table.relatives.codec import codec_of
from demine.table.relatives.store import SavedRelative, save
from demine.web.files import FOLDER, PAGES

LISTING = Path(__file__).with_suffix(".txt")
HEADER = """\
# What demine promises to keep. A released line is never removed or changed; docs/api.md has the rules.
# Add to it with: python tests/public_surface.py
"""
CALLED = demine.Board, demine.Game, demine.Grid, demine.Layout, demine.Position, demine.gym.MinesweeperEnv
IMPLIED_BASES = BaseException, LookupError, enum.Enum, enum.ReprEnum, typing.Generic
PROTOCOLS = "__bool__", "__call__", "__getitem__", "__iter__", "__len__", "__str__"
# Its attributes are the solver's tables.
SEQUENCE_ONLY = type(demine.Grid("square", 1).neighbors)
# Only a click or a chord is ever graded.
NEVER_GIVEN = [kind for kind in MoveKind if kind not in (MoveKind.OPEN, MoveKind.CHORD)]
# The script that reads each link's fields. The browser tests follow the links.
LINKS = {
    "/#code=": "links.js",
    "/analysis#board=&cells=": "study/link.js",
    "/tutorial#lesson=&shape=&seed=": "study/tutorial.js",
    "/games/NAME#seed=": "relatives/solo.js",
    "/games/vines#seed=": "relatives/vines/game.js",
}

BOT = "def choose(position):\n    raise ValueError('no')\n"
INPUTS = {
    "open.mine": "3x3x2\n01H\n12H\nHHH\n",
    "pair.mine": "4x2x2\n1221\nHHHH\n",
    "several.mine": "5x5x?\nHHHHH\nH22HH\nH2HHH\nHHH1H\n0HHH0\n",
    "tangle.mine": "4x4x3\n01HH\n12HH\nHHHH\nHHHH\n",
    "large.mine": "9x9x10\n1HHHHHHHH\n" + "HHHHHHHHH\n" * 8,
    "done.mine": "3x1x1\n01F\n",
    "impossible.mine": "2x2x1\n12\nHH\n",
    "layouts.txt": "7x5:4,4,m43cceb010\n3x2:u80\n",
    "starts.txt": "7x5:4,4,m43cceb010\n" * 2,
    "mask.txt": "###\n#.#\n###\n",
    "bot.py": BOT,
}
# Each game's rows and moves.
GAMES = {
    "mistake.json": ([".*.*.", ".....", "....."], "o0,2 o2,0@1 o3,0@2"),
    "chord.json": ([".*.*.", ".....", "....."], "o0,2 f0,0@1 c0,1@2"),
    "guess.json": (["..*.", "....", "*...", "...*"], "o0,0 o3,0@1 o3,2@2 o3,3@3"),
    "won.json": (["*.."], "o2,0"),
    "beginner.json": (["*" * 8, "**......", *["." * 8] * 6], "o2,1 o7,7@1"),
}
LAB = "--games 2 --workers 1"
RUNS = [
    "solve --explain --equations open.mine pair.mine several.mine tangle.mine large.mine done.mine",
    "solve starts.txt",
    "solve --consistency open.mine impossible.mine",
    f"inspect open.mine done.mine layouts.txt game.rawvf {' '.join(GAMES)}",
    f"review {' '.join(GAMES)}",
    "convert layouts.txt out.mbf --game 1",
    "convert open.mine out.svg",
    "generate beginner --seed 1",
    "generate beginner --seed 1 --no-guess",
    "generate tentaizu --seed 1",
    "mask mask.txt",
    "scores",
    "scores cube",
    f"bench 4x4/6 --player safest --against bot.py:choose --save-losses lost {LAB}",
    f"sweep --size 4x4 --mines 2 --player safest {LAB}",
    f"classics --player safest --player single-point {LAB}",
]
CSV_RUNS = ["inspect open.mine", f"sweep --size 4x4 --mines 2 --player safest {LAB}"]
STATUS_RUNS = {"done": "solve open.mine", "refused": "solve impossible.mine", "wrong usage": "solve"}


def facts(folder):
    """The commands run in `folder`, which must be empty."""
    with contextlib.chdir(folder), mock.patch.dict(os.environ, DEMINE_HOME="data"):
        _write_inputs()
        found = [*_library(), *_names(), *_commands(), *_outputs()]
        found += ["environment DEMINE_HOME"] * any(Path("data").iterdir())
    return sorted(set(found))


def listed():
    return [line for line in LISTING.read_text("utf-8").splitlines() if not line.startswith("#")]


def _library():
    modules = demine, errors, demine.gym
    named = {
        f"{module.__name__}.{name}": getattr(module, name) for module in modules for name in module.__all__
    }
    yield from (f"name {name}" for name in named)
    waiting, seen = list(named.values()), set()
    while waiting:
        thing = waiting.pop()
        if thing not in seen:
            seen.add(thing)
            lines = (
                _class(thing, waiting)
                if inspect.isclass(thing)
                else _function(thing, thing.__name__, waiting)
            )
            yield from (f"python {line}" for line in lines)


def _class(kind, waiting):
    name = kind.__name__
    for base in kind.__mro__[1:-1]:
        if base not in IMPLIED_BASES and (
            not _is_ours(base) or base.__name__ in demine.__all__ + errors.__all__
        ):
            yield f"{name} derives from {base.__name__}"
    if issubclass(kind, Exception):
        yield from (f"{name}.{attribute}" for attribute in vars(kind("message")))
        return
    if kind in CALLED:
        yield from _function(kind.__init__, name, waiting)
    if hasattr(kind, "_fields"):
        yield f"{name} unpacks as {', '.join(kind._fields)}"
    for owner in filter(_is_ours, kind.__mro__):
        yield from (f"{name} has {method}" for method in PROTOCOLS if method in _written_in(owner))
        if kind is not SEQUENCE_ONLY:
            yield from _members(kind, owner, waiting)


def _written_in(kind):
    return () if issubclass(kind, enum.Enum) else vars(kind)


def _members(kind, owner, waiting):
    hints = inspect.get_annotations(owner, eval_str=True)
    for member in hints | dict(vars(owner)):
        if member.startswith("_"):
            continue
        name, value = f"{kind.__name__}.{member}", getattr(kind, member, None)
        getter = getattr(value, "fget", None) or getattr(value, "func", None)
        if member in hints or getter:
            hint = typing.get_type_hints(getter)["return"] if getter else hints[member]
            yield f"{name}: {_type_text(hint, waiting)}"
        elif callable(value):
            yield from _function(value, name, waiting)
        elif not any(value is each for each in NEVER_GIVEN):
            yield f"{name} = {_value_text(value)}"


def _function(function, name, waiting):
    """A line for each parameter, so that a new optional one only adds a line."""
    hints = typing.get_type_hints(function)
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    required = [each.name for each in parameters if each.default is each.empty]
    result = "" if function.__name__ == "__init__" else f" -> {_type_text(hints['return'], waiting)}"
    yield f"{name}({', '.join(required)}){result}"
    for place, each in enumerate(parameters, 1):
        kind = each.kind.description + ("" if each.kind is each.KEYWORD_ONLY else f" {place}")
        default = "" if each.default is each.empty else f" = {_value_text(each.default)}"
        yield f"{name}() takes {each.name}: {_type_text(hints[each.name], waiting)}{default}, {kind}"


def _type_text(hint, waiting):
    """The same in every version of Python and NumPy. Our own classes in it join those that are waiting."""
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if isinstance(hint, list):
        return f"[{', '.join(_type_text(part, waiting) for part in hint)}]"
    if origin is None:
        waiting += [hint] if inspect.isclass(hint) and _is_ours(hint) else []
        return {NoneType: "None", Ellipsis: "..."}.get(hint) or hint.__name__
    if origin.__module__.startswith("numpy"):
        return "ndarray"
    texts = [_type_text(part, waiting) for part in parts]
    return " | ".join(texts) if "Union" in origin.__name__ else f"{origin.__name__}[{', '.join(texts)}]"


def _value_text(value):
    return repr(value.value if isinstance(value, enum.Enum) else value)


def _is_ours(kind):
    return kind.__module__.startswith("demine.")


def _names():
    names = {
        "shape": demine.shapes(),
        "neighbourhood": (EDGES, KNIGHT),
        "rules": RULES,
        "player": PLAYERS,
        "relative": CATALOG,
        "scores mode": CATEGORY_MODES,
        "page": PAGES,
        "gymnasium": [name for name in gymnasium.registry if name.startswith("demine/")],
    }
    yield from (f"{kind} {name}" for kind, each in names.items() for name in each)
    yield from (f"level {level} = {demine.Board.parse(level)}" for level in (*LEVELS, "netlogo"))
    for each in FORMATS:
        yield from [f"format read {each.name}"] if each.read else []
        yield from (f"format written {extension}" for extension in each.extensions if each.write)
    yield from ["format written .txt"] if encoded(demine.Position.parse("1x1x0\nH"), "a.txt")[0] else []
    for link, script in LINKS.items():
        source = (FOLDER / script).read_text("utf-8")
        if all(f'get("{key}")' in source or f"/^#{key}=" in source for key in re.findall(r"(\w+)=", link)):
            yield f"link {link}"
    environment = demine.gym.MinesweeperEnv(probabilities=True)
    yield from (f"gymnasium info {key}" for key in environment.reset(seed=0)[1])
    yield from (f"python MinesweeperEnv.{name}" for name in vars(environment) if not name.startswith("_"))


def _commands():
    group = typer.main.get_command(cli.app)
    for name, command in {"": group, **{name: cli.command_named(name) for name in cli.COMMANDS}}.items():
        title = f"command demine {name}".strip()
        yield title
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        for each in command.params:
            if each.hidden:
                continue
            what = f"argument {arguments.index(each) + 1}" if each in arguments else " ".join(each.opts)
            if getattr(each, "is_flag", False):
                yield f"{title} {what}"
                continue
            many = "..." if each.nargs != 1 or getattr(each, "multiple", False) else ""
            yield f"{title} {what} VALUE{many}, {'required' if each.required else f'default {each.default}'}"


def _write_inputs():
    for name, text in INPUTS.items():
        Path(name).write_text(text, "utf-8")
    for name, (rows, moves) in GAMES.items():
        demine.write(played(rows, moves), name)
    dated = dataclasses.replace(demine.read("won.json"), date=datetime(2020, 1, 1))
    demine.write(dated, "game.rawvf")
    add_games([("won", 9000)])
    add_games([("won", 1, "undo")], board="8x8/10")
    cube = codec_of("cube")
    game = cube.rules.start(cube.read_options({}), 1)
    with contextlib.closing(Database()) as database, database.writing() as connection:
        save(
            connection,
            OWNER,
            "cube",
            SavedRelative(game, "1", False, 0, Score("Purse", (1, 1), "$1"), "A"),
            "",
        )


def _outputs():
    for line in RUNS:
        status, output = _run(f"{line} --json")
        assert (status, bool(output)) == (0, True), line
        command = re.match(r"\w+( tentaizu| cube| --consistency)?", line)[0].replace("cube", "RELATIVE")
        for result in output.splitlines():
            yield from (f"json {command} {key}" for key in _keys(json.loads(result), ""))
    for line in CSV_RUNS:
        columns = _run(f"{line} --csv -")[1].lstrip("\ufeff").splitlines()[0].split(",")
        yield from (f"csv {line.split()[0]} {name}" for name in columns)
    yield from (f"status {_run(line)[0]} {meaning}" for meaning, line in STATUS_RUNS.items())
    yield f"status {INTERRUPTED} stopped by Ctrl-C"


def _run(line):
    """The exit status and output. In this process, since a new one for each would take far longer."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        with mock.patch.multiple(sys, argv=["demine", *line.split()], stdout=output):
            try:
                cli.main()
            except SystemExit as end:
                status = end.code
        output.seek(0)
        return status, output.read()


def _keys(value, path):
    """A line for each type that a key is seen to have."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _keys(inner, f"{path}.{key}")
    elif isinstance(value, list):
        yield f"{path}: list"
        for inner in value:
            yield from _keys(inner, f"{path}[]")
    else:
        yield f"{path}: {'null' if value is None else type(value).__name__}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        # Lines are only ever added, so that a break cannot slip through here.
        lines = sorted({*facts(scratch), *(listed() if LISTING.exists() else ())})
    LISTING.write_text(HEADER + "\n".join(lines) + "\n", "utf-8")
