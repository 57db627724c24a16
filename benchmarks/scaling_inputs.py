"""The second table of scaling.py: each function makes an input at `scale` times its usual size, and a job."""

import json
import random
import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import mkdtemp

import gymnasium
import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from app_support import LocalHost
from ordeals import backups, uploads
from race_support import RacePage, latest_start
from screenshot_support import desktop, drawn, framed, midgame, rows_of

import demine
import demine.gym
from demine.app.race.round import COUNTDOWN_MS
from demine.coach.puzzles.scores import RATED
from demine.game.mouse_path import checked_path
from demine.game.record import Record
from demine.processes.program import ProgramBot
from demine.shell import typed

Job = Callable[[], object]

BOARDS = {1: "30x16/99", 10: "70x69/996"}
FIRST_COVERED = """\
import sys
for line in sys.stdin:
    if line.startswith(("demine", "game", "move")):
        print(0 if line.startswith("move") else "ready", flush=True)
"""


def layout_at(scale: int) -> demine.Layout:
    return demine.generate(demine.Board.parse(BOARDS[scale]), seed=1).layout


def reading(data: str | bytes, path: Path, is_right: Callable[..., bool]) -> Job:
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    assert is_right(demine.read(path)), f"{path.name} was misread"
    return partial(demine.read, path)


def screenshot(position: demine.Position, image: object, folder: Path) -> Job:
    data = uploads.encoded(image, "PNG", compress_level=1)
    return reading(data, folder / "shot.png", lambda read: read.numbers == position.numbers)


