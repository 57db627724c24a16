"""The words that only the terminal needs. Those that it shares with the page are in `app.words`."""

from demine.app.session import Change
from demine.board.codes import FLAG
from demine.coach.review.words import chance as stated_chance
from demine.game.record import MoveKind
from demine.solver.proofs.phrases import percent


def sentence(message: str) -> str:
    return message[:1].upper() + message[1:] + ("" if message.endswith(".") else ".")


def clock(ms: int) -> str:
    minutes, rest = divmod(ms // 1000, 60)
    return f"{minutes}:{rest:02}"


def commentary(change: Change, codes: bytes) -> str:
    """On a move of the computer's."""
    assert change.move is not None
    assert change.move.cell is not None
    if change.wave:
        return f"One generation: {len(change.wave.marks):,} marked, {len(change.wave.opens):,} opened"
    if change.move.kind is not MoveKind.OPEN:
        return "Flagged a certain mine" if codes[change.move.cell] == FLAG else "Took a flag off"
    if change.odds is None:
        return "Opened a safe cell"
    if change.odds.risk is None:
        return "Guessed"
    return f"Guessed, at {stated_chance(change.odds.risk, exact=change.odds.exact)} risk"


def chance(risk: float, exact: bool) -> str:
    """An overlay's figure, of which the least and the greatest are only bounds."""
    if risk in (0, 1):
        return "a mine" if risk else "safe"
    figure = "0.1% or less" if risk <= 0.001 else "99.9% or more" if risk >= 0.999 else percent(risk)
    return figure if exact else f"about {figure}"
