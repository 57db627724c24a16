"""A review's findings in plain sentences."""

from collections.abc import Iterator, Sequence

from demine.board.checks import plural
from demine.board.grid import Grid, label
from demine.coach.review.results import GUESSES, Grade, GradedMove, Outcome
from demine.game.modes import Mode, redraws
from demine.game.record import MoveKind, Mover
from demine.game.replay import Replay
from demine.solver.proofs.phrases import joined, percent, sentence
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


def describe(move: GradedMove, grid: Grid, mode: Mode) -> str:
    return " ".join(map(sentence, (*_findings(move, grid, mode), *_wrong_flags(move, grid))))


def _findings(move: GradedMove, grid: Grid, mode: Mode) -> Iterator[str]:
    name, risk = label(grid, move.cell), chance(move.risk, exact=move.exact)
    act = f"the chord on {name}" if move.kind is MoveKind.CHORD else f"the click on {name}"
    how = f", by {PROVEN_BY[move.technique]}" if move.technique else ""
    better = "another cell" if move.better is None else label(grid, move.better)
    at_risk = "" if move.risk is None else f" with a risk of {risk}"
    if move.grade is Grade.START and move.risk:
        yield f"nothing protected the first click, which had a risk of {risk}"
    elif move.grade is Grade.START:
        yield "the first click opened a mine" if move.fatal else "the first click was protected"
    elif move.grade is Grade.SAFE:
        yield f"{act} was provably safe{how}"
    elif move.grade is Grade.UNJUDGED:
        yield f"no number proves {act} safe, and the review had no work left to count its odds"
    elif move.grade is Grade.MINE:
        yield f"{act} was certain to open a mine{how.replace(', by', ', provable by')}"
    elif move.grade is Grade.NEEDLESS_GUESS:
        yield f"{act} was a guess{at_risk}, while {better} was provably safe{how}"
        if move.searched and not move.cost:
            yield "opening that first would not have improved the chance of winning"
        if mode is Mode.STRICT and move.fatal:
            yield "in the strict mode a needless guess always loses"
    elif move.grade is Grade.WORSE_GUESS:
        yield f"{act} had a risk of {risk}, and {better} had {chance(move.better_risk, exact=move.exact)}"
        stake = "winning with perfect play" if move.searched else "surviving the move"
        yield f"passing over {better} gave up {chance(move.cost, exact=move.exact)} of the chance of {stake}"
    elif move.risk is None:
        why = "no other cell could ever have settled it" if move.sealed else "no safe cell was found"
        yield f"{act} was a guess, and {why}"
    else:
        yield from _best_guess(move, act, risk, mode)


def _best_guess(move: GradedMove, act: str, risk: str, mode: Mode) -> Iterator[str]:
    if move.sealed:
        yield f"{act} was a guess that no other cell could ever have settled, with a risk of {risk}"
    else:
        lack = "no cell was provably safe" if move.exact else "no safe cell was found"
        yield f"{lack}, and {act} had a risk of {risk}"
    if redraws(mode) and not move.fatal:
        yield f"in the {mode} mode a forced guess is always spared"
    else:
        yield "no move wins more often" if move.searched else "no guess was clearly better"


def _wrong_flags(move: GradedMove, grid: Grid) -> Iterator[str]:
    if move.wrong_flags:
        names = joined([label(grid, cell) for cell in move.wrong_flags])
        yield f"it relied on {'wrong flags' if move.wrong_flags[1:] else 'a wrong flag'} at {names}"


def verdict(
    replay: Replay, outcome: Outcome, moves: Sequence[GradedMove], decisive: GradedMove | None
) -> str:
    own = [move for move in moves if move.by is Mover.PLAYER]
    if outcome in (Outcome.WON, Outcome.UNFINISHED) or decisive is None:
        said = [sentence(_summary(outcome, moves, own))]
    else:
        head = "A mistake" if outcome is Outcome.MISTAKE else "Bad luck"
        if outcome is Outcome.BAD_LUCK and decisive.cost:
            head = "Mostly bad luck"
        whose = ", on the computer's move" if decisive.by is Mover.COMPUTER else ""
        said = [f"{head}{whose}: {decisive.text[0].lower()}{decisive.text[1:]}"]
    if len(own) < len(moves):
        said.append(f"The computer made {len(moves) - len(own):,} of {plural(len(moves), 'move')}.")
    if undone := sum(move.undone for move in moves):
        said.append(f"Undo took back {plural(undone, 'move')}.")
    if unjudged := sum(move.grade is Grade.UNJUDGED for move in moves):
        said.append(f"The board is so large or tangled that {plural(unjudged, 'move')} went unjudged.")
    if any(move.grade in GUESSES for move in moves):
        if replay.variant and any(move.risk for move in moves):
            said.append(f"Risks are those of a standard game, and may differ in the {replay.variant} mode.")
        if replay.record.known_board:
            said.append("The player may have known the board.")
    return " ".join(filter(None, [*said, replay.caveat]))


def _summary(outcome: Outcome, moves: Sequence[GradedMove], own: Sequence[GradedMove]) -> str:
    head = "won" if outcome is Outcome.WON else "unfinished"
    counts = {grade: sum(move.grade is grade for move in own) for grade in MISTAKE_NOUNS}
    if mistakes := [
        f"{count:,} {MISTAKE_NOUNS[grade][count > 1]}" for grade, count in counts.items() if count
    ]:
        return f"{head}, {'despite' if outcome is Outcome.WON else 'with'} {joined(mistakes)}"
    if any(move.grade is Grade.UNJUDGED for move in moves):
        return f"{head}, with no mistake found"
    if all(move.grade is Grade.START for move in own):
        return f"{head}, with no move of the player's to judge"
    forced = sum(move.grade in GUESSES for move in moves)
    if outcome is Outcome.UNFINISHED:
        return f"{head}, with no mistake so far"
    if forced:
        return f"won without a mistake, through {_guesses(forced, 'forced ')}"
    return "won by logic alone: every move after the first was provably safe"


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
