"""`demine generate`: deal layouts, or puzzles."""

import re
import sys
from collections.abc import Callable, Iterator
from typing import Annotated, TypeVar

import typer

from demine.board.board import Board
from demine.board.checks import short_repr, whole_number
from demine.board.grid import Grid
from demine.board.rng import SEED_BITS, Rng, fresh_seed
from demine.cli.game_options import DIFFICULTY_HELP
from demine.cli.reports.generate import draw_deal, draw_puzzle, print_deal_json, print_puzzle_json
from demine.cli.reports.output import JsonFlag
from demine.cli.reports.progress import ProgressLines, progress_bar
from demine.cli.usage import number_option
from demine.coach.puzzles.wishes import EASIEST, HARDEST, wish_near
from demine.dealing.deal import Deal
from demine.dealing.deal import generate as generate_deal
from demine.dealing.difficulty import Difficulty
from demine.errors import DemineError, InvalidCellError
from demine.lab.benchmark import at_least_one
from demine.relatives.tentaizu.puzzle import Puzzle

Dealt = TypeVar("Dealt")

BOARD_HELP = (
    "A level or a size, such as expert, 30x16/99 or hex:beginner; the word puzzle; or a Tentaizu, such as "
    "tentaizu, tentaizu:9x9/16 or tentaizu:checkerboard:8x7."
)
RATING_HELP = (
    f"How hard a puzzle is, from {EASIEST} to {HARDEST}. Ratings are computed from the reasoning needed, not "
    "measured on people."
)


def generate(
    board: Annotated[str, typer.Argument(help=BOARD_HELP)],
    no_guess: Annotated[
        bool, typer.Option("--no-guess", help="Deal only boards that logic alone can clear.")
    ] = False,
    difficulty: Annotated[str | None, typer.Option(metavar="LEVEL", help=DIFFICULTY_HELP)] = None,
    bbbv: Annotated[
        str | None,
        typer.Option("--3bv", metavar="RANGE", help="Deal only boards with this 3BV, such as 30-40 or 30+."),
    ] = None,
    count: Annotated[int, number_option("How many to make.")] = 1,
    seed: Annotated[int | None, number_option("The same seed gives the same ones.")] = None,
    start: Annotated[
        str | None, typer.Option(metavar="X,Y[,Z]", help="The cell to open first, counted from 0.")
    ] = None,
    rating: Annotated[int | None, number_option(RATING_HELP)] = None,
    as_json: JsonFlag = False,
) -> None:
    """Make boards and print them with their mines, or make puzzles to solve.

    demine generate expert --no-guess
    demine generate puzzle --rating 1200    # a position with safe cells to find
    demine generate tentaizu --count 3
    """
    hardest = None if difficulty is None else Difficulty(difficulty)
    if board.strip().lower() == "puzzle":
        others = {"--start": start, "--no-guess": no_guess, "--difficulty": difficulty, "--3bv": bbbv}
        for option, value in others.items():
            if value not in (None, False):
                raise DemineError(f"{option} does not apply to puzzle: --rating says how hard it is")
        _generate_rated(rating, at_least_one(count, "puzzles"), seed, as_json)
        return
    if rating is not None:
        raise DemineError("--rating applies only to demine generate puzzle")
    kind, _, size = board.partition(":")
    if kind.strip().lower() == "tentaizu":
        if start is not None:
            raise DemineError("--start does not apply to tentaizu: every number is shown from the start")
        if no_guess:
            raise DemineError("--no-guess does not apply to tentaizu: no puzzle ever needs a guess")
        if bbbv is not None:
            raise DemineError("--3bv does not apply to tentaizu: no cell is ever opened")
        _generate_tentaizu(size.strip(), hardest, at_least_one(count, "puzzles"), seed, as_json)
        return
    parsed = Board.parse(board)
    count = at_least_one(count, "layouts")
    cell = None if start is None else _cell_at(parsed.grid, start)

    def deals(seed: int | None) -> Iterator[Deal]:
        for _ in range(count):
            deal = generate_deal(
                parsed, seed=seed, start=cell, no_guess=no_guess, difficulty=hardest, bbbv=bbbv or "any"
            )
            yield deal
            seed = _next_seed(deal.seed)

    show = print_deal_json if as_json else draw_deal
    _print_with_progress(deals(seed), count, "layouts", show)


def _generate_rated(rating: int | None, count: int, seed: int | None, as_json: bool) -> None:
    from demine.cli.reports.puzzles import draw_rated, print_rated_json
    from demine.coach.puzzles.puzzle import Puzzle as Rated
    from demine.coach.puzzles.search import search

    if rating is not None and not EASIEST <= rating <= HARDEST:
        raise DemineError(f"a puzzle's rating is from {EASIEST} to {HARDEST}, not {short_repr(rating)}")

    def puzzles(seed: int) -> Iterator[tuple[Rated, int]]:
        dealt: set[str] = set()
        while len(dealt) < count:
            puzzle = search(wish_near(rating or EASIEST + Rng(~seed).below(HARDEST - EASIEST + 1)), seed)
            assert puzzle is not None, "an endless search finds one"
            if puzzle.code not in dealt:
                dealt.add(puzzle.code)
                yield puzzle, seed
            seed = _next_seed(seed)

    first = fresh_seed() if seed is None else whole_number(seed, "a seed")
    show = print_rated_json if as_json else draw_rated
    _print_with_progress(puzzles(first), count, "puzzles", lambda each: show(*each))


def _generate_tentaizu(
    size: str, difficulty: Difficulty | None, count: int, seed: int | None, as_json: bool
) -> None:
    from demine.relatives.tentaizu.boards import board_named
    from demine.relatives.tentaizu.dealing import deal

    board, show = board_named(size), print_puzzle_json if as_json else draw_puzzle

    def puzzles(seed: int) -> Iterator[tuple[Puzzle, int]]:
        for _ in range(count):
            yield deal(board, difficulty, seed), seed
            seed = _next_seed(seed)

    first = fresh_seed() if seed is None else whole_number(seed, "a seed")
    _print_with_progress(puzzles(first), count, "puzzles", lambda each: show(*each))


def _next_seed(seed: int) -> int:
    """Not the seed plus one, or runs from neighbouring seeds would repeat each other."""
    return int(Rng(seed).fraction() * 2**SEED_BITS)


def _cell_at(grid: Grid, text: str) -> int:
    number = r"\s*-?[0-9]{1,30}\s*"
    match = re.fullmatch(rf"\(?({number}(?:,{number}){{1,2}})\)?", text.strip())
    if not match or (grid.depth > 1 and match[1].count(",") < 2):
        form = "X,Y,Z, such as 3,0,1" if grid.depth > 1 else "X,Y, such as 3,0"
        raise InvalidCellError(f"{short_repr(text)} is not a cell: write {form}")
    return grid.cell(*map(int, match[1].split(",")))


def _print_with_progress(
    deals: Iterator[Dealt], count: int, what: str, show: Callable[[Dealt], None]
) -> None:
    bar = progress_bar(elapsed=True)
    task, lines = bar.add_task("Dealing", total=count), ProgressLines(bar)
    with bar:
        for done, deal in enumerate(deals, 1):
            if sys.stdout.isatty():
                # From here on the layouts themselves show the progress.
                bar.stop()
            show(deal)
            bar.advance(task)
            lines.tell(f"{done:,} of {count:,} {what}")
