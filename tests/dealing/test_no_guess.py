import pickle
from collections import Counter
from itertools import combinations, product
from unittest.mock import patch

import pytest
from brute_grader import grade
from support import COMMON_SHAPES

import demine
from demine import Board, Difficulty, Game, Layout, generate
from demine.board.rng import Rng
from demine.dealing import no_guess
from demine.dealing.dealer import ANY_TECHNIQUE, Dealer
from demine.dealing.reasoner import UNSOLVED
from demine.errors import NoFairBoardError
from demine.solver.budget import Budget
from demine.solver.proofs import steps_of

every_shape = pytest.mark.parametrize("shape", COMMON_SHAPES)
LEVELS = "beginner", "intermediate", "expert"
TECHNIQUES = "one-number", "two-numbers", "several-numbers", "mine-total"


def tuned(**constants):
    return patch.multiple(no_guess, **constants)


def only_repair():
    return tuned(HEAVIEST_LOAD_DRAWN=-1, HEAVIEST_EASY_LOAD_WITH_MANY=-1)


def assert_fair(deal, board, difficulty=None):
    assert deal.layout.board == board
    assert not deal.layout.mines & {deal.start, *board.grid.neighbors[deal.start]}
    assert grade(deal.layout, deal.start) == deal.difficulty
    assert deal.difficulty == (difficulty or deal.difficulty)


def layouts_by_grade(board, start):
    """Every layout that the rule for the start allows."""
    cells = set(range(len(board.grid))) - {start}
    far = cells - set(board.grid.neighbors[start])
    found = {}
    for mines in combinations(sorted(far if len(far) >= board.mines else cells), board.mines):
        found.setdefault(grade(Layout(board.grid, mines), start), set()).add(frozenset(mines))
    return found


def test_random_layouts_get_the_grade_of_brute_force():
    seen = Counter()
    for shape in COMMON_SHAPES:
        board = Board.parse(f"{shape}:7x6/8")
        neighbors = board.grid.neighbors
        dealer = Dealer(neighbors, 8, [8, *neighbors[8]], ANY_TECHNIQUE, Rng(1), Budget(10**9))
        for _ in range(150):
            dealer.shuffle()
            dealer.verify()
            found = None if dealer.needed == UNSOLVED else list(Difficulty)[dealer.needed]
            assert found == grade(Layout(board.grid, dealer.mines()), 8), (shape, dealer.mines())
            seen[found] += 1
    assert set(seen) == {None, *Difficulty}


@every_shape
@pytest.mark.parametrize("difficulty", Difficulty)
def test_every_difficulty_is_dealt_at_the_classic_densities(shape, difficulty):
    for level, mines in zip(LEVELS, (10, 40, 99), strict=True):
        board = Board(Board.parse(f"{shape}:{level}").grid, mines)
        deal = generate(board, seed=1, difficulty=difficulty)
        assert_fair(deal, board, difficulty)
        assert deal.uniform == ((shape, difficulty) != ("triangle", "easy") or level == "beginner")


@every_shape
@pytest.mark.parametrize("difficulty", [None, *Difficulty])
def test_dense_boards_are_repaired(shape, difficulty):
    board = Board.parse(f"{shape}:12x10/44")
    for seed in range(3):
        deal = generate(board, seed=seed, no_guess=True, difficulty=difficulty)
        assert_fair(deal, board, difficulty)
        assert not deal.uniform


@pytest.mark.parametrize("board", ["30x16/400", "9x9/70", "6x6/20", "hex:20x20/300", "40x1/10", "100x2/70"])
def test_crowded_and_narrow_boards_are_solvable(board):
    board = Board.parse(board)
    for seed in range(3):
        with only_repair():
            assert_fair(generate(board, seed=seed, no_guess=True), board)


@pytest.mark.parametrize("difficulty", ["medium", "hard", "evil"])
def test_repair_makes_a_sparse_board_difficult(difficulty):
    board = Board.parse("30x30/40")
    with only_repair():
        assert_fair(generate(board, seed=0, difficulty=difficulty), board, difficulty)


def test_repair_takes_over_when_drawing_runs_out():
    board = Board.parse("expert")
    with tuned(STEPS=0, DRAWING_STEPS_PER_CELL=0):
        deal = generate(board, seed=0, difficulty="easy")
    assert_fair(deal, board, "easy")
    assert not deal.uniform


