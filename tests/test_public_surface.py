"""Everything in public_surface.txt works, and the manual shows it. docs/api.md has the promise."""

import ast
import dataclasses
import inspect
import json
import pkgutil
import re
from collections import defaultdict
from contextlib import closing
from datetime import datetime
from operator import attrgetter
from pathlib import Path

import pytest
from app_support import add_games
from review_support import played
from support import ROOT, run_demine

import demine
import demine.gym
from demine import cli, errors
from demine.formats.registry import FORMATS
from demine.game.mouse import MouseEvent, MouseKind
from demine.game.ranking import CATEGORY_MODES
from demine.game.rules import RULES
from demine.players import PLAYERS
from demine.relatives.catalog import CATALOG
from demine.relatives.cube import Options, Scaffold
from demine.relatives.relative import Score
from demine.server.files import PAGES
from demine.storage.relatives import SavedRelative
from demine.storage.store import Store

MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *sorted(ROOT.glob("examples/*.*"))]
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
    "solve --clicks starts.txt",
    "solve --consistency open.mine impossible.mine",
    f"inspect open.mine done.mine layouts.txt game.rawvf {' '.join(GAMES)}",
    f"review {' '.join(GAMES)}",
    "review --clicks guess.json",
    "convert layouts.txt out.mbf --game 1",
    "convert open.mine out.svg",
    "generate beginner --seed 1",
    "generate beginner --seed 1 --no-guess",
    "generate tentaizu --seed 1",
    "generate puzzle --seed 1",
    "mask mask.txt",
    "scores",
    "scores cube",
    f"bench 4x4/6 --player safest --against bot.py:choose --save-losses lost {LAB}",
    f"bench 4x4/6 --player safest --player strong {LAB}",
    f"sweep --size 4x4 --mines 2 --player safest {LAB}",
    f"classics --player safest --player single-point {LAB}",
]
CSV_RUNS = ["inspect open.mine", f"sweep --size 4x4 --mines 2 --player safest {LAB}"]


def listed():
    """For each kind of line, the names of each subject."""
    kinds = defaultdict(dict)
    text = Path(__file__).with_name("public_surface.txt").read_text("utf-8")
    for kind, subject, names in re.findall(r"^(\w+) (.+?):(.*(?:\n .*)*)", text, re.MULTILINE):
        kinds[kind][subject] = set(names.split())
    return kinds


def assert_kept(kind, found):
    wanted = listed()[kind]
    assert wanted.keys() == found.keys()
    gone = {subject: sorted(names - set(found[subject])) for subject, names in wanted.items()}
    assert {subject: names for subject, names in gone.items() if names} == {}, "programs rely on these"


def test_the_manual_shows_everything_that_is_listed():
    manual = "\n".join(page.read_text("utf-8") for page in MANUAL if page.name != "architecture.md")
    code = " ".join(re.findall(r"```.*?```|`[^`\n]+`", manual, re.DOTALL))
    names = {name for subjects in listed().values() for names in subjects.values() for name in names}
    last_parts = {re.sub(r"^\w.*\.", "", name) for name in names}
    assert [
        name for name in last_parts if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", code)
    ] == []


def test_the_exported_names_are_the_listed_ones():
    modules = demine, errors, demine.gym
    assert {module.__name__: set(module.__all__) for module in modules} == listed()["module"]
    assert all(hasattr(module, name) for module in modules for name in module.__all__)


def test_no_module_would_replace_a_public_name_when_imported():
    assert not {module.name for module in pkgutil.iter_modules(demine.__path__)} & set(demine.__all__)


def test_functions_have_the_signatures_that_the_manual_gives():
    """A later version may add optional parameters at the end."""
    calls = re.findall(r"`([\w.]+)\(([^`]*)\)`", (ROOT / "docs" / "api.md").read_text("utf-8"))
    checked = set()
    for name, parameters in calls:
        owners = [each for each in (demine, demine.Game, demine.Grid) if hasattr(each, name.split(".")[0])]
        if not owners:
            continue
        actual = dict(inspect.signature(attrgetter(name)(owners[0])).parameters)
        actual.pop("self", None)
        shown = ast.parse(f"def f({parameters}): ...").body[0].args
        defaults = dict(zip(reversed(shown.args), reversed(shown.defaults), strict=False))
        defaults |= dict(zip(shown.kwonlyargs, shown.kw_defaults, strict=True))
        names = [each.arg for each in (*shown.args, shown.vararg, *shown.kwonlyargs) if each]
        assert list(actual)[: len(names)] == names, name
        assert all(each.default is not each.empty for each in list(actual.values())[len(names) :]), name
        for parameter, default in defaults.items():
            if not isinstance(default, ast.Name):
                assert actual[parameter.arg].default == ast.literal_eval(default), name
        checked.add(name)
    assert {"Game", "Position.parse", "benchmark", "chord"} <= checked


