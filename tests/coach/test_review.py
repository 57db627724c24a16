import json
import pickle
import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import prod
from types import SimpleNamespace

import pytest
from brute_force import fitting_layouts, relocated_layouts
from review_support import played, random_game, replay_of

import demine
from demine.coach.hints import hint
from demine.coach.review import guesses, judge, position_before
from demine.coach.review.results import review_json
from demine.dealing.bbbv_range import BbbvRange
from demine.game.record import Move, MoveKind, Mover
from demine.players import best_guess
from demine.players.solution import solution_of

# Walls of known mines seal (0,0) and (0,1) into a 50/50, and there is more to open on the right.
SEALED = "*.*....*.", "..*....*."
# Opening the bottom row shows 1 1 2 1 1.
WALL = ".*.*.", ".....", "....."


def perfect_wins(position, fitting):
    """How many of some layouts perfect play wins, by trying every cell."""
    neighbors = position.board.grid.neighbors
    covered = [cell for cell, number in enumerate(position.numbers) if number is None]

    weights = Counter(fitting)

    @cache
    def wins(remaining):
        best = max((weights[mines] for mines in remaining), default=0)
        for cell in covered:
            parts = {}
            for mines in remaining:
                if cell not in mines:
                    parts.setdefault(len(mines.intersection(neighbors[cell])), set()).add(mines)
            if len(parts) > 1:
                best = max(best, sum(wins(frozenset(part)) for part in parts.values()))
        return best

    return lambda cells: wins(frozenset(mines for mines in fitting if mines.isdisjoint(cells)))


def check_move(position, move, fitting):
    covered = {cell for cell, number in enumerate(position.numbers) if number is None}
    safe, mines = covered.difference(*fitting), covered.intersection(*fitting)
    risk = Fraction(sum(not each.isdisjoint(move.opened) for each in fitting), len(fitting))
    assert move.risk == pytest.approx(risk)
    assert (move.grade == "safe", move.grade == "mine") == (risk == 0, risk == 1)
    for step in move.steps:
        assert safe >= set(step.safe)
        assert mines >= set(step.mines)
    if move.grade == "mine" and mines.intersection(move.opened):
        assert set(move.steps[-1].mines) & set(move.opened)
    assert move.grade != "mine" or move.steps or move.preface.startswith("Suppose")
    if risk in (0, 1):
        return
    wins = perfect_wins(position, fitting)
    assert move.searched
    assert move.cost == pytest.approx(1 - wins(move.opened) / wins(()))
    if move.grade == "needless-guess":
        assert move.better in safe & set(move.steps[-1].safe)
    else:
        assert move.sealed or not safe
        assert (move.grade == "worse-guess") == (wins(move.opened) < wins(()))
        assert move.better is None or wins([move.better]) == wins(())


@pytest.mark.parametrize("rule", ["safe", "relocate"])
def test_grades_agree_with_brute_force_on_every_shape(rule):
    seen, shapes = set(), demine.shapes()
    for seed in range(48):
        replay = random_game(shapes[seed % len(shapes)], seed, cells=12, density=0.25, first_click=rule)
        for move in demine.review(replay).moves:
            seen.add(move.grade)
            position = position_before(replay.record, move)
            if move.grade == "start":
                start = move.cell
            elif rule == "relocate":
                check_move(position, move, relocated_layouts(position, start))
            else:
                check_move(position, move, fitting_layouts(position))
    assert seen == {"start", "safe", "best-guess", "worse-guess", "needless-guess", "mine"}


def test_carried_knowledge_names_the_technique_that_a_fresh_proof_needs():
    order, seen = list(demine.Technique), set()
    for seed in range(12):
        replay = random_game(demine.shapes()[seed % 3], seed, cells=64, density=0.2, care=0.95)
        for move in demine.review(replay).moves:
            if move.grade == "safe":
                needed, left = order[1], set(move.opened)
                for step in demine.explain(position_before(replay.record, move)):
                    needed = max(needed, step.technique, key=order.index) if left else needed
                    left -= set(step.safe)
                assert move.technique == needed
                seen.add(needed)
    assert seen == set(order[1:])


