"""The games of an `exec:` bot, which are refereed here while it thinks in a process of its own."""

from collections.abc import Generator
from contextlib import ExitStack
from dataclasses import replace

from demine.game.conditions import Conditions
from demine.lab import idle
from demine.lab.bot_game import Observer, Outcome, outcome_of
from demine.players.referee import ForfeitError
from demine.processes.program import ProgramBot


def program_outcomes(
    name: str, conditions: Conditions, seeds: range, limit: float, observer: Observer
) -> Generator[Outcome, None, None]:
    bot = idle.take((name, limit), ProgramBot) or ProgramBot(name, limit)
    with ExitStack() as unless_sound:
        unless_sound.callback(bot.close)
        for seed in seeds:
            before = bot.seconds
            try:
                bot.begin_game(conditions.board, conditions.first_click, seed)
            except ForfeitError as error:
                outcome = Outcome(False, 0.0, error.args)
            else:
                outcome = outcome_of(bot, conditions.game(seed), observer)
            yield replace(outcome, cpu_seconds=bot.seconds - before, lost_process=not bot.is_running)
        unless_sound.pop_all()
    idle.keep((name, limit), bot)
