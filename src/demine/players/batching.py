"""Bots that take many positions in one call, as a neural network wants to."""

import inspect
from collections.abc import Callable, Iterable
from functools import partial
from typing import SupportsIndex, TypeVar, cast

from demine.board.checks import short_repr
from demine.errors import InvalidPlayerError

BatchedPlayer = Callable[..., Iterable[SupportsIndex]]
Bot = TypeVar("Bot", bound=BatchedPlayer)

_MARK = "demine_batched"


def batched(bot: Bot) -> Bot:
    """Mark a bot that takes a list of positions, and returns the cell to open in each."""
    if not callable(bot):
        raise InvalidPlayerError(f"a batched bot is a function, not {short_repr(bot)}")
    # A function stays itself, so that it still pickles by its name. A bound method takes no attribute.
    marked = bot if inspect.isfunction(bot) else partial(bot)
    setattr(marked, _MARK, True)
    return cast(Bot, marked)


def is_batched(bot: object) -> bool:
    """The mark may be on the function, on an object's `__call__`, or inside a `partial`."""
    if any(getattr(each, _MARK, False) is True for each in (bot, type(bot).__call__)):
        return True
    return isinstance(bot, partial) and is_batched(bot.func)