def test_a_sealed_fifty_fifty_is_forced_although_a_cell_is_safe():
    before = "o1,0 o1,1 o3,0 o3,1 o4,0"
    review = demine.review(played(SEALED, f"{before} o0,0"))
    assert demine.analyze(review.position).safe
    assert (review.outcome, review.moves[-1].grade, review.moves[-1].risk) == ("bad-luck", "best-guess", 0.5)
    assert review.verdict.startswith("Bad luck: the click on (0,0) was a guess that no other cell")


def test_a_fatal_chord_names_its_wrong_flag():
    review = demine.review(played(WALL, "o0,2 f0,0 c0,1"))
    fatal = review.moves[-1]
    assert (review.outcome, fatal.grade, fatal.wrong_flags) == ("mistake", "mine", (0,))
    assert review.verdict.endswith("It relied on a wrong flag at (0,0).")


def test_a_right_flag_proves_nothing():
    review = demine.review(played(["*.", ".."], "o1,1 f0,0 c1,1"))
    assert review.outcome == "won"
    assert review.moves[-1].risk == pytest.approx(2 / 3)


def test_a_chord_whose_joint_risk_cannot_be_counted_is_an_estimate(monkeypatch):
    game = played(["*.", ".."], "o1,1 f0,0 c1,1", first_click=demine.FirstClick.RELOCATE)
    assert demine.review(game).moves[-1].exact

    def too_tangled(position, prior):
        return SimpleNamespace(probabilities=demine.analyze(position).probabilities, exact=False)

    monkeypatch.setattr(guesses, "analyze_given", too_tangled)
    assert not demine.review(game).moves[-1].exact


@pytest.mark.parametrize(("rule", "cell", "risk"), [("safe", 1, 0), ("any", 1, 0.25), ("any", 0, 0.25)])
def test_the_first_click_is_never_a_mistake(rule, cell, risk):
    review = demine.review(played(["*.", ".."], f"o{cell},0", first_click=demine.FirstClick(rule)))
    assert (review.moves[0].grade, review.moves[0].risk, review.accuracy) == ("start", risk, None)
    assert review.outcome == ("unfinished" if cell else "bad-luck")
    assert review.luck.survival == 1 - risk


def test_strong_makes_no_mistake_and_the_riskiest_cell_is_one():
    strong, riskier_than_needed, worse = demine.player("strong"), 0, 0
    for seed in range(8):
        game, moves = demine.Game(demine.Board.parse("16x16/56"), seed=seed), []
        while not game.is_over:
            moves.append(Move(len(moves), MoveKind.OPEN, strong(game.position)))
            game.open(moves[-1].cell)
        replay = replay_of(game.layout, moves)
        review = demine.review(replay)
        for move in review.moves:
            assert move.grade in ("start", "safe", "best-guess") or (move.searched and move.better_risk)
            if move.grade == "best-guess" and not move.searched:
                risks = demine.analyze(position_before(replay.record, move)).probabilities
                riskier_than_needed += move.risk > min(filter(None, risks)) + 0.01
                cell = risks.index(max(risk for risk in risks if risk and risk < 1))
                if risks[cell] > 0.6:
                    rash = [*moves[: move.index], Move(move.ms, MoveKind.OPEN, cell)]
                    last = demine.review(replay_of(game.layout, rash)).moves[-1]
                    assert last.grade == "worse-guess"
                    assert last.cost == pytest.approx(1 - (1 - risks[cell]) / (1 - risks[last.better]))
                    worse += 1
    assert riskier_than_needed
    assert worse


def test_figures_follow_their_definitions():
    for seed in range(10):
        replay = random_game("square", seed, cells=49, density=0.2, care=0.8)
        review = demine.review(replay)
        grades = [move.grade for move in review.moves if move.grade != "start"]
        assert review.accuracy == (grades.count("safe") + grades.count("best-guess")) / len(grades)
        risks = [move.risk for move in review.moves if move.grade != "mine"]
        assert review.luck.survival == pytest.approx(prod(1 - risk for risk in risks))
        assert sum(spent.ms for spent in review.time_spent) == round(1000 * replay.time)
        assert pickle.loads(pickle.dumps(review)) == review
        assert json.loads(json.dumps(review_json(review)))["verdict"] == review.verdict


def test_each_click_is_charged_with_the_time_before_it():
    review = demine.review(played(WALL, "o0,2 o0,2@2 f1,0@5 o2,0@9 o0,0@10"))
    spent = {each.use: each.ms for each in review.time_spent if each.ms}
    assert spent == {"wasted": 2000, "flagging": 3000, "two-numbers": 4000, "one-number": 1000}
    assert [review.moves[place].think_ms for place in review.thinks] == [9000, 1000]


