"""The rule sets that the one engine plays by."""

from dataclasses import dataclass

from demine.board.checks import short_repr
from demine.board.first_click import FirstClick
from demine.errors import InvalidBoardError


@dataclass(frozen=True)
class Rules:
    name: str
    first_click: FirstClick
    """The rule in force unless the player picks another."""
    flags_protect: bool
    """Whether a flag keeps its cell from being opened, by a click or by the flood fill."""
    chords: bool
    win_flags_mines: bool
    waits_for_go: bool = False
    """Whether a button starts the clock and play, rather than the first opened cell."""
    end_shows_every_mine: bool = False
    """Whether right flags give way to their mines when the game ends."""


CLASSIC = Rules("classic", FirstClick.SAFE, flags_protect=True, chords=True, win_flags_mines=True)
NETLOGO = Rules(
    "netlogo",
    FirstClick.ANY,
    flags_protect=False,
    chords=False,
    win_flags_mines=False,
    waits_for_go=True,
    end_shows_every_mine=True,
)
RULES = {rules.name: rules for rules in (CLASSIC, NETLOGO)}


def rules_named(name: str) -> Rules:
    if not isinstance(name, str) or name not in RULES:
        raise InvalidBoardError(f"unknown rules {short_repr(name)}; the rule sets are {', '.join(RULES)}")
    return RULES[name]
