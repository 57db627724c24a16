"""A bot's games in a process of its own, so that a crash or a hang costs one game."""

import json
import multiprocessing.spawn
import os
import pickle
import re
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from traceback import FrameSummary
from typing import Any

from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.errors import InvalidPlayerError
from demine.lab.bot_game import Outcome
from demine.lab.packed_bot import PackedBot
from demine.players.referee import LEAST_SECONDS_TO_LOAD, place_of, trace_of, without_demine
from demine.processes.child import Child

# A cluster's worker is not told when a run is over, so a process that waits this long is ended.
IDLE_SECONDS = 10

_FRAME = re.compile(r'  File "(.*)", line (\d+) in (.*)')
_ESCAPE = re.compile(r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4}|U00(?:0[0-9a-f]|10)[0-9a-f]{4})")

_idle: dict["BotProcess", threading.Timer] = {}
_idle_lock = threading.Lock()


class _EndedError(Exception):
    """The process is gone. The arguments are those of a ForfeitError."""


class BotProcess:
    def __init__(self, bot: PackedBot) -> None:
        self.bot = bot
        self._cleanup = ExitStack()
        folder = None
        if bot.files:
            temporary = TemporaryDirectory(prefix="demine-bot-", ignore_cleanup_errors=True)
            folder = self._cleanup.enter_context(temporary)
            bot.unpack(Path(folder))
        self._child = Child("demine.lab.bot_game", folder=folder)
        self._cleanup.callback(self._child.close)

    @property
    def is_running(self) -> bool:
        return self._child.is_running

    def close(self) -> None:
        self._cleanup.close()

    def load(self, limit: float) -> None:
        bot, surroundings = self.bot, {}
        if bot.pickled:
            # What multiprocessing tells a new process, so that it finds a function of the main script.
            known = multiprocessing.spawn.get_preparation_data("bot")
            surroundings = {key: known[key] for key in known if key.startswith(("sys_", "init_main"))}
        self.send(bot.name, bot.pickled, surroundings, limit)
        try:
            word, *details = self.receive(max(limit, LEAST_SECONDS_TO_LOAD))
        except _EndedError as ended:
            raise InvalidPlayerError(f"cannot load {bot.name}: it {ended.args[1]}") from None
        if word != "ready":
            raise InvalidPlayerError(details[0])

    def send(self, *request: object) -> None:
        self._child.send(pickle.dumps(request))

    def receive(self, limit: float) -> list[Any]:
        """The next answer. The process keeps the time limit itself, which is needed here only to quote."""
        last_words = []
        while line := self._child.read_line():
            if line.startswith(b"[") and line.rstrip().endswith(b"]"):
                return list(json.loads(line))
            last_words.append(line.decode(errors="replace").rstrip())
        raise _EndedError(*_cause_of_death(last_words, self._child.wait(), limit))


def guarded_outcomes(
    bot: PackedBot,
    board: Board,
    first_click: FirstClick,
    seeds: range,
    limit: float,
    keep: int,
    moved: Callable[[int], None],
) -> Iterator[Outcome]:
    """Each seed's game. `moved` hears the moves until `keep` games have been lost."""
    while seeds:
        loaded = _take_idle(bot)
        process = loaded or BotProcess(bot)
        with ExitStack() as unless_sound:
            unless_sound.callback(process.close)
            if loaded is None:
                process.load(limit)
            process.send(board, first_click, seeds, limit, keep)
            try:
                while (answer := process.receive(limit))[0] != "ready":
                    if answer[0] == "move":
                        moved(answer[1])
                        continue
                    _, won, cpu_seconds, forfeit = answer
                    seeds, keep = seeds[1:], keep - (not won)
                    yield Outcome(won, cpu_seconds, forfeit and tuple(forfeit))
            except _EndedError as ended:
                if seeds:
                    seeds, keep = seeds[1:], keep - 1
                    yield Outcome(False, 0.0, ended.args)
            else:
                unless_sound.pop_all()
                _keep_idle(process)


def dismiss_idle() -> None:
    for process in list(_idle):
        _dismiss(process)


def _keep_idle(process: BotProcess) -> None:
    timer = threading.Timer(IDLE_SECONDS, _dismiss, [process])
    timer.daemon = True
    with _idle_lock:
        _idle[process] = timer
    timer.start()


def _take_idle(bot: PackedBot) -> BotProcess | None:
    with _idle_lock:
        process = next((each for each in _idle if each.bot == bot and each.is_running), None)
        if process is not None:
            _idle.pop(process).cancel()
    return process


def _dismiss(process: BotProcess) -> None:
    with _idle_lock:
        timer = _idle.pop(process, None)
    if timer is not None:
        timer.cancel()
        process.close()


def _cause_of_death(last_words: list[str], status: int, limit: float) -> tuple[str, str, str]:
    """Read the fault handler's report, in which the main thread is last and its innermost frame first."""
    frames: list[FrameSummary] = []
    for line in last_words:
        if found := _FRAME.fullmatch(line):
            frames.insert(0, FrameSummary(_unescaped_path(found[1]), int(found[2]), _unescaped(found[3])))
        elif line.startswith("Thread "):
            frames.clear()
    frames = without_demine(frames)
    place, trace = place_of(frames), trace_of(frames)
    if any("Timeout (" in line for line in last_words):
        return "time", f"did not return within the time limit of {limit:g} s{place}", trace
    if status < 0:
        cause = f"crashed its process: {signal.strsignal(-status) or f'signal {-status}'}{place}"
    else:
        cause = f"{'crashed' if frames else 'ended'} its process, with status {status}{place}"
    return cause, cause, trace


def _unescaped(text: str) -> str:
    """The fault handler writes only ASCII."""
    return _ESCAPE.sub(lambda found: chr(int(found[1][1:], 16)), text)


def _unescaped_path(text: str) -> str:
    # It leaves backslashes as they are, so a Windows folder such as \xeb1 could look like an escape.
    return text if os.path.exists(text) else _unescaped(text)  # noqa: PTH110 - Path raises for a long name
