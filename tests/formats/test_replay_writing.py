import pickle
import random
from dataclasses import replace
from datetime import UTC, date, datetime
from importlib.metadata import version

import ms_toollib
import pytest
from replay_files import EVENTS, rawvf

import demine
from demine.coach.review.results import review_json
from demine.errors import ConversionError
from demine.formats import evf, json_record, read_all
from demine.formats import rawvf as raw
from demine.game.modes import first_clicks_of
from demine.game.mouse import MouseEvent, MouseKind
from demine.game.record import Move, MoveKind, Mover, Record
from demine.game.recorder import Recorder
from demine.game.replay import replay_of
from demine.game.statistics import bbbv_progress

WHEN = datetime(2024, 2, 29, 12, 0, 0, 5000, tzinfo=UTC)


def own_game(seed, board="6x5/5"):
    """Clicks of every kind, wasted ones and long pauses too, up to a win, a loss or neither."""
    rng, ms = random.Random(seed), 0
    recorder = Recorder(Record(demine.Board.parse(board), "classic", demine.FirstClick.SAFE, seed))
    game, cells = recorder.game, range(len(recorder.game.board.grid))
    for _ in range(rng.choice([20, 1000])):
        kind, cell = MoveKind(rng.choice(["open", "flag", "question", "chord", "chord"])), rng.choice(cells)
        if game.is_over or (kind == "open" and game.layout and cell in game.layout.mines and seed % 3):
            continue
        ms += rng.choice([0, 7, 255, 256, 65_535, 200_000]) * (game.layout is not None)
        recorder.play(Move(ms, kind, cell))
    return demine.Replay.of(recorder.record, player="Zoë 雷", date=WHEN)


def scripted(moves, board="5x3/2", rules="classic", **more):
    board = demine.Board.parse(board)
    moves = tuple(Move(100 * place, MoveKind(kind), cell) for place, (kind, cell) in enumerate(moves))
    layout = demine.Layout(board.grid, [0, 4])
    return demine.Replay.of(Record(board, rules, demine.FirstClick.ANY, None, layout, moves=moves, **more))


def again(target, replay):
    (read,) = read_all(target.FORMAT.write(replay))
    return read


def outcome(replay):
    return replay.status == "won", replay.time, *bbbv_progress(Recorder(replay.record))


def peer(replay):
    video = ms_toollib.EvfVideo("game.evf", list(evf.FORMAT.write(replay)))
    video.parse()
    video.analyse()
    video.current_time = 1e9
    return video.is_completed, video.rtime, video.bbbv, video.bbbv_solved


def test_real_replays_survive_each_writer(shared):
    for path in sorted((shared / "replays").glob("*-*.*")):
        (replay,) = read_all(path.read_bytes(), path.name)
        assert peer(replay) == outcome(replay), path.name
        if len(replay.mouse) > 5000:
            continue
        assert again(json_record, replay) == replay
        for target in evf, raw:
            copy = again(target, replay)
            assert (outcome(copy), copy.player, copy.variant) == (
                outcome(replay),
                replay.player,
                replay.variant,
            )
            if "question marks" not in target.FORMAT.losses(replay):
                assert copy.clicks == replay.clicks, path.name
                assert len(copy.mouse) == len(replay.mouse), path.name


def test_own_games_survive_each_writer():
    games = [own_game(seed) for seed in range(60)] + [own_game(1, "1x1/0"), scripted([("open", 12)])]
    games += [scripted([("open", 0)]), scripted([]), own_game(4, "255x2/3")]
    assert {game.status for game in games} == set(demine.Status)
    for replay in games:
        # ms-toollib stops a fatal chord at the mine.
        figures = 3 if replay.status == "lost" else 4
        assert peer(replay)[:figures] == outcome(replay)[:figures]
        for target in evf, raw:
            copy = again(target, replay)
            assert (outcome(copy), copy.status, copy.layout) == (
                outcome(replay),
                replay.status,
                replay.layout,
            )
            assert (copy.player, copy.date) == (replay.player, replay.date)


@pytest.mark.parametrize(
    ("mode", "first_click"), [(mode, rule) for mode in demine.Mode for rule in first_clicks_of(mode)]
)
def test_a_written_game_reviews_as_it_did(mode, first_click):
    for seed in range(4):
        game, rng = (
            demine.Game(demine.Board.parse("6x6/7"), seed=seed, mode=mode, first_click=first_click),
            random.Random(seed),
        )
        while not game.is_over:
            game.open(
                rng.choice([cell for cell, number in enumerate(game.position.numbers) if number is None])
            )
        replay = replay_of(game, paced=True)
        replay = replace(replay, record=replace(replay.record, seed=None, known_board=seed == 3))
        for target in evf, raw:
            copy = again(target, replay)
            assert (copy.record, copy.variant, target.FORMAT.losses(replay)) == (replay.record, "", [])
            assert review_json(demine.review(copy)) == review_json(demine.review(replay))
        assert peer(replay)[:3] == outcome(replay)[:3]


