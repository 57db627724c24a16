"""Helpers that several test modules share."""

import io
import json
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
from hypothesis import strategies as st

import demine
from demine.board.shapes import SHAPES, kinds

ROOT = Path(__file__).resolve().parents[1]
# Slow tests take a few shapes. test_every_grid.py takes them all through every feature.
COMMON_SHAPES = ["square", "hex", "triangle", "torus"]
# These add cells of many degrees, layers, gaps and neighbours that do not touch.
VARIED_SHAPES = [*COMMON_SHAPES, "penrose", "block", "floor", "square+knight"]
# Windows ignores CC, so there the build is sent to look for its compiler on an empty PATH.
NO_COMPILER = {"CC": "a-missing-compiler", "DEMINE_BUILD": ""}
if sys.platform == "win32":
    NO_COMPILER |= {"DISTUTILS_USE_SDK": "1", "PATH": ""}
# A bot's statement that waits in C with the GIL held, and uses no CPU.
STUCK_IN_C = "__import__('ctypes').PyDLL" + (
    "('kernel32').Sleep(600_000)" if sys.platform == "win32" else "(None).sleep(600)"
)


def copy_checkout(folder):
    """Copy what a build reads, and nothing that one made."""
    shutil.copytree(
        ROOT / "src",
        folder / "src",
        ignore=shutil.ignore_patterns("*.so", "*.pyd", "*.egg-info", "__pycache__"),
    )
    for name in "LICENSE", "MANIFEST.in", "README.md", "pyproject.toml", "run.py", "setup.py":
        shutil.copy(ROOT / name, folder)
    return folder


def run_demine(*arguments, stdin="", cwd="."):
    """Run the command in this process, and give the same kind of result as `run_demine_process`."""
    from demine import cli

    command = ["demine", *map(str, arguments)]
    typed = io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8")
    streams = {name: io.TextIOWrapper(io.BytesIO(), "utf-8") for name in ("stdout", "stderr")}
    on_termination = signal.getsignal(signal.SIGTERM)
    try:
        with (
            chdir(cwd),
            patch.multiple(sys, argv=command, stdin=typed, **streams),
            pytest.raises(SystemExit) as ending,
        ):
            cli.main()
    finally:
        signal.signal(signal.SIGTERM, on_termination)
    for stream in streams.values():
        stream.seek(0)
    return subprocess.CompletedProcess(
        command, ending.value.code, *(each.read() for each in streams.values())
    )


def run_demine_process(*arguments, stdin="", **options):
    """For what only a process of its own shows: its streams, its environment, and what its children print."""
    command = [sys.executable, "-m", "demine", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=120, **options)


class Server:
    """`demine serve --port 0`, or the command given, in a process of its own. Use it in a `with`."""

    def __init__(self, *arguments, **options):
        command = [sys.executable, "-m", "demine", *map(str, arguments)]
        if not arguments and not options.pop("bare", False):
            command += ["serve", "--port", "0"]
        self._errors = tempfile.TemporaryFile("a+b")  # noqa: SIM115 - closed by __exit__
        options = {"stdout": subprocess.PIPE, "stderr": self._errors, "text": True} | options
        self.process = subprocess.Popen(command, **options)
        self.url = self.process.stdout.readline().strip()
        assert self.url, self.errors()
        self.port = urlsplit(self.url).port

    def errors(self):
        """What it has written to standard error so far."""
        self._errors.seek(0)
        return self._errors.read().decode()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.kill()
        self.process.stdout.close()
        self._errors.close()


def wait_until(condition, seconds=60):
    """Return the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return value


def grid_within(kind, width, height):
    """The grid of that size, shrunk to no more cells than a rectangle has where the shape allows it."""
    shape, _, neighborhood = kind.partition("+")
    size = list(demine.Grid(shape, width, height).size)
    while len(grid := demine.Grid(shape, *size, neighborhood=neighborhood or None)) > width * height:
        if max(size) == 1:
            break
        size[size.index(max(size))] -= 1
    return grid


@st.composite
def grids(draw, largest=6):
    """Any shape with any neighbourhood, sometimes under a mask."""
    sides = st.integers(1, largest)
    kind = draw(st.sampled_from(COMMON_SHAPES) | st.sampled_from(kinds()))
    grid = grid_within(kind, draw(sides), draw(sides))
    if not SHAPES[grid.shape].takes_mask() or draw(st.integers(0, 3)) < 3:
        return grid
    gaps = draw(st.sets(st.integers(0, len(grid) - 1), max_size=len(grid) // 2))
    rows = ("".join("#."[grid.cell(x, y) in gaps] for x in range(grid.width)) for y in range(grid.height))
    return demine.Grid.from_mask("\n".join(rows), grid.shape, neighborhood=grid.neighborhood)


@st.composite
def layouts(draw, largest=6):
    grid = draw(grids(largest))
    return demine.Layout(grid, draw(st.sets(st.integers(0, len(grid) - 1), max_size=len(grid) - 1)))


def number_at(layout, cell):
    return len(layout.mines.intersection(layout.grid.neighbors[cell]))


def reference_positions(shared, name):
    """The entries of a file in the shared positions folder, each with its text read into a Position."""
    entries = [json.loads(line) for line in (shared / "positions" / f"{name}.jsonl").read_text().splitlines()]
    return [entry | {"position": demine.Position.parse(entry["position"])} for entry in entries]


def partly_open(board, is_open, seed=0):
    """A random layout, and the position that shows its safe cells wherever `is_open(x, y)`."""
    board = demine.Board.parse(board)
    grid = board.grid
    shown = {cell for cell in range(len(grid)) if is_open(*grid.coordinates(cell))}
    hidden = [cell for cell in range(len(grid)) if cell not in shown]
    layout = demine.Layout(grid, random.Random(seed).sample(hidden, board.mines))
    return layout, demine.Position(
        board, [number_at(layout, c) if c in shown else None for c in range(len(grid))]
    )


def circuit(shared, name):
    """One of Kaye's circuits as a Position, and what is stated about it."""
    stated = json.loads((shared / "puzzles" / "consistency.json").read_text())[name]
    rows = stated["grid"]
    return demine.Position.parse("\n".join([f"{len(rows[0])}x{len(rows)}x?", *rows])), stated
