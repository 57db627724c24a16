"""Prints, as JSON, the games, analyses and benchmarks that every build must agree on to the last bit."""

import json
from unittest.mock import patch

import daily_digests
from support import COMMON_SHAPES, partly_open

import demine
from demine.board.bbbv import bbbv
from demine.board.build import COMPILED
from demine.players.solution import solution_of
from demine.players.strategies import STRATEGIES

# Crowded, so that even a short game needs guesses, and small, since uncompiled search is slow.
BOARDS = [f"{shape}:6x5/7" for shape in COMMON_SHAPES] + ["16x16/45", "3x3x3/4"]


def game_of(name, board, seed, first_click):
    game = demine.Game(demine.Board.parse(board), seed=seed, first_click=first_click)
    player, moves, guesses = demine.player(name), [], 0
    while not game.is_over:
        analysis = demine.analyze(game.position)
        guesses += bool(moves) and not analysis.safe
        # One proven cell is as good as another, and asking for each would take long.
        cells = [player(game.position), *sorted(analysis.safe)]
        moves.append([analysis.probabilities, analysis.exact, cells, [game.open(cell) for cell in cells]])
    layout = game.layout
    return {"mines": sorted(layout.mines), "bbbv": bbbv(layout), "moves": moves, "guesses": guesses}


def answer_to(text):
    try:
        solution = solution_of(demine.Position.parse(text))
    except demine.ImpossiblePositionError as error:
        return str(error)
    return [solution.analysis.probabilities, solution.move, str(solution.win_chance)]


def lattice(steps):
    """One wide tangle of clues. With few steps to count it in, the solver turns to its estimates."""
    _, position = partly_open("12x12/30", lambda x, y: x % 2 and y % 2)
    with patch("demine.solver.analysis.ANALYSIS_STEPS", steps):
        analysis = demine.analyze(position)
    return {"exact": analysis.exact, "probabilities": analysis.probabilities}


def answers():
    yield "compiled", COMPILED
    for text in "3x3x2\n01H\n12H\nHHH", "4x3x3\n1HHH\nHHHH\nHHH2", "4x2x?\n1H*H\nHH2_", "3x2x1\n1H2\nHHH":
        yield text, answer_to(text)
    yield "counted", lattice(1_000_000)
    yield "estimated", lattice(100)
    for board, difficulty in (
        ("beginner", "evil"),
        ("hex:9x9/10", None),
        ("12x10/44", "hard"),
        ("9x9/60", None),
    ):
        deal = demine.generate(demine.Board.parse(board), seed=1, no_guess=True, difficulty=difficulty)
        yield f"no-guess {board}", [sorted(deal.layout.mines), deal.start, deal.difficulty, deal.uniform]
    for board in "expert", "30x16/170", "block:intermediate":
        yield f"daily {board}", [daily_digests.days_of(board, 2), daily_digests.work_on(board, 5)]
    rules = list(demine.FirstClick)
    for name in STRATEGIES:
        for seed, board in enumerate(BOARDS):
            yield f"{name} on {board}", game_of(name, board, seed, rules[(seed + 2) % len(rules)])
        result = demine.benchmark(demine.player(name), demine.Board.parse("5x4/4"), games=10)
        yield f"wins of {name}", result.wins


if __name__ == "__main__":
    print(json.dumps(dict(answers())))
