"""The chance of each value under each card, as the dealer would have it.

A level picks one of its configurations, and then one of the boards that its caps accept, all equally likely.
That leaves out the 1000th shuffle, which stands even if refused. Every configuration accepts over a third
of its shuffles, so for clues that an accepted board fits this moves no chance by as much as 1e-160.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import TypedDict

from demine.board.checks import plural
from demine.errors import ImpossiblePositionError, InvalidPositionError
from demine.relatives.flip.cards import BOMB, CARDS, LINES, SIDE, VALUES, Clue, accepted_boards
from demine.relatives.flip.counting import Traits, fillings, weigh
from demine.relatives.flip.levels import LEVELS, TOP_LEVEL, Configuration


@dataclass(frozen=True)
class Odds:
    chances: list[list[Fraction]]
    """Of a bomb, a 1, a 2 and a 3, for each card."""
    boards: int
    levels: list[int]
    """Those that can deal one of the boards."""
    best: int | None
    """Of the covered cards that may be a 2 or a 3, the safest, and then the likeliest to be one."""
    useless: list[int]
    """The covered cards that cannot be."""


class CardOdds(TypedDict):
    """`Odds` as the page gets them."""

    chances: list[list[float]]
    boards: int
    levels: list[int]
    best: int | None
    useless: list[int]


class CluesProblem(TypedDict):
    problem: str
    lines: list[int]


def odds_of(
    clues: Sequence[Clue], seen: Sequence[int | None], level: int | None, threes: int | None = None
) -> Odds:
    """With no level, all eight are equally likely before the clues are seen. `threes` picks one mix."""
    _check_form(clues, seen, level)
    _check_lines(clues, seen)
    dealers = _dealers(clues, list(LEVELS) if level is None else [level])
    if threes is not None:
        dealers = _with_threes(dealers, threes)
    scale = lcm(*(accepted_boards(configuration) for _, configuration in dealers))

    def weight_of(traits: Traits) -> int:
        return sum(scale // accepted_boards(each) for _, each in dealers if _deals(each, traits))

    boards, weights = weigh(clues, seen, weight_of)
    total = sum(weights[0])
    if not total:
        raise ImpossiblePositionError(_why_none(seen, level, fits_another_mix=bool(boards)))
    chances = [[Fraction(weight, total) for weight in card] for card in weights]
    covered = [card for card in range(CARDS) if seen[card] is None]
    useful = {card: chance for card in covered if (chance := sum(chances[card][2:]))}
    return Odds(
        chances,
        boards=sum(count for traits, count in boards.items() if weight_of(traits)),
        levels=sorted({at for at, each in dealers if any(_deals(each, traits) for traits in boards)}),
        best=min(useful, key=lambda card: (chances[card][BOMB], -useful[card]), default=None),
        useless=[card for card in covered if card not in useful],
    )


def answer(
    clues: list[list[int]], cards: list[int | None], level: int | None = None, threes: int | None = None
) -> CardOdds | CluesProblem:
    """For the page. Clues that no board fits are usual while they are being typed, so that is no error."""
    if any(len(clue) != len(Clue._fields) for clue in clues):
        raise InvalidPositionError("a clue is a total and a number of bombs")
    try:
        odds = odds_of([Clue(*clue) for clue in clues], cards, level, threes)
    except ImpossiblePositionError as error:
        return {"problem": str(error), "lines": list(error.clues)}
    return {
        "chances": [list(map(float, card)) for card in odds.chances],
        "boards": odds.boards,
        "levels": odds.levels,
        "best": odds.best,
        "useless": odds.useless,
    }


def _deals(configuration: Configuration, traits: Traits) -> bool:
    """For a configuration that has the clues' bombs and total."""
    return configuration.threes == traits.threes and configuration.accepts(
        traits.most_free_in_a_line, traits.free
    )


def _sum(clues: Sequence[Clue]) -> Clue:
    return Clue(sum(clue.total for clue in clues), sum(clue.bombs for clue in clues))


def _dealers(clues: Sequence[Clue], levels: list[int]) -> list[tuple[int, Configuration]]:
    """The configurations that have the clues' bombs and total, each with its level."""
    whole = _sum(clues[:SIDE])
    matching = [
        (level, each)
        for level, configurations in LEVELS.items()
        for each in configurations
        if whole == (CARDS - each.bombs + each.twos + 2 * each.threes, each.bombs)
    ]
    if dealers := [(level, each) for level, each in matching if level in levels]:
        return dealers
    mix = f"{plural(whole.bombs, 'bomb')} with a total of {whole.total}"
    if not matching:
        raise ImpossiblePositionError(f"no level deals {mix}")
    others = " or ".join(map(str, sorted({level for level, _ in matching})))
    raise ImpossiblePositionError(f"level {levels[0]} never deals {mix}: try level {others}")


def _with_threes(dealers: list[tuple[int, Configuration]], threes: int) -> list[tuple[int, Configuration]]:
    if kept := [(level, each) for level, each in dealers if each.threes == threes]:
        return kept
    possible = " or ".join(map(str, sorted({each.threes for _, each in dealers})))
    raise ImpossiblePositionError(f"with these clues the number of threes is {possible}, not {threes}")


def _check_form(clues: Sequence[Clue], seen: Sequence[int | None], level: int | None) -> None:
    if len(clues) != len(LINES):
        raise InvalidPositionError(f"there must be {len(LINES)} clues: the rows and then the columns")
    if len(seen) != CARDS or any(value is not None and value not in VALUES for value in seen):
        raise InvalidPositionError(f"there must be {CARDS} cards, each covered or from 0 to 3")
    if level is not None and level not in LEVELS:
        raise InvalidPositionError(f"the level must be from 1 to {TOP_LEVEL}")


def _check_lines(clues: Sequence[Clue], seen: Sequence[int | None]) -> None:
    for index, (line, clue) in enumerate(zip(LINES, clues, strict=True)):
        name, others = f"{'row' if index < SIDE else 'column'} {index % SIDE + 1}", SIDE - clue.bombs
        bombs = plural(clue.bombs, "bomb")
        if not 0 <= others <= SIDE:
            problem = f"{name} can have from 0 to {SIDE} bombs, not {clue.bombs}"
        elif not others <= clue.total <= 3 * others:
            span = f"from {others} to {3 * others}" if others else "0"
            problem = f"with {bombs}, {name} must total {span}, not {clue.total}"
        elif not any(
            all(seen[card] in (None, value) for card, value in zip(line, values, strict=True))
            for values in fillings(clue)
        ):
            problem = f"the cards turned in {name} do not fit a total of {clue.total} with {bombs}"
        else:
            continue
        raise ImpossiblePositionError(problem, (index,))
    rows, columns = _sum(clues[:SIDE]), _sum(clues[SIDE:])
    if rows.total != columns.total:
        raise ImpossiblePositionError(f"the rows total {rows.total}, but the columns total {columns.total}")
    if rows.bombs != columns.bombs:
        raise ImpossiblePositionError(
            f"the rows have {plural(rows.bombs, 'bomb')}, but the columns have {columns.bombs}"
        )


def _why_none(seen: Sequence[int | None], level: int | None, fits_another_mix: bool) -> str:
    given = "these clues and cards" if any(value is not None for value in seen) else "these clues"
    if not fits_another_mix:
        return f"no board fits {given}: each line is possible, but not all of them together"
    dealer = "any level" if level is None else f"level {level}"
    why = "it would need another mix of cards, or too many 2s and 3s in lines with no bomb"
    return f"no board that {dealer} deals fits {given}: {why}"