def test_an_undone_mistake_counts_and_the_computers_moves_do_not():
    replay = played(WALL, "o0,2 o1,0 u o0,0 o2,0 o4,0")
    moves = list(replay.record.moves)
    moves[-1] = replace(moves[-1], by=Mover.COMPUTER)
    review = demine.review(replay_of(replay.layout, moves))
    assert [move.undone for move in review.moves] == [False, True, False, False, False]
    assert review.accuracy == 2 / 3
    assert review.verdict == (
        "Won, despite 1 provable mine. The computer made 1 of 5 moves. Undo took back 1 move."
    )


@pytest.mark.parametrize("mode", ["merciful", "strict"])
def test_the_review_agrees_with_a_mode_that_spares_forced_guesses(mode):
    seen = set()
    for seed in range(25):
        review = demine.review(random_game("square", seed, cells=25, density=0.25, mode=demine.Mode(mode)))
        for move in review.moves:
            seen.add(move.grade)
            if move.kind == "open" and move.grade == "best-guess":
                assert not move.fatal
            if move.kind == "open" and move.grade == "needless-guess" and mode == "strict":
                assert move.fatal
        assert mode == "merciful" or review.luck.survival == 1
    assert seen == {"start", "safe", "best-guess", "needless-guess", "mine"}


def test_past_its_allowance_it_says_so_and_still_judges_the_fatal_move(monkeypatch):
    monkeypatch.setattr(judge, "ALLOWANCE", 1)
    layout = demine.Layout(demine.Grid("square", 9, 9), random.Random(1).sample(range(81), 40))
    cells = [*sorted(set(range(81)) - layout.mines)[::10], max(layout.mines)]
    review = demine.review(replay_of(layout, [Move(0, MoveKind.OPEN, cell) for cell in cells]))
    assert [move.grade == "unjudged" for move in review.moves] == [False, False, True, True, True, False]
    assert "3 moves went unjudged" in review.verdict
    assert not review.luck.exact


def test_a_no_guess_game_has_no_forced_guess_and_no_figure_of_risk_or_luck():
    moves = []
    for seed in range(6):
        review = demine.review(random_game("square", seed, cells=64, density=0.18, mode=demine.Mode.NO_GUESS))
        # The promise holds only from the first click.
        moves += () if review.moves[0].undone else review.moves
        data = review_json(review)
        assert (data["luck"]["survival"], data["luck"]["expected_mines"]) == (None, None)
        assert {(move["risk"], move["better_risk"]) for move in data["moves"]} == {(None, None)}
        assert {move.cost for move in review.moves if move.grade != "mine"} == {None}
        assert "%" not in json.dumps(data)
        assert review.outcome != "bad-luck" or review.moves[0].undone
    assert {move.grade for move in moves} == {"start", "safe", "needless-guess", "mine"}


def test_another_programs_no_guess_mode_has_no_odds_either():
    replay = played(["..*.", "....", "...."], "o0,2 o2,0")
    assert demine.review(replay).moves[-1].risk == 1
    assert demine.review(replace(replay, variant="strong no-guess")).moves[-1].risk is None


@pytest.mark.parametrize("variant", ["strong no-guess", "weak no-guess", "density"])
def test_a_board_that_needs_a_guess_has_the_standard_games_odds_whatever_its_mode(variant):
    review = demine.review(replace(played(["*.", ".."], "o1,1 o1,0"), variant=variant))
    assert review.moves[-1].risk == pytest.approx(1 / 3)
    assert "standard game" in review.verdict
    assert "%" in review.luck.text


def test_under_relocate_the_first_corner_is_a_worse_guess(shared):
    move = demine.review(demine.read(shared / "inputs" / "relocate.json")).moves[1]
    assert (move.risk, move.exact, move.grade) == (pytest.approx(0.365756, abs=1e-6), True, "worse-guess")


