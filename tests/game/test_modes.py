"""The modes' promises, checked through Game by trying every layout."""

import copy
import pickle
import random
from collections import Counter, defaultdict

import pytest
from brute_force import fitting_layouts

import demine
from demine import Board, Game, Layout
from demine.game.record import Move, MoveKind, Record
from demine.game.recorder import Recorder

BOARDS = [Board.parse(text) for text in ("4x3/3", "6x2/3", "hex:4x3/3", "triangle:7x2/3", "torus:6x2/3")]


def covered(position):
    return [cell for cell, number in enumerate(position.numbers) if number is None]


def certain(position):
    """The cells that are safe in every layout that fits, and those that are mines in every one."""
    fitting = fitting_layouts(position)
    return set(covered(position)).difference(*fitting), frozenset.intersection(*fitting)


def patience_can_settle(position, cell):
    """Whether, on some layout that fits, opening only certain cells would show what this one is."""
    neighbors = position.board.grid.neighbors

    def settles(fitting, opened):
        if len({cell in mines for mines in fitting}) == 1:
            return True
        safe = sorted(set(covered(position)).difference(opened, *fitting))
        by_numbers = defaultdict(list)
        for mines in fitting:
            by_numbers[tuple(len(mines.intersection(neighbors[near])) for near in safe)].append(mines)
        return bool(safe) and any(settles(part, opened + safe) for part in by_numbers.values())

    return settles(fitting_layouts(position), [])


@pytest.mark.parametrize("mode", ["merciful", "strict"])
def test_a_forced_guess_never_kills_and_a_needless_one_always_does_in_strict(mode):
    rng, met = random.Random(mode), Counter()
    for seed in range(150):
        game = Game(rng.choice(BOARDS), seed=seed, mode=mode)
        while not game.is_over:
            position, layout = game.position, game.layout
            safe, mines = certain(position)
            cell = rng.choice(sorted(safe) if safe and rng.random() < 0.6 else covered(position))
            game.open(cell)
            lost = game.status == "lost"
            assert game.layout.mines in fitting_layouts(position)
            if cell in safe | mines:
                met["certain"] += 1
                assert (lost, game.layout) == (cell in mines, layout)
            elif not safe:
                met["forced"] += 1
                assert not lost
            elif patience_can_settle(position, cell):
                met["needless"] += 1
                assert lost == (mode == "strict" or cell in layout.mines)
            if lost and rng.random() < 0.5:
                game.undo()
    assert min(met[kind] for kind in ("certain", "forced", "needless")) > 20


@pytest.mark.parametrize("mode", ["merciful", "strict"])
def test_a_chord_is_judged_by_what_was_seen_before_it(mode):
    rng, met = random.Random(mode), Counter()
    for seed in range(150):
        game = Game(rng.choice(BOARDS), seed=seed, mode=mode)
        for _ in range(rng.randint(1, 3)):
            safe, mines = certain(game.position) if not game.is_over else ((), ())
            if not game.is_over:
                game.open(rng.choice(sorted(safe or set(covered(game.position)) - mines)))
        position, neighbors = game.position, game.board.grid.neighbors
        unopened = {
            clue: sorted(set(neighbors[clue]) & set(covered(position))) for clue in range(len(neighbors))
        }
        clues = [c for c, n in enumerate(position.numbers) if n is not None and n < len(unopened[c])]
        if not clues:
            continue
        clue = rng.choice(clues)
        flags = rng.sample(unopened[clue], position.numbers[clue])
        cells = set(unopened[clue]) - set(flags)
        for cell in flags:
            game.flag(cell)
        game.chord(clue)
        safe, mines = certain(position)
        assert game.layout.mines in fitting_layouts(position)
        if not safe:
            is_possible = any(cells.isdisjoint(layout) for layout in fitting_layouts(position))
            met["forced"] += is_possible and len(cells) > 1
            assert (game.status != "lost") == is_possible
        elif mode == "strict" and any(patience_can_settle(position, cell) for cell in cells - safe):
            met["needless"] += 1
            assert game.status == "lost"
    assert met["forced"] > 20
    assert met["needless"] > 10 or mode == "merciful"


@pytest.mark.parametrize("cell", [0, 1])
def test_a_sealed_fifty_fifty_is_forced_while_a_safe_cell_waits_elsewhere(cell):
    layout = Layout(demine.Grid("square", 2, 8), [0, 8])
    game = Game.from_layout(layout, mode="strict")
    game.open(4)
    assert str(game.position).split()[1:] == ["HH", "11", "00", "11", "HH", "HH", "HH", "HH"]
    assert certain(game.position)[0]
    game.open(cell)
    assert game.status == "playing"


