import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import layouts

import demine
from demine.errors import InvalidRecordError
from demine.game.record import CLICKS, Move, MoveKind, Mover, Record
from demine.game.recorder import Recorder

FIRST_VERSION = (
    '{"version":1,"board":"5x2/2","rules":"classic","first_click":"safe","seed":"9007199254740993",'
    '"layout":"EAI=","known_board":false,"mode":"plain","difficulty":null,"marked_start":null,"daily":null,'
    '"shared":false,"earlier_layouts":[],"moves":[[0,"flag",4,"player"],[0,"open",9,"player"],'
    '[700,"undo",null,"player"],[1250,"open",0,"computer"]]}'
)


def test_the_first_version_still_reads_and_plays():
    record = Record.parse(FIRST_VERSION)
    assert record.layout.mines == {4, 9}
    assert record.seed == 2**53 + 1
    assert record.moves[-1] == Move(1250, MoveKind.OPEN, 0, Mover.COMPUTER)
    recorder = Recorder(record)
    assert recorder.game.status == "won"
    assert (recorder.clicks, MoveKind.UNDO in recorder.kinds, recorder.computer_moved) == (3, True, True)
    assert str(recorder.record) == FIRST_VERSION


@given(layouts(), st.sampled_from(["classic", "netlogo"]), st.data())
def test_a_record_plays_back_to_the_same_game(layout, rules, data):
    game = demine.Game(layout.board, seed=3, first_click="safe", rules=rules)
    recorder = Recorder(Record(layout.board, rules, demine.FirstClick.SAFE, 3))
    clicks = st.tuples(
        st.sampled_from([*sorted(CLICKS), MoveKind.UNDO]), st.integers(0, len(layout.grid) - 1)
    )
    for ms, (kind, cell) in enumerate(data.draw(st.lists(clicks, max_size=25))):
        arguments = () if kind == "undo" else (cell,)
        assert recorder.play(Move(ms, kind, *arguments)) == getattr(game, kind)(*arguments)
    record = Record.parse(str(recorder.record))
    assert record == recorder.record
    again = Recorder(record).game
    assert (again.position, again.status, again.layout) == (game.position, game.status, game.layout)


def test_the_layout_counts_and_not_the_seed():
    recorder = Recorder(Record(demine.Board.parse("expert"), "classic", demine.FirstClick.OPENING, 1))
    recorder.play(Move(0, MoveKind.OPEN, 200))
    assert Recorder(replace(recorder.record, seed=2)).game.position == recorder.game.position


def test_a_refused_move_is_not_recorded():
    recorder = Recorder(Record(demine.Board.parse("beginner"), "classic", demine.FirstClick.SAFE, 1))
    with pytest.raises(demine.DemineError, match="off the board"):
        recorder.play(Move(0, MoveKind.OPEN, 81))
    assert recorder.record.moves == ()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "version is 2"),
        ({"board": "5x2/3"}, "layout is for 5x2/2"),
        ({"board": "50x2/2"}, "does not fit"),
        ({"layout": "EAQ="}, "off the board"),
        ({"layout": None, "seed": None}, "a layout or a seed"),
        ({"rules": "chess"}, "unknown rules"),
        ({"moves": [[0, "open", 10, "player"]]}, "off the board"),
        ({"moves": [[-1, "open", 1, "player"]]}, "not a time"),
        ({"moves": [[0, "dig", 1, "player"]]}, "dig"),
        ({"mode": "kind"}, "unknown mode"),
        ({"difficulty": "hard"}, "only the no-guess mode"),
        ({"mode": "no-guess"}, "first click is opening"),
        ({"marked_start": 10}, "off the board"),
        ({"daily": "Tuesday"}, "Tuesday"),
        ({"earlier_layouts": [[2, "EAI="], [1, "EAI="]]}, "out of order"),
        ({"earlier_layouts": [[2, "EAA="]]}, "layout is for 5x2/1"),
        ({"moves": 7}, "not a game record"),
        ({"inherited_moves": -1}, "cannot be negative"),
    ],
)
def test_a_bad_record_names_its_fault(change, cause):
    with pytest.raises(InvalidRecordError, match=cause):
        Record.parse(json.dumps(json.loads(FIRST_VERSION) | change))


@pytest.mark.parametrize("text", ["", "[]", "{}", b"\xff\xfe\xfd", "[" * 100_000, FIRST_VERSION[:-9]])
def test_other_text_is_refused(text):
    with pytest.raises(InvalidRecordError):
        Record.parse(text)
