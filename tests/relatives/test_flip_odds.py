import json
from collections import Counter
from dataclasses import astuple
from fractions import Fraction
from itertools import product
from math import comb, sqrt

import pytest
from relative_support import answer

from demine.board.rng import Rng
from demine.errors import DemineError
from demine.relatives.flip import cards as dealer
from demine.relatives.flip.cards import Clue, accepted_boards, clues_of, deal, shuffled
from demine.relatives.flip.counting import weigh
from demine.relatives.flip.levels import LEVELS, Configuration
from demine.relatives.flip.odds import odds_of

COVERED = [None] * 25
EXAMPLE = [[6, 1], [5, 0], [5, 1], [4, 3], [5, 2], [6, 1], [2, 3], [7, 0], [7, 1], [3, 2]]
LINES = [range(5 * n, 5 * n + 5) for n in range(5)] + [range(n, 25, 5) for n in range(5)]


@pytest.fixture
def reference(shared):
    return json.loads((shared / "puzzles" / "voltorb_flip.json").read_text())


def is_dealt(board, bombs, twos, threes, line_cap, total_cap):
    if [board.count(value) for value in (0, 2, 3)] != [bombs, twos, threes]:
        return False
    free = {card for line in LINES if all(board[card] for card in line) for card in line if board[card] > 1}
    return len(free) < total_cap and all(len(free.intersection(line)) < line_cap for line in LINES)


def fitting_boards(clues, seen):
    """Card by card, giving up when one of its two lines can no longer be met."""
    boards = [((), [(total, bombs, 5) for total, bombs in clues])]
    for card in range(25):
        longer = []
        for (board, needs), value in product(boards, range(4) if seen[card] is None else [seen[card]]):
            left = list(needs)
            for line in card // 5, 5 + card % 5:
                total, bombs, room = needs[line]
                left[line] = total, bombs, room = total - value, bombs - (value == 0), room - 1
                if bombs < 0 or not room - bombs <= total <= 3 * (room - bombs):
                    break
            else:
                longer.append(((*board, value), left))
        boards = longer
    return [board for board, _ in boards]


def shuffles_of(configuration):
    bombs, twos, threes, *_ = astuple(configuration)
    return comb(25, bombs) * comb(25 - bombs, twos) * comb(25 - bombs - twos, threes)


def test_the_table_and_its_counts_of_boards_are_the_reference(reference):
    for level, configurations in LEVELS.items():
        assert [list(astuple(each)) for each in configurations] == reference["levels"][str(level)]
        counts = reference["accepted_layouts"]["game_rule"][str(level)]
        assert list(map(accepted_boards, configurations)) == counts
    assert list(map(str, LEVELS)) == list(reference["levels"])


def test_the_published_example(reference):
    example = reference["example"]
    clues = [Clue(*clue) for clue in example["rows_sum_voltorbs"] + example["columns_sum_voltorbs"]]
    boards = example["published_boards_row_major_0_is_voltorb"]
    odds = odds_of(clues, COVERED, example["level"], threes=example["configuration"][2])
    assert odds.boards == len(boards) == 34
    bombs = [count for row in example["boards_with_voltorb_per_cell_of_34"] for count in row]
    assert [34 * chances[0] for chances in odds.chances] == bombs
    for card, value in product(range(25), range(4)):
        assert 34 * odds.chances[card][value] == sum(board[card] == str(value) for board in boards)
    assert weigh(clues, COVERED, lambda _: 1).boards.total() == example["boards_fitting_hints_ignoring_level"]
    assert odds.useless == [card for card in range(25) if all(board[card] in "01" for board in boards)]
    assert odds.chances[odds.best][0] == 0
    assert odds.best not in odds.useless
    # A player is not told the configuration, and two more of the level's mixes fit.
    assert odds_of(clues, COVERED, example["level"]).boards == 34 + 18 + 55
    assert answer("flip", "odds", {"clues": EXAMPLE, "cards": COVERED, "level": 2, "threes": 0})[
        "problem"
    ] == ("with these clues the number of threes is 1 or 2 or 3, not 0")


@pytest.mark.parametrize("level", LEVELS)
def test_the_odds_equal_a_brute_force(level, reference):
    rng = Rng(level)
    for known in level, None:
        cards = deal(level, rng)
        seen = [value if value and rng.below(3) == 0 else None for value in cards]
        weights, levels = Counter(), set()
        for board, at in product(fitting_boards(clues_of(cards), seen), [known] if known else LEVELS):
            counts = reference["accepted_layouts"]["game_rule"][str(at)]
            for row, count in zip(reference["levels"][str(at)], counts, strict=True):
                if row[2] == board.count(3) and is_dealt(board, *row):
                    weights[board] += Fraction(1, count)
                    levels.add(at)
        expected = [[0] * 4 for _ in range(25)]
        for board, weight in weights.items():
            for card, value in enumerate(board):
                expected[card][value] += weight
        odds, total = odds_of(clues_of(cards), seen, known), weights.total()
        assert odds.chances == [[weight / total for weight in card] for card in expected]
        assert (odds.boards, odds.levels) == (len(weights), sorted(levels))
        useful = [card for card in range(25) if seen[card] is None and any(expected[card][2:])]
        assert odds.best in useful
        assert expected[odds.best][0] == min(expected[card][0] for card in useful)


