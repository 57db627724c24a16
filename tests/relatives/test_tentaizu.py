import json
import re
from itertools import combinations
from math import gcd

import numpy as np
import pytest
from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Solver
from relative_support import Codec, answer

from demine.dealing.difficulty import Difficulty
from demine.errors import DemineError
from demine.relatives.tentaizu import StarChart, dealing
from demine.relatives.tentaizu.boards import board_named
from demine.relatives.tentaizu.dealing import deal
from demine.relatives.tentaizu.game import Command, Sweep, Touch
from demine.relatives.tentaizu.options import Options

HINT, UNDO = Command("hint"), Command("undo")
# Its stars are cells 0 and 5.
SMALL = "4x3x2\n.2.0\n2...\n1.1."


def solutions(position):
    """Up to two of them, by python-sat."""
    grid, pool = position.board.grid, IDPool(len(position.board.grid) + 1)
    sums = [(range(len(grid)), position.board.mines)] if position.board.mines else []
    for cell, number in enumerate(position.numbers):
        sums += [] if number is None else [([cell], 0), (grid.neighbors[cell], number)]
    found = []
    with Solver() as solver:
        for cells, count in sums:
            solver.append_formula(CardEnc.equals([cell + 1 for cell in cells], count, vpool=pool).clauses)
        solver.append_formula([[cell + 1, -cell - 1] for cell in range(len(grid))])
        while len(found) < 2 and solver.solve():
            model = solver.get_model()[: len(grid)]
            found.append(tuple(literal - 1 for literal in model if literal > 0))
            solver.add_clause([-literal for literal in model])
    return found


def unsettled_by(position, stars, at_once):
    """The cells that one number, or two at once, cannot settle, found by trying fillings."""
    around = [set(cells) for cells in position.board.grid.neighbors]
    clues = [cell for cell, number in enumerate(position.numbers) if number is not None]
    unknown, before = set(range(len(around))) - set(clues), None
    while unknown != before:
        before = set(unknown)
        for pair in [(clue, clue) for clue in clues] + (list(combinations(clues, 2)) if at_once > 1 else []):
            one, other = (around[clue] & unknown for clue in pair)
            parts = one - other, one & other, other - one
            left, shared, right = (len(part & stars) for part in parts)
            fillings = [(left + shared - n, n, right + shared - n) for n in range(len(parts[1]) + 1)]
            fillings = [f for f in fillings if all(0 <= n <= len(p) for n, p in zip(f, parts, strict=True))]
            for part, counts in zip(parts, zip(*fillings, strict=True), strict=True):
                if set(counts) in ({0}, {len(part)}):
                    unknown -= part
    return unknown


def independent_grade(puzzle):
    position, stars = puzzle.position, set(puzzle.stars)
    for grade, at_once in ("easy", 1), ("medium", 2):
        left = unsettled_by(position, stars, at_once)
        if not (left & stars if position.board.mines else left):
            return grade
    # The numbers alone find every star unless they allow a sky that lacks one.
    grid, pool = position.board.grid, IDPool(len(position.board.grid) + 1)
    with Solver(bootstrap_with=[[-star - 1 for star in stars]]) as solver:
        for cell, number in enumerate(position.numbers):
            if number is not None:
                solver.add_clause([-cell - 1])
                solver.append_formula(
                    CardEnc.equals([n + 1 for n in grid.neighbors[cell]], number, vpool=pool).clauses
                )
        return "evil" if solver.solve() else "hard"


def typed(text, total=None):
    return StarChart.start(Options(form="typed", text=text, total=total), 0)


def played(game, *moves):
    for move in moves:
        game.play(move, 1234)
    return game.view()


@pytest.mark.parametrize(
    ("name", "seeds"),
    [("", 4), ("9x9/16", 1), ("hex:6x6", 1), ("triangle:7x4/6", 1), ("checkerboard:6x5", 2)],
)
def test_a_puzzle_has_one_solution_and_the_grade_asked_for(name, seeds):
    board = board_named(name)
    for grade in list(Difficulty)[: 4 if board.mines else 3]:
        for seed in range(seeds):
            puzzle = deal(board, grade, seed)
            assert puzzle.position.board == board
            assert solutions(puzzle.position) == [puzzle.stars]
            assert independent_grade(puzzle) == puzzle.difficulty == grade


def test_the_usual_puzzle_is_7x7_with_10_stars_and_any_grade_will_do_where_medium_cannot(monkeypatch):
    puzzle = StarChart.start(Options(), 5).puzzle
    assert puzzle == deal(board_named(""), None, 5) != deal(board_named(""), None, 6)
    assert (str(puzzle.position.board), puzzle.difficulty) == ("7x7/10", "medium")
    monkeypatch.setattr(dealing, "MOST_TRIALS", 50)
    assert deal(board_named("2x1/1"), None, 0).difficulty == "easy"