def test_repair_keeps_the_mines_spread_out():
    board = Board.parse("30x16/170")
    around = board.grid.neighbors
    layouts = [generate(board, seed=seed, no_guess=True).layout.mines for seed in range(20)]
    touching = sum(len(mines.intersection(around[cell])) for mines in layouts for cell in mines) / 20
    by_chance = sum(map(len, around)) * (170 / 480) ** 2
    assert touching < 1.25 * by_chance


@every_shape
def test_a_large_board_is_won_by_opening_proven_cells(shape):
    deal = generate(Board.parse(f"{shape}:50x50/700"), seed=0, no_guess=True)
    game = Game.from_layout(deal.layout)
    game.open(deal.start)
    while not game.is_over and (safe := demine.analyze(game.position).safe):
        for cell in safe:
            game.open(cell)
    assert game.status == "won"


@pytest.mark.parametrize("listed", [0, 10**6], ids=["drawn", "listed"])
@pytest.mark.parametrize("difficulty", [None, "evil"])
def test_every_solvable_layout_is_as_likely(listed, difficulty):
    board = Board.parse("4x3/3")
    by_grade = layouts_by_grade(board, 0)
    assert by_grade.pop(None)
    allowed = by_grade[difficulty] if difficulty else set().union(*by_grade.values())
    assert len(allowed) > 3
    with tuned(MOST_CELLS_LISTED=listed):
        seeds = range(60 * len(allowed))
        deals = [generate(board, seed=n, start=0, no_guess=True, difficulty=difficulty) for n in seeds]
    counts = Counter(deal.layout.mines for deal in deals)
    assert set(counts) == allowed
    # Chi-squared, to within four standard deviations.
    freedom = len(allowed) - 1
    assert sum((count - 60) ** 2 / 60 for count in counts.values()) < freedom + 4 * (2 * freedom) ** 0.5