def test_the_odds_come_true_on_dealt_boards():
    """Where mixes compete, the number of threes is what a wrong weighting would get wrong."""
    rng, gaps = Rng(1), []
    for _ in range(60):
        cards = deal(1, rng)
        chances = odds_of(clues_of(cards), COVERED, 1).chances
        gaps.append(cards.count(3) - sum(card[3] for card in chances))
        assert all(chances[card][value] for card, value in enumerate(cards))
    assert abs(sum(gaps)) < 2.5 * sqrt(sum(gap**2 for gap in gaps))


def test_the_dealer_picks_evenly_and_keeps_to_the_caps():
    rng, mixes = Rng(2), Counter()
    for _ in range(500):
        cards = deal(2, rng)
        assert any(is_dealt(cards, *astuple(each)) for each in LEVELS[2])
        mixes[cards.count(2), cards.count(3)] += 1
    assert len(mixes) == 5
    assert all(abs(count - 100) < 32 for count in mixes.values())


def test_single_shuffles_are_accepted_as_often_as_counted(monkeypatch):
    monkeypatch.setattr(dealer, "MOST_SHUFFLES", 1)
    rng, configuration = Rng(3), LEVELS[1][1]
    accepted = sum(is_dealt(shuffled(configuration, rng), *astuple(configuration)) for _ in range(800))
    assert accepted / 800 == pytest.approx(
        accepted_boards(configuration) / shuffles_of(configuration), abs=0.05
    )


def test_the_last_shuffle_stands_and_is_too_rare_to_matter(monkeypatch):
    looked_at = []
    monkeypatch.setattr(dealer, "clues_of", lambda cards: looked_at.append(list(cards)) or clues_of(cards))
    assert shuffled(Configuration(6, 3, 1, 0, 0), Rng(0)) == looked_at[-1]
    assert len(looked_at) == 1000

    everything = [each for configurations in LEVELS.values() for each in configurations]
    least_accepted = min(accepted_boards(each) / shuffles_of(each) for each in everything)
    assert least_accepted > 1 / 3
    # Against the least that the one board which fits some clues could weigh.
    assert 2 * (1 - least_accepted) ** 1000 * 80 * max(map(accepted_boards, everything)) < 1e-160


def changed(values, changes):
    return [changes.get(index, value) for index, value in enumerate(values)]


@pytest.mark.parametrize(
    ("clues", "cards", "level", "problem", "lines"),
    [
        ({0: [6, 7]}, {}, 2, "row 1 can have from 0 to 5 bombs, not 7", [0]),
        ({6: [9, 3]}, {}, 2, "with 3 bombs, column 2 must total from 2 to 6, not 9", [6]),
        ({}, {5: 2}, 2, "the cards turned in row 2 do not fit a total of 5 with 0 bombs", [1]),
        ({0: [7, 1]}, {}, 2, "the rows total 26, but the columns total 25", []),
        ({0: [6, 2]}, {}, 2, "the rows have 8 bombs, but the columns have 7", []),
        ({}, {}, 5, "level 5 never deals 7 bombs with a total of 25: try level 2", []),
        ({0: [12, 1], 5: [12, 1]}, {}, None, "no level deals 7 bombs with a total of 31", []),
        ({}, {1: 1, 11: 1}, 2, "no board fits these clues and cards", []),
        ({}, {0: 3, 12: 2}, 2, "no board that level 2 deals fits these clues and cards", []),
    ],
)
def test_clues_that_nothing_fits_are_explained(clues, cards, level, problem, lines):
    asked = {"clues": changed(EXAMPLE, clues), "cards": changed(COVERED, cards), "level": level}
    reply = answer("flip", "odds", asked)
    assert reply["problem"].startswith(problem)
    assert reply["lines"] == lines


@pytest.mark.parametrize(
    "wrong",
    [
        {"clues": EXAMPLE[1:]},
        {"clues": [[1]] * 10},
        {"cards": [4] * 25},
        {"cards": []},
        {"level": 9},
        {"level": "2"},
    ],
)
def test_a_malformed_question_is_refused(wrong):
    with pytest.raises(DemineError):
        answer("flip", "odds", {"clues": EXAMPLE, "cards": COVERED} | wrong)
