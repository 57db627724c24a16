"""What the analysis board asks of the solver, answered as JSON in a worker process."""

from collections.abc import Callable
from dataclasses import asdict
from itertools import islice

from demine.board import position_text
from demine.board.board import Board
from demine.board.codes import BLANK, COVERED, FLAG, MINE
from demine.board.layout import Layout
from demine.board.looks import SHOWN_MINE
from demine.board.position import Position
from demine.errors import ImpossiblePositionError, InvalidBoardError, InvalidPositionError, MissingTotalError
from demine.formats import read_all
from demine.formats.conversion import position_to_solve, solved
from demine.formats.playable import playable
from demine.players.solution import solution_of
from demine.solver.prior import UNIFORM, Prior, analyze_given
from demine.solver.proofs import steps_of
from demine.solver.steps import step_json
from demine.web.limits import check_board
from demine.web.replies import Reply, json_bytes

MOST_CELLS = 40_000
MOST_STEPS = 300


def checked_size(board: Board, profile: int) -> Board:
    check_board(board, profile)
    if len(board.grid) > MOST_CELLS:
        raise InvalidBoardError(
            f"{board.grid} is too large for the analysis board, which holds {MOST_CELLS:,} cells; "
            "demine solve takes any size"
        )
    return board


def position_of(board: Board, cells: list[int]) -> Position:
    """A position from the page's codes."""
    marks: dict[int, list[int]] = {COVERED: [], FLAG: [], SHOWN_MINE: [], BLANK: []}
    for cell, code in enumerate(cells):
        marks.get(code, []).append(cell)
    numbers = [None if code in marks else code for code in cells]
    return Position(board, numbers, flags=marks[FLAG], known_mines=marks[SHOWN_MINE], blank=marks[BLANK])


def shown(position: Position, known_mine: int = SHOWN_MINE) -> Reply:
    """A position in the page's codes."""
    cells = [known_mine if code == MINE else code for code in position._codes]
    return {"board": str(position.board), "cells": cells}


def pasted(text: str, profile: int) -> bytes:
    return json_bytes(shown(_read(text, profile)))


def code_of(data: bytes, name: str, profile: int) -> bytes:
    """The code that plays the layout in a text or a file."""
    contents = read_all(data, name)
    check_board(contents[0].board, profile)
    return json_bytes({"code": str(playable(contents))})


def _read(text: str, profile: int) -> Position:
    """Rows alone will do, since the page has a field for the total. A layout opens at its first click."""
    try:
        content, *others = read_all(text.encode(errors="replace"), "pasted.mine")
    except MissingTotalError:
        content, others = Position._from_codes(*position_text.parse(text, needs_total=False)), []
    if others:
        raise InvalidPositionError(f"this is {1 + len(others):,} boards: paste one at a time")
    checked_size(content.board, profile)
    if isinstance(content, Layout) and content.start is None:
        return solved(content)
    return position_to_solve(content)[0]


def _odds(position: Position, prior: Prior) -> Reply:
    found = analyze_given(position, prior)
    certain = {"safe": sorted(found.safe), "mines": sorted(found.mines)}
    return {**certain, "probabilities": found.probabilities, "exact": found.exact, **asdict(prior)}


def _reasons(position: Position, _: Prior) -> Reply:
    steps = [step_json(step) for step in islice(steps_of(position), MOST_STEPS + 1)]
    return {"steps": steps[:MOST_STEPS], "complete": len(steps) <= MOST_STEPS}


def _play(position: Position, prior: Prior) -> Reply:
    solution = solution_of(position, prior)
    chance = solution.win_chance
    win_chance = None if chance is None else float(chance)
    return {"move": solution.move, "win_chance": win_chance, "is_possible": solution.is_possible}


PARTS: dict[str, Callable[[Position, Prior], Reply]] = {"odds": _odds, "reasons": _reasons, "play": _play}


def analysis(part: str, position: Position, prior: Prior = UNIFORM) -> bytes:
    """An impossible position is an answer like any other: setting one up passes through many."""
    try:
        reply = {part: PARTS[part](position, prior)}
    except ImpossiblePositionError as error:
        culprits = {"clues": error.clues, "uses_mine_count": error.uses_mine_count}
        reply = {"conflict": {"message": str(error), **culprits}}
    return json_bytes(reply)