@every_shape
@pytest.mark.parametrize("size", [(1, 1), (2, 1), (2, 2), (5, 1), (3, 3)])
def test_a_tiny_board_is_refused_only_when_it_has_no_layout(shape, size):
    grid = demine.Grid(shape, *size)
    for mines, start in product(range(len(grid)), {0, len(grid) // 2}):
        board = Board(grid, mines)
        by_grade = layouts_by_grade(board, start)
        for difficulty in Difficulty:
            if difficulty in by_grade:
                deal = generate(board, seed=0, start=start, difficulty=difficulty)
                assert deal.layout.mines in by_grade[difficulty]
            else:
                with pytest.raises(NoFairBoardError, match=f"has no {difficulty} layout"):
                    generate(board, seed=0, start=start, difficulty=difficulty)


def test_a_tiny_board_gets_a_start_that_works():
    board = Board.parse("5x1/1")
    assert set(layouts_by_grade(board, 1)) == {"easy", "evil"}
    assert "evil" not in layouts_by_grade(board, 2)
    for seed in range(12):
        assert_fair(generate(board, seed=seed, difficulty="evil"), board, "evil")


@every_shape
@pytest.mark.parametrize("difficulty", Difficulty)
def test_the_difficulty_is_the_hardest_technique_that_explain_needs(shape, difficulty):
    with only_repair():
        deal = generate(Board.parse(f"{shape}:10x8/22"), seed=2, difficulty=difficulty)
    game, known, techniques = Game.from_layout(deal.layout), set(), set()
    game.open(deal.start)
    while not game.is_over:
        steps = steps_of(demine.Position(game.board, game.position.numbers, known_mines=known))
        step = next(step for step in steps if step.technique != "given")
        techniques.add(step.technique)
        known.update(step.mines)
        for cell in step.safe:
            game.open(cell)
    assert game.status == "won"
    assert max(techniques, key=TECHNIQUES.index) == TECHNIQUES[list(Difficulty).index(difficulty)]


def test_a_nearly_full_board_starts_where_an_opening_fits():
    assert generate(Board.parse("9x9/77"), seed=0, no_guess=True).start in (0, 8, 72, 80)


@pytest.mark.parametrize(
    ("board", "start", "difficulty", "message"),
    [
        ("9x9/77", 40, None, "room for 72 mines, so use fewer, or start on a cell with fewer neighbours$"),
        ("9x9/78", None, None, "room for 77 mines, so use fewer$"),
        ("9x9/0", None, "medium", "has no medium layout .* try another difficulty"),
        ("3x3/2", None, "evil", "^3x3/2 has no evil layout from any start: try another difficulty"),
        ("9x9/?", None, None, "no mine total"),
        ("9x9/10", 81, None, "off the board"),
        ("9x9/10", 0, "cruel", "the difficulties are easy, medium, hard, evil"),
    ],
)
def test_a_refusal_gives_advice(board, start, difficulty, message):
    with pytest.raises(demine.DemineError, match=message):
        generate(Board.parse(board), start=start, no_guess=True, difficulty=difficulty)


def test_a_hopeless_search_ends_with_its_budget():
    with (
        tuned(SHORT_DRAWING_STEPS=50_000, SHORT_REPAIR_STEPS=50_000),
        pytest.raises(NoFairBoardError) as caught,
    ):
        generate(Board.parse("60x1/9"), seed=0, difficulty="hard")
    assert "a search of" in str(caught.value)
    assert not pickle.loads(pickle.dumps(caught.value)).proven


@pytest.mark.parametrize("fair", [False, True])
def test_a_deal_is_repeated_by_its_seed(fair):
    board = Board.parse("intermediate")
    deal = generate(board, no_guess=fair)
    assert deal == generate(board, seed=deal.seed, no_guess=fair)
    assert deal == generate(board, seed=deal.seed, start=deal.start, no_guess=fair)
    assert deal == pickle.loads(pickle.dumps(deal))
    assert deal.layout != generate(board, seed=deal.seed + 1, no_guess=fair).layout


def test_a_plain_deal_is_the_game_of_its_seed():
    deal = generate(Board.parse("expert"), seed=5)
    game = Game(deal.layout.board, seed=5)
    game.open(deal.start)
    assert (game.layout, deal.difficulty) == (deal.layout, None)


@every_shape
def test_the_standard_levels_are_drawn_uniformly(shape):
    for level, seed in product(LEVELS, range(5)):
        assert generate(Board.parse(f"{shape}:{level}"), seed=seed, no_guess=True).uniform


@pytest.mark.parametrize(
    ("board", "difficulty"),
    [
        ("100x100/2", "hard"),
        ("300x300/2", "medium"),
        ("9x9/3", "hard"),
        ("60x1/9", "hard"),
        ("9x9/62", "hard"),
        ("triangle+edges:expert", "hard"),
        ("rhombi:expert", "medium"),
    ],
)
def test_a_hopeless_request_is_granted_only_a_short_search(board, difficulty):
    with patch.object(no_guess, "_search", return_value=None) as search, pytest.raises(NoFairBoardError):
        generate(Board.parse(board), seed=1, difficulty=difficulty)
    assert sum(sum(call.args[1]) for call in search.call_args_list) < 13_000_000


def test_a_layout_from_the_short_search_stands_if_the_long_one_finds_none():
    board = Board.parse("30x30/9")
    with tuned(SHORT_DRAWING_STEPS=0, STEPS=0, STEPS_FOR_RARE=0, REPAIR_STEPS_PER_CELL=-1):
        assert_fair(generate(board, seed=0, difficulty="evil"), board, "evil")


@pytest.mark.parametrize(
    ("board", "difficulty", "start", "checksum"),
    [
        ("expert", None, 206, 23218),
        ("30x16/170", None, 206, 41787),
        ("expert", "evil", 206, 24413),
        ("herringbone:beginner", "hard", 34, 321),
        ("rhombi:beginner", "hard", 45, 12),
        ("16x16/20", "medium", 110, 2050),
        ("16x16/20", "hard", 110, 3385),
        ("30x16/200", "hard", 206, 49533),
        ("hex:30x16/20", "hard", 206, 6845),
        ("30x3/15", "evil", 38, 661),
        ("100x100/3", "evil", 4302, 29502),
    ],
)
def test_a_seed_keeps_the_board_that_the_first_release_gave_it(board, difficulty, start, checksum):
    deal = generate(Board.parse(board), seed=1, no_guess=True, difficulty=difficulty)
    assert (deal.start, sum(deal.layout.mines)) == (start, checksum)