@pytest.mark.parametrize("board", ["5x4/3", "hex:5x4/3", "triangle:9x3/2", "torus:6x4/2"])
def test_a_no_guess_game_is_won_by_opening_only_certain_cells(board):
    for seed in range(4):
        game = Game(Board.parse(board), seed=seed, mode="no-guess")
        game.open(seed)
        assert game.position.numbers[seed] == 0
        while not game.is_over:
            game.open(min(certain(game.position)[0]))
        assert game.status == "won"


def test_the_difficulty_reaches_the_dealer():
    board = Board.parse("intermediate")
    layouts = set()
    for difficulty in "easy", "hard":
        game = Game(board, seed=1, mode="no-guess", difficulty=difficulty)
        game.open(100)
        layouts.add(game.layout)
    assert len(layouts) == 2


def test_a_refused_deal_changes_nothing():
    game = Game(Board.parse("3x3/1"), mode="no-guess", difficulty="evil")
    game.flag(8)
    with pytest.raises(demine.DemineError, match="no evil layout"):
        game.open(0)
    assert (game.status, game.layout, game.undo(), game.undo()) == ("ready", None, [8], [])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"mode": "kind"}, "the modes are plain, no-guess, merciful, strict"),
        ({"difficulty": "hard"}, "only the no-guess mode has a difficulty"),
        ({"mode": "no-guess", "first_click": "safe"}, "first click is opening, not safe"),
        ({"mode": "strict", "first_click": "any"}, "safe or opening, not any"),
    ],
)
def test_options_that_disagree_are_refused(options, cause):
    with pytest.raises(demine.DemineError, match=cause):
        Game(BOARDS[0], **options)


@pytest.mark.parametrize("mode", demine.Mode)
@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_plays_on_as_the_original_does(mode, duplicate):
    rng = random.Random(1)
    for seed in range(5):
        game = Game(Board.parse("6x5/6"), seed=seed, mode=mode)
        for _ in range(8):
            twin, cell = duplicate(game), rng.randrange(30)
            assert twin.open(cell) == game.open(cell)
            assert (twin.mode, twin.layout, twin.position) == (mode, game.layout, game.position)
            if game.is_over:
                assert twin.undo() == game.undo()


@pytest.mark.parametrize("mode", ["no-guess", "merciful", "strict"])
def test_a_record_replays_every_moment_without_the_dealer(mode, monkeypatch):
    rng, games = random.Random(mode), []
    for seed in range(40):
        start = Record(
            Board.parse("6x4/5"), "classic", demine.FirstClick.OPENING, seed, mode=demine.Mode(mode)
        )
        recorder, shown = Recorder(start), []
        for ms in range(25):
            kind = MoveKind(rng.choice(["open", "open", "open", "flag", "chord", "undo", "undo"]))
            cell = None if kind == "undo" else rng.randrange(24)
            deal = None if cell is None else recorder.deal_for(kind, cell)
            recorder.play(Move(ms, kind, cell), deal and deal.run().layout)
            shown.append(recorder.codes())
            if rng.random() < 0.1:
                recorder = Recorder(Record.parse(str(recorder.record)))
        games.append((Record.parse(str(recorder.record)), shown))
    for name in "deals.redraw", "deals.deal_no_guess", "deals.analyze", "game.deal":
        monkeypatch.delattr(f"demine.game.{name}")
    for record, shown in games:
        assert [Recorder(record.cut_at(stop)).codes() for stop in range(1, 26)] == shown
    assert any(record.earlier_layouts for record, _ in games) == (mode != "no-guess")


@pytest.mark.parametrize("mode", ["merciful", "strict"])
@pytest.mark.parametrize("start", [10, 1])
def test_a_game_on_a_given_layout_can_be_reviewed_measured_and_written(mode, start, tmp_path):
    game = Game.from_layout(Layout(demine.Grid("square", 5, 3), [1, 3]), mode=mode)
    game.open(start)
    assert [(move.grade, move.risk) for move in demine.review(game).moves] == [("start", 0)]
    assert demine.statistics(game).clicks == 1
    demine.write(game, tmp_path / "game.json")
    replay = demine.read(tmp_path / "game.json")
    assert (replay.layout, replay.status, replay.record.mode) == (game.layout, "playing", mode)
