"""A review, written out in the terminal."""

from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field

from rich.console import Console
from rich.text import Text

from demine.board.checks import plural
from demine.board.codes import FLAG
from demine.board.grid import Grid, label, spot_of
from demine.board.position import Position
from demine.cli.reports.clicks import print_efficiency
from demine.cli.reports.grid_lines import CELL_WIDTH, Part, grid_lines
from demine.cli.reports.progress import showing_search
from demine.cli.reports.solution import chance_faces, guess_table, legend, why_estimates
from demine.cli.reports.text import GLUE, fits, heading, paragraph, plain_console
from demine.coach.efficiency import Efficiency, efficiency
from demine.coach.review import review as review_of
from demine.coach.review.results import (
    GRADE_NAMES,
    GUESSES,
    MISTAKES,
    RIGHT,
    USE_NAMES,
    Grade,
    GradedMove,
    Outcome,
    Review,
)
from demine.coach.review.words import chance
from demine.game.modes import Mode
from demine.game.record import MoveKind, Mover
from demine.game.replay import Replay
from demine.players.solution import Solution
from demine.reason import joined
from demine.shell import printable
from demine.solver.prior import Prior, analyze_given

MOST_MOVES_TOLD = 6
MOST_LAYERS = 5
MOST_ROWS = 20
LARGEST_REACH = 30
BAR_WIDTH = 24
PLAYED, WRONG_FLAG = Text(" X ", "bold white on red"), Text(" F ", "bold black on yellow")
OUTCOME_STYLES = {Outcome.WON: "green", Outcome.MISTAKE: "red", Outcome.BAD_LUCK: "yellow"}


@dataclass(frozen=True)
class Reviewed:
    """All that a report needs, which is far less to send between processes than the replay."""

    review: Review
    about: str
    prior: Prior
    """That of the review's position."""
    efficiency: Efficiency | None


def reviewed(
    replay: Replay, *, clicks: bool = False, effort: int = 0, shows_progress: bool = False
) -> Reviewed:
    mode = "" if replay.checked_record.mode is Mode.PLAIN else replay.record.mode
    about = str(replay.board), replay.variant or mode, f"{replay.time:.2f} s", replay.player
    with showing_search("the best guess") if effort and shows_progress else nullcontext() as progress:
        review = review_of(replay, effort=effort, progress=progress)
    prior = replay.prior(0 if review.decisive is None else review.moves[review.decisive].index)
    with showing_search("the fewest clicks") if clicks and shows_progress else nullcontext() as progress:
        account = efficiency(replay, progress=progress) if clicks else None
    return Reviewed(review, printable(", ".join(filter(None, about))), prior, account)


@dataclass
class Totals:
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    grades: Counter[Grade] = field(default_factory=Counter)

    @property
    def games(self) -> int:
        return self.outcomes.total()

    def add(self, review: Review) -> None:
        self.outcomes[review.outcome] += 1
        self.grades.update(review.counts)

    def print(self, *, after_gap: bool) -> None:
        names = {Outcome.MISTAKE: "lost to a mistake", Outcome.BAD_LUCK: "lost to bad luck"}
        ends = [f"{self.outcomes[end]:,} {names.get(end, end)}" for end in Outcome if self.outcomes[end]]
        console = plain_console()
        gap = "" if after_gap else "\n"
        console.print(Text(f"{gap}{plural(self.games, 'game')}: {joined(ends).text}", "bold"))
        paragraph(console, "Accuracy  ", _accuracy(self.grades))
        paragraph(console, "Moves     ", _grades(self.grades))


def print_brief(name: str, game: Reviewed) -> None:
    console, review = plain_console(), game.review
    accuracy = "" if review.accuracy is None else f" Accuracy{GLUE}{chance(review.accuracy)}."
    _print_title(console, name, game)
    paragraph(console, "  ", review.verdict + accuracy)
    if game.efficiency:
        paragraph(console, "  ", game.efficiency.text)


def print_report(name: str, game: Reviewed, *, full: bool) -> None:
    console, review = plain_console(), game.review
    _print_title(console, name, game)
    console.print()
    paragraph(console, "", review.verdict, f"bold {OUTCOME_STYLES.get(review.outcome, '')}")
    console.print()
    paragraph(console, "Accuracy  ", _accuracy(review.counts))
    paragraph(console, "Moves     ", _grades(review.counts))
    paragraph(console, "Luck      ", review.luck.text)
    if review.decisive is not None and review.position is not None:
        move = review.moves[review.decisive]
        which = "costliest mistake" if move.grade in MISTAKES else "riskiest guess"
        which = which.split()[-1] if game.prior.no_guess else which
        is_end = move.fatal and not move.undone
        heading(console, f"Before the {'fatal move' if is_end else which}, at {_seconds(move.ms)}")
        for line in _drawing(review.position, game.prior, move, console.width):
            console.print(line)
        if move.steps or move.preface or not is_end:
            console.print()
        if not is_end:
            paragraph(console, "", move.text)
        _print_proof(console, move, "")
        _print_guesses(console, review.board.grid, move, "")
    _print_other_moves(console, review, full=full)
    _print_time(console, review)
    if game.efficiency:
        print_efficiency(console, review.board.grid, game.efficiency, full=full)
    console.print()


def _print_title(console: Console, name: str, game: Reviewed) -> None:
    gap = " " if fits(console, f"{name}: {game.about}") else "\n  "
    console.print(Text.assemble((name, "bold"), f":{gap}{game.about}"))


def _seconds(ms: int) -> str:
    return f"{ms / 1000:,.2f} s"


def _accuracy(counts: dict[Grade, int]) -> str:
    right, wrong = (sum(counts[grade] for grade in grades) for grades in (RIGHT, MISTAKES))
    if not right + wrong:
        return "No move could be judged."
    return f"{chance(right / (right + wrong))}: {right:,} right of {plural(right + wrong, 'move')}"


