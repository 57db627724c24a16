"""A review's findings in plain sentences."""

from collections.abc import Iterator, Sequence

from demine.board.checks import plural
from demine.board.grid import Grid
from demine.coach.review.guesses import ROUNDING
from demine.coach.review.results import GUESSES, Grade, GradedMove, Outcome, Summary
from demine.game.modes import Mode, redraws
from demine.game.record import MoveKind, Mover
from demine.game.replay import Replay
from demine.reason import NO_REASON, Reason, Words, joined, sentences, strung
from demine.solver.proofs.phrases import cell_name, percent
from demine.solver.steps import Technique

PROVEN_BY = {
    Technique.ONE_NUMBER: "one number at a time",
    Technique.TWO_NUMBERS: "comparing two numbers",
    Technique.SEVERAL_NUMBERS: "several numbers together",
    Technique.MINE_TOTAL: "counting the mines left",
}
MISTAKE_NOUNS = {
    Grade.MINE: ("provable mine", "provable mines"),
    Grade.NEEDLESS_GUESS: ("needless guess", "needless guesses"),
    Grade.WORSE_GUESS: ("worse guess", "worse guesses"),
}


def chance(value: float | None, *, exact: bool = True) -> str:
    text = "under 0.01%" if value and value < 1e-4 else percent(value or 0.0)
    if exact:
        return text
    return f"about {text}" if text[0].isdigit() else f"probably {text}"


def _guesses(count: int, kind: str = "") -> str:
    return f"{count:,} {kind}guess{'' if count == 1 else 'es'}"


def describe(move: GradedMove, grid: Grid, mode: Mode) -> Reason:
    return sentences((*_findings(move, grid, mode), *_wrong_flags(move, grid)))


def _findings(move: GradedMove, grid: Grid, mode: Mode) -> Iterator[Words]:
    risk = chance(move.risk, exact=move.exact)
    act = f"the {'chord' if move.kind is MoveKind.CHORD else 'click'} on " + cell_name(grid, move.cell)
    how = f", by {PROVEN_BY[move.technique]}" if move.technique else ""
    better = "another cell" if move.better is None else cell_name(grid, move.better)
    at_risk = "" if move.risk is None else f" with a risk of {risk}"
    if move.grade is Grade.START and move.risk:
        yield f"nothing protected the first click, which had a risk of {risk}"
    elif move.grade is Grade.START:
        yield "the first click opened a mine" if move.fatal else "the first click was protected"
    elif move.grade is Grade.SAFE:
        yield act + f" was provably safe{how}"
    elif move.grade is Grade.UNJUDGED:
        yield ("no number proves " + act + " safe, and the review had reached its limit on counting odds")
    elif move.grade is Grade.MINE:
        yield act + f" was certain to open a mine{how.replace(', by', ', provable by')}"
    elif move.grade is Grade.NEEDLESS_GUESS:
        yield act + f" was a guess{at_risk}, while " + better + f" was provably safe{how}"
        if move.searched and move.exact and not move.cost:
            yield "opening that first would not have improved the chance of winning"
        if mode is Mode.STRICT and move.fatal:
            yield "in the strict mode a needless guess always loses"
    elif move.grade is Grade.WORSE_GUESS:
        better_risk, cost = (chance(value, exact=move.exact) for value in (move.better_risk, move.cost))
        is_no_safer = (move.better_risk or 0.0) > (move.risk or 0.0) - ROUNDING
        later = " but was better for later moves" if is_no_safer else ""
        yield act + f" had a risk of {risk}, and " + better + f" had {better_risk}{later}"
        stake = "winning with perfect play" if move.searched else "surviving the move"
        if move.guesses and not move.searched:
            cost, stake = chance(move.cost, exact=False), "winning"
        yield "not choosing " + better + f" gave up {cost} of the chance of {stake}"
    elif move.risk is None:
        why = "no other cell could ever have settled it" if move.sealed else "no safe cell was found"
        yield act + f" was a guess, and {why}"
    else:
        yield from _best_guess(move, act, risk, mode)


def _best_guess(move: GradedMove, act: Reason, risk: str, mode: Mode) -> Iterator[Words]:
    if move.sealed:
        yield act + f" was a guess that no other cell could ever have settled, with a risk of {risk}"
    else:
        lack = "no cell was provably safe" if move.exact else "no safe cell was found"
        yield f"{lack}, and " + act + f" had a risk of {risk}"
    if redraws(mode) and not move.fatal:
        yield f"in the {mode} mode a forced guess is always spared"
    elif move.hinted:
        yield "a hint would have chosen it too"
    else:
        yield "no move wins more often" if move.searched and move.exact else "no guess was clearly better"


