import hashlib
import pickle
from itertools import permutations
from random import Random

import brute_force
import pytest
from hypothesis import given, settings

import demine
from demine.players.automaton import Generation, generation
from demine.players.classic import CLASSICS

SIGNATURES = {"single-point": "ab4a8e9cc24d", "equation": "5434a5567782", "automaton": "65ea50041fcd"}
BOARDS = "8x8/10", "15x13/40", "hex:9x9/16", "triangle:10x7/12", "torus:8x8/12", "4x4x4/5", "5x5/19"
SAFE = demine.FirstClick.SAFE

every_classic = pytest.mark.parametrize("name", CLASSICS)


class Fixed(Random):
    """Draws one value, and notes that it was asked."""

    def __init__(self, value=0.0):
        self.value, self.asked = value, False

    def random(self):
        self.asked = True
        return self.value


def by_the_book(position, *, pairs):
    """PGMS's rules as published, from scratch each round: the safe cells, the unknown ones and the facts."""
    numbers, neighbors, total = position.numbers, position.board.grid.neighbors, position.board.mines
    covered = {cell for cell, n in enumerate(numbers) if n is None} - position.blank - position.known_mines
    safe, mines = set(), set(position.known_mines)
    while True:
        unknown = frozenset(covered - safe - mines)
        clues = [(neighbors[cell], n) for cell, n in enumerate(numbers) if n is not None]
        facts = {(unknown.intersection(around), n - len(mines.intersection(around))) for around, n in clues}
        if pairs and total is not None and len(unknown) <= 8:
            facts.add((unknown, total - len(mines)))
        while pairs and (new := {(b - a, n - m) for a, m in facts for b, n in facts if a < b} - facts):
            facts |= new
        for cells, count in facts:
            safe |= cells if count == 0 else set()
            mines |= cells if count == len(cells) else set()
        for (a, m), (b, n) in permutations(facts if pairs else [], 2):
            if n - m == len(b - a) > 0:
                safe, mines = safe | (a - b), mines | (b - a)
        if covered - safe - mines == unknown:
            return safe, unknown, facts, None if total is None else total - len(mines)


def check_move(name, position):
    safe, unknown, facts, mines_left = by_the_book(position, pairs=name == "equation")
    player = demine.player(name)
    if not safe and len(unknown) in (0, mines_left):
        with pytest.raises(demine.DemineError, match="no move to make"):
            player(position)
    elif safe:
        rng = Fixed()
        assert player(position, rng) in safe
        assert not rng.asked
    else:

        def rating(cell):
            density = 0.5 if mines_left is None else mines_left / len(unknown)
            return max((count / len(cells) for cells, count in facts if cell in cells), default=density)

        lowest = min(map(rating, unknown))
        best = {cell for cell in unknown if rating(cell) == lowest or name != "equation"}
        guesses = {player(position, Fixed((place + 0.5) / len(unknown))) for place in range(len(unknown))}
        assert guesses == best if name != "automaton" else len(guesses) == 1 and guesses <= best


@every_classic
@settings(max_examples=50)
@given(position=brute_force.positions(), unbounded=brute_force.positions(with_total=False))
def test_a_classic_follows_its_rules_and_no_others(name, position, unbounded):
    for each in position, unbounded:
        if each.known_mines or each.blank or any(number is not None for number in each.numbers):
            check_move(name, each)


def test_equation_follows_its_rules_through_whole_games():
    player = demine.player("equation")
    for seed in range(8):
        game = demine.Game(demine.Board.parse("7x6/9"), seed=seed)
        game.open(0)
        while not game.is_over:
            check_move("equation", game.position)
            game.open(player(game.position))


@pytest.mark.parametrize(("width", "uses_total"), [(9, True), (10, False)])
def test_equation_uses_the_total_from_eight_unknown_cells(width, uses_total):
    position, rng = demine.Position.parse(f"{width}x1x1\nH1" + "H" * (width - 2)), Fixed()
    assert demine.player("equation")(position, rng) >= 3
    assert rng.asked != uses_total


@every_classic
@pytest.mark.parametrize("first_click", demine.FirstClick)
def test_self_play_is_what_the_player_does_in_a_real_game(name, first_click):
    player = demine.player(name)
    for board in map(demine.Board.parse, BOARDS):
        for seed in range(3):
            replayed, played = (demine.Game(board, seed=seed, first_click=first_click) for _ in range(2))
            for cell in player.self_play(board, first_click, seed, Random(seed)).moves():
                replayed.open(cell)
            rng = Random(seed)
            while not played.is_over:
                assert played.open(player(played.position, rng))
            assert played.position == replayed.position
            assert player.wins(board, first_click, seed, Random(seed)) == (played.status == "won")


@every_classic
def test_a_classic_refuses_an_impossible_position_and_can_be_pickled(name):
    player = pickle.loads(pickle.dumps(demine.player(name)))
    with pytest.raises(demine.ImpossiblePositionError, match="cannot both be right"):
        player(demine.Position.parse("2x2x1\n12\nHH"))


@every_classic
def test_the_signature_of_the_moves(name):
    digest, board = hashlib.sha256(), demine.Board.parse("15x13/40")
    for seed in range(200):
        digest.update(repr(demine.player(name).self_play(board, SAFE, seed, Random(seed)).moves()).encode())
    assert digest.hexdigest()[:12] == SIGNATURES[name]


def test_a_generation_sees_only_the_one_before():
    def after(*flags):
        numbers = [None, None, None, 1, None, 1]
        return generation(demine.Position(demine.Board.parse("6x1/2"), numbers, flags=flags))

    assert after() == Generation([4], [])
    assert after(4) == Generation([], [2])
    assert after(2) == Generation([4], []), "a wrong flag is no mark"


@pytest.mark.parametrize("board", BOARDS)
def test_the_generations_end_where_the_unwatched_game_does(board):
    board, player = demine.Board.parse(board), demine.player("automaton")
    for seed in range(5):
        watched, unwatched = (demine.Game(board, seed=seed) for _ in range(2))
        while not watched.is_over:
            change = generation(watched.position)
            for cell in change.marks:
                watched.flag(cell)
            for cell in change.opens if change.opens or change.marks else [player(watched.position)]:
                watched.open(cell)
            assert watched.status != "lost" or change == Generation([], [])
        for cell in player.self_play(board, SAFE, seed, Random()).moves():
            unwatched.open(cell)
        assert (watched.status, watched.position.numbers) == (unwatched.status, unwatched.position.numbers)