def test_results_have_the_listed_attributes():
    replay = played(*GAMES["mistake.json"])
    review, position = demine.review(replay), demine.Position.parse(INPUTS["pair.mine"])
    step = next(step for step in demine.explain(position) if step.groups)
    samples = [
        *(position, position.board, position.board.grid, demine.Game(position.board)),
        *(replay, replay.layout, replay.clicks, MouseEvent(0, MouseKind.MOVE, 0, 0)),
        *(review, review.moves[0], review.luck, review.time_spent[0], step, step.groups[0]),
        *(demine.statistics(replay), demine.statistics(replay.layout), demine.generate(position.board)),
        *(demine.analyze(position), demine.consistency(position), demine.gym.MinesweeperEnv()),
        demine.fewest_clicks(replay.layout),
        demine.gym.MinesweeperVectorEnv(),
        demine.benchmark(demine.player("safest"), position.board, games=1),
        *(errors.ImpossiblePositionError("message"), errors.NoFairBoardError("message")),
    ]
    assert_kept("object", {type(sample).__name__: dir(sample) for sample in samples})


def test_enums_have_the_listed_members():
    for name, values in listed()["enum"].items():
        for value in values:
            assert getattr(demine, name)[value.upper().replace("-", "_")] == value


def test_errors_are_of_the_kinds_that_the_manual_gives():
    table = re.findall(r"^\| `(\w+Error)`(.*)", (ROOT / "docs" / "api.md").read_text("utf-8"), re.MULTILINE)
    assert {name for name, _ in table} == set(errors.__all__) - {"DemineError"}
    for place, (name, text) in enumerate(table):
        bases = ["DemineError", *re.findall(r"It is an `(\w+)` too", text)]
        bases += ["ValueError"] if place < len(table) - 3 else []
        assert set(bases) <= {base.__name__ for base in getattr(errors, name).__mro__}, name


def test_things_go_by_the_listed_names():
    names = {
        "shapes": demine.shapes(),
        "rules": RULES,
        "players": PLAYERS,
        "relatives": CATALOG,
        "score modes": CATEGORY_MODES,
        "pages": PAGES,
        "written formats": [extension for each in FORMATS if each.write for extension in each.extensions],
        "Gymnasium's info": demine.gym.MinesweeperEnv(probabilities=True).reset(seed=0)[1],
    }
    assert_kept("named", names)


def test_commands_have_the_listed_options():
    commands = {name: cli.command_named(name) for name in cli.COMMANDS}
    assert_kept(
        "command", {name: [f for p in each.params for f in p.opts] for name, each in commands.items()}
    )


@pytest.fixture
def _inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in INPUTS.items():
        Path(name).write_text(text, "utf-8")
    for name, (rows, moves) in GAMES.items():
        demine.write(played(rows, moves), name)
    demine.write(dataclasses.replace(demine.read("won.json"), date=datetime(2020, 1, 1)), "game.rawvf")
    add_games([("won", 9000)])
    add_games([("won", 1, "undo")], board="8x8/10")
    with closing(Store()) as store:
        saved = SavedRelative(Scaffold.start(Options(), 1), "1", False, 0, Score("Purse", (1, 1), "$1"), "A")
        store.of().relatives.save("cube", saved)


def printed(line):
    done = run_demine(*line.split())
    assert done.returncode == 0, done.stderr
    return done.stdout.lstrip("\ufeff").splitlines()


def keys_in(value):
    """A key inside another is written `outer.inner`."""
    if isinstance(value, list):
        return {key for item in value for key in keys_in(item)}
    if isinstance(value, dict):
        return {*value, *(f"{outer}.{key}" for outer, inner in value.items() for key in keys_in(inner))}
    return set()


@pytest.mark.usefixtures("_inputs")
def test_commands_print_the_listed_keys_and_columns():
    keys = defaultdict(set)
    for line in RUNS:
        command = re.match(r"\w+( tentaizu| puzzle| cube| --consistency| --clicks)?", line)[0]
        keys[command] |= keys_in([json.loads(each) for each in printed(f"{line} --json")])
    assert_kept("json", keys)
    assert_kept("csv", {line.split()[0]: printed(f"{line} --csv -")[0].split(",") for line in CSV_RUNS})