def test_an_evf_says_that_it_is_transcoded_and_by_what():
    (replay,) = read_all(
        rawvf(header="Program: Other\nMode: Cheat (hinted)\n").replace(b"Ada", "雷".encode())
    )
    data = evf.FORMAT.write(replay)
    # Won and transcoded, but neither official nor fair.
    assert data[1] == 0x88
    assert data[34:].split(b"\0")[:4] == [
        b"Other",
        f"demine {version('demine')}".encode(),
        b"utf-8",
        "雷".encode(),
    ]
    video = ms_toollib.EvfVideo("game.evf", list(data))
    video.parse()
    assert (video.software, video.player_identifier, video.mode) == ("Other", "雷", 2)


def test_every_click_keeps_its_time():
    replay = scripted([("open", 6), ("open", 6), ("flag", 6), ("chord", 2), ("flag", 0), ("chord", 6)])
    for target in evf, raw:
        assert again(target, replay).record.moves == replay.record.moves
        assert target.FORMAT.losses(replay) == []


def test_question_marks_are_kept_where_they_can_be():
    cycle = scripted([("open", 6), ("flag", 1), ("question", 1), ("question", 1)])
    assert (again(raw, cycle).record.moves, raw.FORMAT.losses(cycle)) == (cycle.record.moves, [])
    assert evf.FORMAT.losses(cycle) == ["question marks"]
    assert [move.kind for move in again(evf, cycle).record.moves] == ["open", "flag", "flag"]
    assert "question marks outside" in raw.FORMAT.losses(scripted([("open", 6), ("question", 1)]))[0]


def test_lost_presses_and_releases_do_not_stop_the_peer():
    odd = [(700, "rc", 8, 8), (710, "lr", 8, 8), (720, "rc", 99, 8), (730, "mr", 99, 8), (740, "rr", 8, 8)]
    (replay,) = read_all(
        rawvf([(0, "lc", -9, 8), *EVENTS[1:5], *odd, (900, "sc", 40, 40), (950, "mr", 40, 40)])
    )
    assert peer(replay) == outcome(replay)


@pytest.mark.parametrize("target", [evf, raw])
def test_what_would_falsify_a_game_is_refused(target):
    refused = {
        "a game on hex:5x3": scripted([], "hex:5x3/2"),
        "the netlogo rules": scripted([], rules="netlogo"),
        "undone": scripted([("open", 0), ("undo", None)]),
    }
    for cause, replay in refused.items():
        with pytest.raises(ConversionError, match=cause):
            target.FORMAT.write(replay)


def test_evf_has_limits_of_size():
    with pytest.raises(ConversionError, match="at most 255"):
        evf.FORMAT.write(scripted([], "256x1/2"))
    with pytest.raises(ConversionError, match="49 days"):
        evf.FORMAT.write(replace(scripted([]), time=5e6))


def test_what_is_dropped_is_reported():
    replay = scripted([("open", 6), ("hint", None)], daily=date(2024, 1, 1), known_board=True)
    moves = (*replay.record.moves, Move(300, MoveKind.OPEN, 12, Mover.COMPUTER))
    replay = replace(replay, record=replace(replay.record, moves=moves))
    for target in evf, raw:
        lost = " ".join(target.FORMAT.losses(replay))
        assert all(word in lost for word in ("hints", "computer", "daily"))
        assert again(target, replay).record.known_board


@pytest.mark.parametrize("shape", demine.shapes())
def test_the_record_loses_nothing_on_any_grid(shape):
    replay = own_game(2, f"{shape}:beginner")
    mouse = MouseEvent(-5, MouseKind.MOVE, -0.1, 1 / 3), MouseEvent(0, MouseKind.LEFT_UP, 1.25, 7 / 24)
    moves = (*replay.record.moves, Move(10**8, MoveKind.UNDO), Move(10**8, MoveKind.HINT))
    replay = replace(replay, record=replace(replay.record, moves=moves), mouse=mouse, cell_pixels=24)
    assert again(json_record, replay) == pickle.loads(pickle.dumps(replay)) == replay
    assert Record.parse(str(replay)) == replay.record
    assert read_all(f"My game\r\n```json\r\n{replay}\r\n```".encode("utf-16")) == [replay]
    assert read_all(str(replay.record).encode()) == [demine.Replay.of(replay.record)]