@pytest.mark.parametrize(
    ("name", "grade", "reason"),
    [
        ("2x2/1", "hard", "no hard puzzle was found on 2x2/1"),
        ("7x7/0", None, "at least 1 star"),
        ("7x7/49", None, "no room for 49 stars"),
        ("7x7/?", None, "give the number of stars"),
        ("30x30", None, "at most 480 cells"),
        ("big", None, "'big' is not a size"),
        ("checkerboard:7x7", None, "cannot be 7x7, so try 8x7"),
        ("checkerboard:hex:8x7", None, "rectangle"),
        ("checkerboard", "evil", "never does"),
    ],
)
def test_what_cannot_be_dealt_is_refused(name, grade, reason, monkeypatch):
    monkeypatch.setattr(dealing, "MOST_TRIALS", 50)
    with pytest.raises(DemineError, match=reason):
        deal(board_named(name), grade and Difficulty(grade), 0)


def test_a_checkerboard_is_dealt_on_the_sizes_whose_numbers_fix_any_stars():
    for width in range(2, 10):
        for height in range(1, width + 1):
            spots = [(x, y) for y in range(height) for x in range(width)]
            light, dark = ([spot for spot in spots if sum(spot) % 2 == colour] for colour in (0, 1))
            equations = [[abs(x - a) + abs(y - b) == 1 for a, b in dark] for x, y in light]
            has_full_rank = np.linalg.matrix_rank(np.array(equations, float)) == len(dark)
            factor, board = gcd(width + 1, height + 1), board_named(f"checkerboard:{width}x{height}")
            # With a factor of 2 the rank is full too, but only for this colour, and the theorem is silent.
            assert has_full_rank == (factor <= 2)
            if factor > 1:
                with pytest.raises(DemineError, match=f"{factor} divides both"):
                    deal(board, Difficulty.EASY, 0)
            else:
                position = deal(board, Difficulty.EASY, 0).position
                assert position.board.mines is None
                assert [
                    spot for spot, n in zip(spots, position.numbers, strict=True) if n is not None
                ] == light


def test_the_reference_puzzles_are_solved(shared):
    puzzles = json.loads((shared / "puzzles/tentaizu.json").read_text())["puzzles"]
    assert len(puzzles) == 2
    for puzzle in puzzles:
        stars = [cell for cell, sign in enumerate("".join(puzzle["solution"])) if sign == "*"]
        rows = "\n".join(puzzle["clues"])
        for game in typed(rows, 10), typed("7x7x10\n" + rows.replace(".", "H"), 3):
            assert played(game, Command("solve"))["solution"] == stars
            assert (game.outcome.won, game.score) == (False, None)


@pytest.mark.parametrize(
    ("text", "total", "reason"),
    [
        ("1.\n..", 1, r"has 3 solutions: \(1,0\) is a star in some and empty in others$"),
        ("1..", None, r"has 2 solutions: \(2,0\).*Give the number of stars"),
        ("3x1x?\n1..", 1, "has 2 solutions"),
        ("1.0", None, r"no solution fits: the 1 at \(0,0\) and the 0 at \(2,0\) cannot both be right"),
        (".1.", 2, "the total is 2 stars, but the position has room for at most 1"),
        ("1..\n..", 1, "line 2"),
        ("mine", 1, "'mine'"),
        ("1*", 1, "no star left to find"),
        (" ", 1, "type the puzzle"),
        (("." * 30 + "\n") * 30, 1, "at most 480 cells"),
    ],
)
def test_a_typed_puzzle_without_exactly_one_solution_is_refused(text, total, reason):
    with pytest.raises(DemineError, match=reason):
        typed(text, total)


def test_what_a_typed_puzzle_gives_is_fixed_but_its_flags_are_dropped():
    game = typed("*2H0\n_FHH\n1H1H")
    view = played(game, Touch("cycle", 0), Touch("star", 4), Command("clear"))
    assert (view["stars"], view["empty"], view["total"], view["can_undo"]) == ([0], [4], None, False)
    played(game, Touch("star", 5))
    assert game.outcome.won
    assert game.is_assisted


def test_marks_sweeps_and_undoing():
    game = typed(SMALL)
    moves = [
        (Touch("cycle", 0), [], [0]),
        (Touch("cycle", 0), [0], []),
        (Sweep("sweep", (0, 1, 2, 6)), [0], [2, 6]),
        (Sweep("sweep", (6, 7)), [0], [2]),
        (Touch("cycle", 3), [0], [2, 6, 7]),
        (Touch("star", 2), [0, 2], [6, 7]),
        (Touch("cycle", 1), [0, 2], [5, 6, 7]),
        (Touch("star", 2), [0], [5, 6, 7]),
        (Command("clear"), [], []),
    ]
    for move, stars, empty in moves:
        view = played(game, move, Touch("cycle", 4))
        assert (view["stars"], view["empty"]) == (stars, empty)
    for _, stars, empty in reversed([(None, [], []), *moves[:-1]]):
        view = played(game, UNDO)
        assert (view["stars"], view["empty"]) == (stars, empty)
    saved = Codec("tentaizu").write_game(game)
    for move in UNDO, Touch("star", 12), Sweep("sweep", (0, -1)):
        with pytest.raises(DemineError):
            game.play(move, 0)
    assert Codec("tentaizu").write_game(game) == saved