def test_under_relocate_a_sealed_fifty_fifty_is_uneven():
    def last(cell):
        script = f"o1,0 o1,1 o3,0 o3,1 o4,0 o{cell}"
        return demine.review(played(SEALED, script, first_click=demine.FirstClick.RELOCATE)).moves[-1]

    # Its first two cells, the clicked one aside, are mines: three deals give that layout, and one the other.
    assert (last("0,0").risk, last("0,0").grade, last("0,0").better) == (
        pytest.approx(0.75),
        "worse-guess",
        9,
    )
    assert (last("0,1").risk, last("0,1").grade) == (pytest.approx(0.25), "best-guess")


def test_a_record_whose_layouts_contradict_each_other_is_refused():
    record = played(WALL, "o0,2 o0,0").record
    earlier = ((1, demine.Layout(record.board.grid, [0, 4])),)
    with pytest.raises(demine.DemineError, match="after move 1 do not fit"):
        demine.review(demine.Replay.of(replace(record, earlier_layouts=earlier)))


def test_only_a_replay_is_reviewed():
    with pytest.raises(demine.DemineError, match="only a Replay"):
        demine.review(demine.Position.parse("2x1x1\n1H"))


def guessed(layout, *cells, **options):
    """The review's grade for the last of some clicks."""
    replay = replay_of(layout, [Move(0, MoveKind.OPEN, cell) for cell in cells])
    return demine.review(replay, **options).moves[-1]


def first_guesses(board, count):
    for seed in range(count):
        game = demine.Game(demine.Board.parse(board), seed=seed, first_click="safe")
        game.open(0)
        if (found := hint(game.position)).kind == "guess":
            yield game, found.move


def test_a_hints_move_is_not_faulted_even_where_perfect_play_is_better(monkeypatch):
    monkeypatch.setattr(best_guess, "HINT_STEPS", 1)
    spared = 0
    for game, move in first_guesses("4x4/4", 12):
        graded, best = guessed(game.layout, 0, move), solution_of(game.position, steps=10**7, played=[move])
        [own] = (guess for guess in best.guesses if guess.cell == move)
        assert (graded.grade, graded.hinted) == ("best-guess", own.win_chance < best.guesses[0].win_chance)
        spared += graded.text.endswith("A hint would have chosen it too.")
    assert spared


def test_the_search_runs_only_before_a_fault(monkeypatch):
    game, _ = next(first_guesses("expert", 9))
    searches = []
    monkeypatch.setattr(
        guesses, "hinted_guess", lambda *facts: searches.append(1) or best_guess.hinted_guess(*facts)
    )
    assert (guessed(game.layout, 0, 240 + 15).grade, searches) == ("best-guess", [])
    graded = guessed(game.layout, 0, 1)
    assert (graded.grade, searches) == ("worse-guess", [1])
    assert graded.better_risk == pytest.approx(hint(game.position).risk)


def test_with_an_effort_a_guess_is_judged_by_its_chance_of_winning(monkeypatch):
    monkeypatch.setattr(guesses, "SOLVE_STEPS", 2_000_000)
    game, move = next(first_guesses("expert", 9))
    # The middle of the board is as safe as a corner, but tells far less.
    graded = guessed(game.layout, 0, 240 + 15, effort=1)
    best, own = graded.guesses[0], graded.guesses[-1]
    assert (graded.grade, graded.better, own.cell) == ("worse-guess", best.cell, 255)
    assert (graded.cost, graded.searched) == (1 - own.win_chance / best.win_chance, False)
    assert "gave up about" in graded.text
    assert guessed(game.layout, 0, move, effort=1).grade == "best-guess"
    with pytest.raises(demine.DemineError, match="effort"):
        guessed(game.layout, 0, effort=-1)


@pytest.mark.parametrize("kind", ["standard", "variant", "range"])
def test_where_not_every_layout_is_as_likely_no_chance_is_called_exact(kind):
    replay, is_exact = played(["*.", ".."], "o1,1 o1,0"), kind == "standard"
    if kind == "variant":
        replay = replace(replay, variant="strong guessable")
    elif kind == "range":
        replay = replace(replay, record=replace(replay.record, bbbv_range=BbbvRange.parse("3-3")))
    review = demine.review(replay)
    guess = review.moves[-1]
    assert guess.exact is review.luck.exact is is_exact
    assert ("about 33.3%" not in guess.text) is ("no move wins more often" in guess.text.lower()) is is_exact
    solution = solution_of(position_before(replay.record, guess), replay.prior())
    assert (
        solution.analysis.exact is solution.guesses[0].exact is (solution.win_chance is not None) is is_exact
    )