def screenshot_pixels(scale: int, folder: Path) -> Job:
    position, zoom = midgame(BOARDS[1], rounds=6), scale**0.5
    size, board = (round(1920 * zoom), round(1080 * zoom)), drawn(rows_of(position), pitch=24 * zoom)
    return screenshot(position, desktop(size, board, (size[0] * 11 // 20, size[1] // 2)), folder)


def screenshot_cells(scale: int, folder: Path) -> Job:
    position = midgame(BOARDS[scale], rounds=6 * round(scale**0.5))
    return screenshot(position, framed(rows_of(position)), folder)


def archive(scale: int, folder: Path) -> Job:
    (path := folder / "games.zip").write_bytes(
        uploads.zipped(uploads.replay(folder, seed) for seed in range(20 * scale))
    )
    return partial(demine.read_many, path)


def backup(scale: int, folder: Path) -> Job:
    backups.add_history(folder, range(50 * scale))

    def job() -> None:
        with backups.in_folder(folder):
            backups.succeed("backup", folder / "games.demine", "--force")

    return job


def restore(scale: int, folder: Path) -> Job:
    backup(scale, folder)()

    def job() -> None:
        with backups.in_folder(mkdtemp(dir=folder)):
            backups.succeed("restore", folder / "games.demine")

    return job


def race(scale: int, folder: Path) -> Job:
    """From the lobby to the standings. Everyone opens five cells a second, and only one page listens."""

    def job() -> None:
        with LocalHost(folder=Path(mkdtemp(dir=folder))) as host:
            code, pages = host.call("races.create", settings={"mode": "plain", "rounds": 1}), []
            pages.append(organiser := RacePage(host, code))
            for racer in range(25 * scale - 1):
                pages.append(RacePage(host, code, host.guest(str(racer))))
                pages[-1].send = lambda message: None
                pages[-1].received = pages[-1].replies = None
            organiser.ask("start")
            host.wait(COUNTDOWN_MS / 1000 + 0.1)
            safe = sorted(set(range(81)) - latest_start(host.store.database.path).layout.mines)
            for seq, cell in enumerate(safe, 2):
                move = json.dumps({"seq": seq, "type": "open", "game": organiser.state["game"], "cell": cell})
                for page in pages:
                    page._outbox.put_nowait(move)  # noqa: SLF001 - its own way would wait for the answer
                host.wait(0.2)
            host.wait(2)
            assert len(organiser.standings) == len(pages)

    return job


def notation(scale: int, folder: Path, text_of: Callable[[list[str]], str]) -> Job:
    position = midgame(BOARDS[scale], rounds=6 * round(scale**0.5))
    rows = [row.replace("F", "H") for row in rows_of(position)]
    return reading(text_of(rows), folder / "position", lambda read: read.numbers == position.numbers)


def other_marks(rows: list[str]) -> str:
    return "\n".join(" ".join(row).replace("0", ".").replace("H", "x") for row in rows)


def nested_lists(rows: list[str]) -> str:
    return str([[-1 if mark == "H" else int(mark) for mark in row] for row in rows])


def layout_file(scale: int, folder: Path, text_of: Callable[[int, int, list[bool]], str]) -> Job:
    layout = layout_at(scale)
    is_mine = [cell in layout.mines for cell in range(len(layout.grid))]
    text = text_of(layout.grid.width, layout.grid.height, is_mine)
    return reading(text, folder / "layout", lambda read: read.mines == layout.mines)


def minegauler(width: int, height: int, is_mine: list[bool]) -> str:
    spots = [[cell % width, cell // width] for cell, mine in enumerate(is_mine) if mine]
    return json.dumps({"type": "regular", "x_size": width, "y_size": height, "mine_coords": spots})


def tatham_save(width: int, height: int, is_mine: list[bool]) -> str:
    digits = np.packbits(is_mine).tobytes().hex()[: (len(is_mine) + 3) // 4]
    fields = {"SAVEFILE": "Simon Tatham's Portable Puzzle Collection", "GAME": "Mines"}
    fields |= {"CPARAMS": f"{width}x{height}", "DESC": f"u{digits}"}
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in fields.items())


def stars(width: int, height: int, is_mine: list[bool]) -> str:
    return "\n".join("".join(".*"[mine] for mine in is_mine[y * width :][:width]) for y in range(height))


def mouse_path(scale: int, folder: Path) -> Job:
    """From a stored game to a replay file. Each point is 8 ms and a pixel on, and the next goes back."""
    record = backups.random_game(random.Random(0)).record
    path = checked_path("QCCQDD" * (5_000 * scale // len(record.moves)))
    text = str(replace(record, moves=tuple(replace(move, path=path) for move in record.moves)))
    return lambda: demine.write(demine.Replay.of(Record.parse(text)), folder / "game.evf")


def puzzle_history(scale: int, folder: Path) -> Job:
    """An answer, the scores and the queue of drills."""
    with LocalHost(folder=folder) as host, host.store.transaction():
        for number in range(1_000 * scale):
            host.store.database.execute(
                "INSERT INTO puzzles VALUES (1, ?1, ?2, 1200, ?1, ?3, 1200, 0, 1 - ?3, ?1)",
                *(number, RATED, number % 3 > 0),
            )
    host, rng = LocalHost(folder=folder), random.Random(0)
    store = host.store.of()

    def job() -> None:
        store.puzzles.answer(str(rng.random()), 1200, is_solved=True, now=0)
        store.puzzles.scores()
        store.drills.queue(now=2**62)

    return job


def contest(scale: int, folder: Path) -> Job:
    (entries := folder / "bots").mkdir()
    for number in range(2 * scale):
        bot = "def choose(position):\n    return position.numbers.index(None)\n"
        (entries / f"bot{number}.py").write_text(bot)

    def job() -> None:
        with backups.in_folder(folder):
            backups.succeed("bench", "beginner", "--player", entries, "--games", 200, "--workers", 1)

    return job


def program(scale: int, folder: Path) -> Job:
    """The bot's start, the board's description and 1,000 moves."""
    position = midgame(BOARDS[scale])

    def job() -> None:
        with closing(ProgramBot("exec:" + typed(sys.executable, "-ISc", FIRST_COVERED), 60)) as bot:
            bot.begin_game(position.board, demine.FirstClick.SAFE, 0)
            for _ in range(1_000):
                bot(position)

    return job


def vector_environment(scale: int, folder: Path) -> Job:
    actions = np.random.default_rng(0).integers(480, size=(100, 256 * scale))

    def job() -> None:
        envs = gymnasium.make_vec("demine/Minesweeper-v0", 256 * scale, board="expert")
        envs.reset(seed=0)
        for each in actions:
            envs.step(each)

    return job


def fewest_clicks(scale: int, folder: Path) -> Job:
    return partial(demine.fewest_clicks, layout_at(scale))


def forced_guess(board: demine.Board, seed: int, open_share: float) -> demine.Position | None:
    """The first that logic leaves once that share is open. Before then, luck goes on where logic cannot."""
    layout = demine.generate(board, seed=seed).layout
    game, covered = demine.Game.from_layout(layout), set(range(len(layout.grid))) - layout.mines
    most_covered = (1 - open_share) * len(covered)
    while covered and ((cells := demine.analyze(game.position).safe) or len(covered) > most_covered):
        for cell in cells or [min(covered)]:
            covered.difference_update(game.open(cell))
    return game.position if covered else None


def best_guess(scale: int, folder: Path) -> Job:
    """`demine solve`, on an early guess and a late one from each of two games."""
    board, paths = demine.Board.parse(BOARDS[scale]), []
    for seed, open_share in product((1, 2), (0.001, 0.5)):
        if position := forced_guess(board, seed, open_share):
            paths.append(folder / f"{len(paths)}.mine")
            demine.write(position, paths[-1])
    return lambda: [backups.succeed("solve", path, "--json") for path in paths]


INPUTS: dict[str, Callable[[int, Path], Job]] = {
    "shot-pixels": screenshot_pixels,
    "shot-cells": screenshot_cells,
    "zip": archive,
    "backup": backup,
    "restore": restore,
    "race": race,
    "other-marks": partial(notation, text_of=other_marks),
    "lists": partial(notation, text_of=nested_lists),
    "minegauler": partial(layout_file, text_of=minegauler),
    "tatham-save": partial(layout_file, text_of=tatham_save),
    "stars": partial(layout_file, text_of=stars),
    "mouse-path": mouse_path,
    "puzzles": puzzle_history,
    "contest": contest,
    "exec-bot": program,
    "vector": vector_environment,
    "clicks": fewest_clicks,
    "best-guess": best_guess,
}
