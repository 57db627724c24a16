"""A bot's games in a process of its own, so that a crash or a hang costs one game."""

import json
import multiprocessing.spawn
import os
import pickle
import re
from collections.abc import Generator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from traceback import FrameSummary
from typing import Any

from demine.errors import InvalidPlayerError, NoFairBoardError
from demine.game.conditions import Conditions
from demine.lab import idle
from demine.lab.bot_game import Observer, Outcome
from demine.lab.packed_bot import PackedBot
from demine.players.referee import LEAST_SECONDS_TO_LOAD, place_of, trace_of, without_demine
from demine.processes.child import Child, how_it_ended

_FRAME = re.compile(r'  File "(.*)", line (\d+) in (.*)')
_ESCAPE = re.compile(r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4}|U00(?:0[0-9a-f]|10)[0-9a-f]{4})")


class _EndedError(Exception):
    """The process is gone. The arguments are those of a ForfeitError."""


class BotProcess:
    def __init__(self, bot: PackedBot) -> None:
        self.bot = bot
        self.is_batched = False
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
        self.is_batched = details[0]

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
    bot: PackedBot, conditions: Conditions, seeds: range, limit: float, keep: int, observer: Observer
) -> Generator[Outcome, None, None]:
    """Each seed's game. The observer hears the moves until `keep` games have been lost."""
    alone = False
    while seeds:
        loaded = idle.take(bot, BotProcess)
        process = loaded or BotProcess(bot)
        with ExitStack() as unless_sound:
            unless_sound.callback(process.close)
            if loaded is None:
                process.load(limit)
            alone |= len(seeds) == 1
            process.send(conditions, seeds, limit, keep, alone)
            try:
                while (answer := process.receive(limit))[0] != "ready":
                    if answer[0] == "undealt":
                        raise NoFairBoardError(*answer[1:])
                    if answer[0] == "move":
                        observer.moved(answer[1])
                        continue
                    _, won, cpu_seconds, forfeit = answer
                    seeds, keep = seeds[1:], keep - (not won)
                    yield Outcome(won, cpu_seconds, forfeit and tuple(forfeit), process.is_batched)
            except _EndedError as ended:
                if process.is_batched and not alone:
                    # Any game of the batch may be to blame, or only its size, so each is played again alone.
                    alone = True
                    observer.cells.clear()
                elif seeds:
                    seeds, keep = seeds[1:], keep - 1
                    yield Outcome(False, 0.0, ended.args, lost_process=True)
            else:
                unless_sound.pop_all()
                idle.keep(bot, process)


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
    cause = f"crashed its process, with status {status}" if frames and status >= 0 else how_it_ended(status)
    cause += place
    return cause, cause, trace


def _unescaped(text: str) -> str:
    """The fault handler writes only ASCII."""
    return _ESCAPE.sub(lambda found: chr(int(found[1][1:], 16)), text)


def _unescaped_path(text: str) -> str:
    # It leaves backslashes as they are, so a Windows folder such as \xeb1 could look like an escape.
    return text if os.path.exists(text) else _unescaped(text)  # noqa: PTH110 - Path raises for a long name