def _grades(counts: dict[Grade, int]) -> str:
    graded = [grade for grade in Grade if counts[grade] and grade is not Grade.START]
    return (
        ", ".join(f"{GRADE_NAMES[grade].lower()} {counts[grade]:,}" for grade in graded).capitalize() or "-"
    )


def _drawing(position: Position, prior: Prior, move: GradedMove, columns: int) -> Iterator[Text]:
    analysis, grid = analyze_given(position, prior), position.board.grid
    solution = Solution(position, analysis, move.better, None, prior=prior)
    wrong_flags = {*move.wrong_flags, *(cell for cell in analysis.safe if position.codes[cell] == FLAG)}
    marks = dict.fromkeys(wrong_flags, WRONG_FLAG) | dict.fromkeys(set(move.opened) - analysis.safe, PLAYED)
    if move.grade is Grade.START:
        marks[move.cell] = PLAYED
    part, face = _window(grid, move, columns), chance_faces(solution)
    yield from grid_lines(grid, lambda cell: marks.get(cell) or face(cell), columns, part)
    yield Text()
    keys = [PLAYED, " opened by the chord  " if move.kind is MoveKind.CHORD else " the click  "]
    if wrong_flags:
        keys += [WRONG_FLAG, " wrong flag  "]
    if move.better_risk:
        keys += [Text("25%", "bold reverse"), " the better guess"]
    key = Text.assemble(*keys)
    key.rstrip()
    yield key
    yield from legend(solution)
    if prior.makes_estimates and not prior.no_guess:
        yield Text(why_estimates(prior))
    elif not (analysis.exact or prior.no_guess):
        yield Text("Too tangled to count exactly: the chances are estimates.")


def _window(grid: Grid, move: GradedMove, columns: int) -> Part:
    """What to draw: a screenful around the move, and all that its proof names nearby."""
    named = {move.cell, move.cell if move.better is None else move.better}
    named.update(cell for step in move.steps[-1:] for cell in step.clues)
    centre, spans = spot_of(grid, move.cell), []
    for axis, (length, room) in enumerate(
        [(grid.width, columns // CELL_WIDTH - 3), (grid.height, MOST_ROWS), (grid.depth, MOST_LAYERS)]
    ):
        places = [spot_of(grid, cell)[axis] for cell in named]
        near = [place for place in places if abs(place - centre[axis]) <= LARGEST_REACH]
        size = min(max(room, max(near) - min(near) + 3), length)
        first = min(max((min(near) + max(near) + 1 - size) // 2, 0), length - size)
        spans.append(range(first, first + size))
    return spans[0], spans[1], spans[2]


def _print_proof(console: Console, move: GradedMove, indent: str) -> None:
    if move.preface:
        paragraph(console, indent, move.preface)
    for number, step in enumerate(move.steps, 1):
        paragraph(console, f"{indent}{number:>2}. ", step.text)


def _print_guesses(console: Console, grid: Grid, move: GradedMove, indent: str) -> None:
    if move.guesses:
        console.print()
        notes = ["", *("  played" if guess.cell in move.opened else "" for guess in move.guesses)]
        for row, note in zip(guess_table(grid, move.guesses, move.exact), notes, strict=True):
            console.print(indent + row + note)


def _print_other_moves(console: Console, review: Review, *, full: bool) -> None:
    others = [move for place, move in enumerate(review.moves) if place != review.decisive]
    told = [move for move in others if move.grade in (*GUESSES, Grade.MINE)]
    left_out = 0 if full else max(len(told) - MOST_MOVES_TOLD, 0)
    if left_out:
        worst = sorted(told, key=lambda move: (move.cost or 0.0, move.risk or 0.0))[left_out:]
        told = sorted(worst, key=lambda move: move.index)
    if told:
        heading(console, "Other guesses and mistakes")
    width = max((len(_seconds(move.ms)) for move in told), default=0)
    for move in told:
        notes = ", by the computer" * (move.by is Mover.COMPUTER) + ", undone" * move.undone
        paragraph(
            console, f"  {_seconds(move.ms):>{width}}  ", f"{GRADE_NAMES[move.grade]}{notes}. {move.text}"
        )
        if full:
            _print_proof(console, move, " " * (width + 4))
            _print_guesses(console, review.board.grid, move, " " * (width + 4))
    if left_out:
        console.print(f"  --full lists {left_out:,} more, and gives the proofs.")


def _print_time(console: Console, review: Review) -> None:
    total = sum(spent.ms for spent in review.time_spent)
    if not total:
        return
    heading(console, "Where the time went")
    block = "#" if console.options.ascii_only else "█"
    for spent in review.time_spent:
        if spent.ms:
            share = spent.ms / total
            clicks = plural(spent.clicks, "click") + " " * (spent.clicks == 1)
            line = f"  {USE_NAMES[spent.use]:<16}{_seconds(spent.ms):>11}{share:>5.0%}{clicks:>13} "
            bar = block * round(share * BAR_WIDTH)
            console.print(Text.assemble(line if bar else line.rstrip(), (bar, "cyan")))
    if review.thinks:
        heading(console, "Longest thinks")
    for move in (review.moves[place] for place in review.thinks):
        name = label(review.board.grid, move.cell)
        needed = USE_NAMES[move.technique] if move.technique and move.grade is Grade.SAFE else None
        place = f"before the {'chord' if move.kind is MoveKind.CHORD else 'click'} on {name}"
        what = (needed or GRADE_NAMES[move.grade]).lower()
        paragraph(console, f"{_seconds(move.think_ms):>10}  ", f"{place} at {_seconds(move.ms)}: {what}")