def _wrong_flags(move: GradedMove, grid: Grid) -> Iterator[Words]:
    if move.wrong_flags:
        names = joined([cell_name(grid, cell) for cell in move.wrong_flags])
        yield f"it relied on {'wrong flags' if move.wrong_flags[1:] else 'a wrong flag'} at " + names


def summary(
    replay: Replay, outcome: Outcome, moves: Sequence[GradedMove], decisive: GradedMove | None
) -> Summary:
    own = [move for move in moves if move.by is Mover.PLAYER]
    if outcome in (Outcome.WON, Outcome.UNFINISHED) or decisive is None:
        head, cause = _tally(outcome, moves, own)
    else:
        head, cause = "A mistake" if outcome is Outcome.MISTAKE else "Bad luck", decisive.parts
        if outcome is Outcome.BAD_LUCK and decisive.cost:
            head = "Mostly bad luck"
        head += ", on the computer's move" if decisive.by is Mover.COMPUTER else ""
    remarks = " ".join(_remarks(replay, moves, own))
    opening = f"{head}: " + cause.begun(str.lower) if cause else f"{head}."
    return Summary(head, strung([cause, remarks], " "), strung([opening, remarks], " "))


def _remarks(replay: Replay, moves: Sequence[GradedMove], own: Sequence[GradedMove]) -> Iterator[str]:
    if len(own) < len(moves):
        yield f"The computer made {len(moves) - len(own):,} of {plural(len(moves), 'move')}."
    # Only in a race does the computer take a move back.
    if hit := sum(move.kind is MoveKind.UNDO and move.by is Mover.COMPUTER for move in replay.record.moves):
        yield f"The race went on after {plural(hit, 'mine')}, and the time here is without the penalty."
    elif undone := sum(move.undone for move in moves):
        yield f"Undo took back {plural(undone, 'move')}."
    if unjudged := sum(move.grade is Grade.UNJUDGED for move in moves):
        yield f"The board is so large or tangled that {plural(unjudged, 'move')} went unjudged."
    if any(move.grade in GUESSES for move in moves):
        if replay.variant and any(move.risk for move in moves):
            yield f"The risks are estimates: those of a standard game, not of the {replay.variant} mode."
        if (wanted := replay.record.bbbv_range) and any(move.risk for move in moves):
            yield f"The risks are estimates: those of a standard game, which need not have {wanted.name}."
        if replay.record.known_board:
            yield "The player may have known the board."
    if replay.caveat:
        yield replay.caveat


def _tally(outcome: Outcome, moves: Sequence[GradedMove], own: Sequence[GradedMove]) -> tuple[str, Reason]:
    """A headline, and the sentence that explains it if it needs one."""
    head = "Won" if outcome is Outcome.WON else "Unfinished"
    counts = {grade: sum(move.grade is grade for move in own) for grade in MISTAKE_NOUNS}
    if mistakes := [
        f"{count:,} {MISTAKE_NOUNS[grade][count > 1]}" for grade, count in counts.items() if count
    ]:
        head += f", {'despite' if outcome is Outcome.WON else 'with'} {joined(mistakes).text}"
    elif any(move.grade is Grade.UNJUDGED for move in moves):
        head += ", with no mistake found"
    elif all(move.grade is Grade.START for move in own):
        head += ", with no move of the player's to judge"
    elif outcome is Outcome.UNFINISHED:
        head += ", with no mistake so far"
    elif forced := sum(move.grade in GUESSES for move in moves):
        head = f"Won without a mistake, through {_guesses(forced, 'forced ')}"
    else:
        return "Won by logic alone", Reason.of("Every move after the first was provably safe.")
    return head, NO_REASON


def luck_without_odds(guesses: int) -> str:
    if not guesses:
        return "Nothing was left to chance."
    return f"Made {_guesses(guesses)}. A no-guess game has no odds, so luck is not measured."


def luck(guesses: int, survival: float, hit: int, *, exact: bool) -> str:
    if not guesses:
        return "Nothing was left to chance." if exact else "No judged move was left to chance."
    # Enough guesses multiply to less than a float can hold.
    odds = chance(max(survival, 1e-9), exact=exact)
    if guesses == 1:
        return f"{'Lost' if hit else 'Survived'} the only guess, which had a survival chance of {odds}."
    survived = f"{guesses - hit:,} of" if hit else "both" if guesses == 2 else "all"
    taken = "guesses" if survived == "both" else _guesses(guesses)
    return f"Survived {survived} {taken}. The chance of surviving every one was {odds}."
