"""How the terminal words things."""

from demine.app.classic.view import Result
from demine.app.session import Change
from demine.board.board import Board, level_of
from demine.board.checks import plural
from demine.board.codes import FLAG
from demine.board.shapes import DEFAULT_SHAPE, SHAPES
from demine.board.shapes.shape import EDGES, KNIGHT
from demine.coach.review.words import chance as stated_chance
from demine.game.game import Status
from demine.game.ranking import Category
from demine.game.record import MoveKind
from demine.game.rules import NETLOGO
from demine.solver.proofs.phrases import percent

UNRANKED = {
    "undo": "undo used",
    "computer": "computer's help",
    "known_board": "known board",
    "hint": "hint used",
    "overlay": "odds shown",
    "code": "shared early",
    "analysis": "analysed",
}


def sentence(message: str) -> str:
    return message[:1].upper() + message[1:] + ("" if message.endswith(".") else ".")


def seconds(ms: int) -> str:
    return f"{ms / 1000:.3f} s"


def clock(ms: int) -> str:
    minutes, rest = divmod(ms // 1000, 60)
    return f"{minutes}:{rest:02}"


def neighborhood_name(name: str) -> str:
    return {KNIGHT: "Knight's moves", EDGES: "Edges only"}.get(name, name.capitalize())


def category_name(category: Category) -> str:
    board = Board.parse(category.board)
    grid, is_netlogo = board.grid, category.rules == NETLOGO.name
    level = None if is_netlogo else level_of(board)
    parts = [
        "NetLogo" if is_netlogo else "",
        "" if grid.shape == DEFAULT_SHAPE else SHAPES[grid.shape].title,
        neighborhood_name(grid.neighborhood) if grid.neighborhood else "",
        level.capitalize() if level else f"{'×'.join(map(str, grid.size))}/{board.mines}",
        "" if category.mode == "plain" else category.mode.replace("no-guess-", "no-guess "),
    ]
    return " · ".join(filter(None, parts))


def outcome(status: Status, result: Result) -> str:
    if status is Status.LOST:
        return f"Lost after {seconds(result.ms)}"
    return f"New best time: {seconds(result.ms)}" if result.is_best else f"Cleared in {seconds(result.ms)}"


def figures(status: Status, result: Result) -> list[str]:
    won = status is Status.WON
    found = [f"3BV {result.bbbv}" if won else f"3BV {result.solved_bbbv} of {result.bbbv}"]
    if result.bbbv_per_second is not None:
        found.append(f"{result.bbbv_per_second:.2f} 3BV/s")
    return [*found, plural(result.clicks, "click")] if won else found


def remarks(result: Result, unranked: tuple[str, ...]) -> list[str]:
    """On a win."""
    found = [f"Unranked: {', '.join(UNRANKED.get(why, why) for why in unranked)}"] if unranked else []
    if result.is_best:
        previous = result.previous_best_ms
        found.append(
            "The first win on this board" if previous is None else f"The best was {seconds(previous)}"
        )
    elif result.rank:
        found.append(f"Number {result.rank} among the best times")
    return [*found, "No flags"] if result.no_flags else found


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
