"""Small positions in which a lesson's technique is the easiest way on."""

from collections.abc import Iterator
from functools import lru_cache

from demine.board.board import Board
from demine.board.checks import short_repr
from demine.board.codes import COVERED, MAX_NUMBER, cells_with
from demine.board.first_click import FirstClick
from demine.board.grid import Grid
from demine.board.layout import Layout
from demine.board.position import Position
from demine.board.rng import Rng
from demine.coach.exercises import Aim, Attempt, Exercise, by_one_number, deductions
from demine.coach.lessons import Lesson, course, wall_of
from demine.dealing.plain import deal
from demine.errors import InvalidBoardError
from demine.solver.analysis import analyze
from demine.solver.proofs import steps_of
from demine.solver.steps import Technique

MOST_DEALS = 10_000
MOST_WANTED = 4
# Little enough for a learner to take in at once.
MOST_IN_QUESTION = 12
MOST_CERTAIN = 7
SHORT_REASON = 300
# A lesson's grid is its shape's beginner grid, with each side cut to this share.
WIDTH, HEIGHT = 0.64, 0.56
SHORTEST_SIDE = 3
MOST_CELLS = 36
DENSITY = 0.22

Proposals = Iterator[tuple[Position, Layout]]


@lru_cache(maxsize=64)
def exercise_for(name: str, shape: str, seed: int) -> Exercise:
    lessons = {lesson.name: lesson for lesson in course(shape)}
    if name not in lessons:
        raise InvalidBoardError(f"unknown lesson {short_repr(name)}; the lessons are {', '.join(lessons)}")
    lesson, rng = lessons[name], Rng(seed)
    grid = _small_grid(shape)
    wall = wall_of(shape) if lesson.along_wall else None
    for deals in range(MOST_DEALS):
        # Some grids seldom have a short reason, and a longer one is better than a wait.
        longest = SHORT_REASON + 2 * deals
        for position, layout in _wall(*wall, rng) if wall else _game(grid, lesson, rng):
            if certain := _certain_cells(position, layout, lesson, longest):
                return Exercise(position, layout, lesson.aim, min(len(certain), MOST_WANTED))
    raise InvalidBoardError("no position for this lesson was found: try another")


def _small_grid(shape: str) -> Grid:
    width, *others = Board.parse(f"{shape}:beginner").grid.size
    sides = [WIDTH * width, *(HEIGHT * other for other in others)]
    size = [max(round(side), SHORTEST_SIDE) for side in sides]
    while len(grid := Grid(shape, *size)) > MOST_CELLS:
        size[size.index(max(size))] -= 1
    return grid


def _wall(grid: Grid, first: int, rng: Rng) -> Proposals:
    """Open ground with a straight edge, and mines only beyond it."""
    layout = Layout(grid, [cell for cell in range(first, len(grid)) if rng.below(5) < 2])
    numbers = [layout.codes[cell] if cell < first else None for cell in range(len(grid))]
    yield Position(Board(grid, None), numbers), layout


def _game(grid: Grid, lesson: Lesson, rng: Rng) -> Proposals:
    """The moments of a well played and lucky game at which a lesson could begin."""
    is_first = lesson.technique is Technique.ONE_NUMBER
    start, rule = rng.below(len(grid)), FirstClick.OPENING if is_first else FirstClick.SAFE
    total = round(DENSITY * len(grid))
    if is_first and total + len(grid.neighbors[start]) >= len(grid):
        return
    layout = Layout(grid, deal(Board(grid, total), rule, start, rng))
    attempt = Attempt(Exercise(Position(Board(grid, None), [None] * len(grid)), layout, Aim.BOTH, 0))
    cells = {start}
    while True:
        for cell in cells:
            attempt.settle(cell, cell in layout.mines)
        position = attempt.position
        mines, safe = by_one_number(position)
        if is_first:
            yield position, layout
        if cells := mines or safe:
            continue
        analysis = analyze(position)
        if cells := set(analysis.safe | analysis.mines - position.known_mines):
            yield position, layout
            continue
        guesses = [cell for cell in cells_with(position.codes, COVERED) if cell not in layout.mines]
        if is_first or not guesses:
            return
        if lesson.technique is Technique.MINE_TOTAL:
            yield Position.from_codes(layout.board, position.codes), layout
        cells = {guesses[rng.below(len(guesses))]}


def _certain_cells(position: Position, layout: Layout, lesson: Lesson, longest: int) -> set[int]:
    """What a learner could find for the task, or nothing if the position does not suit the lesson."""
    codes, neighbors = position.codes, position.board.grid.neighbors
    covered, has_total = cells_with(codes, COVERED), position.board.mines is not None
    in_question = [c for c in covered if has_total or any(codes[n] <= MAX_NUMBER for n in neighbors[c])]
    if len(in_question) > MOST_IN_QUESTION or has_total != (lesson.technique is Technique.MINE_TOTAL):
        return set()
    mines, safe = by_one_number(position)
    if lesson.aim is Aim.MINES:
        # This lesson comes before flags are explained.
        certain = set() if position.known_mines else mines
    elif lesson.aim is Aim.SAFE:
        certain = set() if mines else safe
    else:
        analysis = analyze(position)
        certain = set(analysis.safe | analysis.mines - position.known_mines)
    # A zero would open the rest by itself.
    if not 0 < len(certain) <= MOST_CERTAIN or any(layout.codes[cell] == 0 for cell in certain):
        return set()
    if lesson.technique is Technique.ONE_NUMBER:
        return certain if 1 < len(certain) < len(covered) else set()
    return certain if _is_clear_case(position, lesson, longest) else set()


def _is_clear_case(position: Position, lesson: Lesson, longest: int) -> bool:
    """Whether one short step by the lesson's technique opens the way, and single numbers do the rest."""
    steps = deductions(steps_of(position))
    first = next(steps)
    if first.technique is not lesson.technique or len(first.text) > longest:
        return False
    if lesson.pattern:
        # A pattern that shows only once flags are subtracted is for later.
        shown = {str(position.numbers[clue]) for clue in first.clues}
        if first.pattern != lesson.pattern or shown != set(lesson.pattern.split("-")):
            return False
    return all(step.technique is Technique.ONE_NUMBER for step in steps)