def test_only_the_stars_win_and_the_view_keeps_them_until_then():
    game = StarChart.start(Options(), 2)
    view, stars = game.view(), game.puzzle.stars
    assert (view["stars"], view["solution"], view["hint"]) == ([], None, None)
    spare = next(cell for cell, number in enumerate(view["numbers"]) if number is None and cell not in stars)
    assert played(game, *(Touch("star", cell) for cell in (spare, *stars)))["solution"] is None
    assert played(game, Touch("star", spare))["solution"] == list(stars)
    assert (game.score.category, game.score.text, game.is_assisted) == (
        "7x7, 10 stars, medium",
        "1.2 s",
        False,
    )


@pytest.mark.parametrize(
    "options", [*(Options(difficulty=each) for each in Difficulty), Options("checkerboard")]
)
def test_hints_alone_solve_a_puzzle_in_the_words_of_stars(options):
    codec, game, advice = Codec("tentaizu"), StarChart.start(options, 1), ""
    while not game.outcome:
        where, why = played(game, HINT)["hint"], played(game, HINT)["hint"]
        assert where["text"].startswith("Look ")
        assert where["stars"] == where["empty"] == ()
        assert set(why["stars"]) <= set(game.puzzle.stars)
        assert set(why["empty"]).isdisjoint(game.puzzle.stars)
        assert not re.search(r"\b(mines?|safe|covered|flags?)\b", where["text"] + why["text"], re.IGNORECASE)
        advice += where["text"]
        resumed = codec.read_game(codec.write_game(game))
        assert resumed == game
        game = resumed
        played(game, HINT)
    assert game.outcome.won
    assert game.is_assisted
    signs = {
        "easy": "One number",
        "medium": "Compare two",
        "hard": "several numbers",
        "evil": "Count the stars",
    }
    assert [grade for grade, sign in signs.items() if sign in advice][-1] == options.difficulty


def test_a_hint_first_points_out_a_wrong_mark_and_then_says_why():
    game = typed(SMALL)
    first = played(game, Touch("star", 0), Touch("star", 2), HINT)["hint"]
    assert (first["text"], first["wrong"]) == ("One of your marks is wrong. There is no star at (2,0).", (2,))
    why = played(game, HINT)["hint"]
    assert why["text"] == "The 0 at (3,0) touches no star, so (2,0), (2,1) and (3,1) are empty."
    view = played(game, HINT)
    assert (view["stars"], view["empty"], view["hint"]) == ([0], [2, 6, 7], None)
    assert played(game, Touch("cycle", 5), HINT)["hint"]["text"].endswith("There is a star at (1,1).")


def test_every_wrong_mark_is_found():
    puzzle = StarChart.start(Options(difficulty=Difficulty.EVIL), 3).puzzle
    for cell in [cell for cell, number in enumerate(puzzle.position.numbers) if number is None][::3]:
        game = StarChart(Options(), puzzle)
        hint = played(game, Touch("cycle" if cell in puzzle.stars else "star", cell), HINT)["hint"]
        assert hint["wrong"] == (cell,)
        view = played(game, *[HINT] * len(game.hint))
        assert cell not in view["empty" if cell in puzzle.stars else "stars"]


def test_a_printed_seed_gives_that_puzzle():
    printed = answer("tentaizu", "printable", {"board": "6x6/7", "difficulty": "easy"})
    puzzle = Options(difficulty=Difficulty.EASY, width=6, height=6).puzzle(int(printed["seed"]))
    assert (printed["numbers"], printed["stars"]) == (list(puzzle.position.numbers), list(puzzle.stars))


def test_a_hint_is_saved_with_its_references_and_opens_without_them():
    codec, game = Codec("tentaizu"), StarChart.start(Options(), 1)
    shown = played(game, HINT)["hint"]
    [clue] = [part for part in shown["parts"] if not isinstance(part, str)]
    number = game.puzzle.position.numbers[clue.cell]
    assert shown["text"].startswith(f"Look around the {number} at {clue.text}.")
    saved = json.loads(codec.write_game(game))
    assert codec.read_game(json.dumps(saved)).view()["hint"]["parts"] == shown["parts"]
    for stage in saved["hint"]:
        del stage["parts"]  # As version 1.0.0 saved it.
    assert codec.read_game(json.dumps(saved)).view()["hint"]["parts"] == (shown["text"],)
