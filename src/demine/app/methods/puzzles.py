"""Dealing and judging puzzles. The call that judges an answer also counts it, so no page can dodge one."""

from dataclasses import dataclass

from msgspec import Struct

from demine.app.host import Work
from demine.app.methods.lessons import Calls, Standing, standing
from demine.app.player import Player
from demine.app.registry import method
from demine.board.rng import fresh_seed
from demine.coach.puzzles.puzzle import puzzle_named
from demine.coach.puzzles.scores import LINK, PuzzleScores
from demine.coach.puzzles.search import search
from demine.coach.puzzles.wishes import Wish, wish_in
from demine.solver.steps import Step

# On the site one worker runs every job, so a move can have to wait for this many.
GAMES_IN_A_JOB = 4


@dataclass(frozen=True)
class PuzzleEnding:
    """What is kept back until a try has been solved, missed or given up."""

    is_solved: bool
    rating: int
    pattern: str
    solution: list[Step]


class FirstTry(Struct):
    """The one that counts."""

    is_this_one: bool
    is_solved: bool
    mode: str
    change: int
    """To the rating or the streak."""


class PlayedPuzzle(Struct):
    standing: Standing
    ending: PuzzleEnding | None
    first_try: FirstTry | None
    dealt_in: str
    """The mode in which it waits for an answer, even if it was opened by its link."""
    scores: PuzzleScores


@method
async def deal(player: Player, mode: str) -> str:
    """The code of the player's puzzle in a mode, which stays the same until it is answered."""
    puzzles = player.store.puzzles
    while True:
        wish = wish_in(mode, puzzles.scores())
        if waiting := puzzles.unanswered(mode):
            return waiting.code
        if dealt := puzzles.deal_spare(mode, wish):
            return dealt.code
        await _look_for(player, "lesson", wish)


@method
async def prepare(player: Player, mode: str) -> None:
    """Have the next puzzle ready, whichever way the present one goes."""
    puzzles = player.store.puzzles
    scores, waiting = puzzles.scores(), puzzles.unanswered(mode)
    outcomes = [scores.after(mode, waiting.rating, each) for each in (True, False)] if waiting else [scores]
    for wish in [wish_in(mode, outcome) for outcome in outcomes]:
        while not puzzles.has_spare(wish):
            await _look_for(player, "background", wish)


@method
async def play(player: Player, code: str, moves: Calls = (), gives_up: bool = False) -> PlayedPuzzle:
    puzzles = player.store.puzzles
    stands, ending = await player.run("lesson", _judge, code, moves, gives_up)
    now = player.host.clock.unix_ms()
    is_first = ending is not None and puzzles.answer(code, ending.rating, is_solved=ending.is_solved, now=now)
    met = puzzles.met(code)
    if met and met.solved is not None:
        first_try = FirstTry(is_first, met.solved, met.mode, met.change)
        return PlayedPuzzle(stands, ending, first_try, LINK, puzzles.scores())
    return PlayedPuzzle(stands, ending, None, met.mode if met else LINK, puzzles.scores())


async def _look_for(player: Player, work: Work, wish: Wish) -> None:
    if found := await player.run(work, _search, wish, fresh_seed()):
        player.store.puzzles.add_spare(*found)


def _search(wish: Wish, seed: int) -> tuple[str, int, str] | None:
    puzzle = search(wish, seed, GAMES_IN_A_JOB)
    return (puzzle.code, puzzle.rating, puzzle.pattern) if puzzle else None


def _judge(code: str, moves: Calls, gives_up: bool) -> tuple[Standing, PuzzleEnding | None]:
    puzzle = puzzle_named(code)
    stands = standing(puzzle.exercise, moves, is_test=True)
    has_slipped = stands.verdict is not None and stands.verdict.outcome != "right"
    is_solved = stands.found == stands.wanted and not has_slipped
    if not (is_solved or has_slipped or gives_up):
        return stands, None
    return stands, PuzzleEnding(is_solved, puzzle.rating, puzzle.pattern, puzzle.steps())
