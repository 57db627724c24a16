import pytest

import demine
from demine.game.mouse import MouseEvent, MouseKind
from demine.game.mouse_clicks import MouseSettings, clicked

LAYOUT = demine.Layout(demine.Grid("square", 5, 3), [0, 4])
START = "lc6 lr6 "


def play(script, **settings):
    """Each word is an event and its cell, which is left out off the board."""
    events = [MouseEvent(0, MouseKind(word[:2]), int(word[2:] or -1), 0) for word in script.split()]
    return clicked(LAYOUT, events, lambda x, y: None if x < 0 else int(x), MouseSettings(**settings))


def clicks(script, **settings):
    return " ".join(f"{kind}{cell}" for _, kind, cell in play(script, **settings).clicks)


@pytest.mark.parametrize(
    ("script", "made"),
    [
        ("lc0 mv2 lr1", "open1"),
        ("rc1 rr2", "flag1"),
        ("rc6 rr6 lc6 lr6", "flag6 open6"),
        ("lc6 rc6 lr6 rr6", "chord6"),
        ("lc6 rc6 rr6 lr0", "chord6"),
        ("lc6 rc6 rr6 rc6 rr6 lr6", "chord6 chord6"),
        ("rc6 lc6 lr6 lc6 lr6 rr6", "chord6 chord6"),
        ("rc6 rr6 lc6 rc6 lr6 rr6", "flag6 chord6"),
        ("rc lc6 rr6 lr6", "chord6"),
        ("rc0 lc6 lr6 rr6", "flag0 chord6"),
        ("rc6 lc6 lr rr", ""),
        ("mc6 mr6 sc6 lr6 lc1 lr1", "chord6 chord6 open1"),
        ("lr1 rr1", ""),
        ("lc0 lr0 lc1 lr1", "open0"),
        ("lc12 lr12 rc0 rr0", "open12"),
        ("rc1 rr1 mt rc1 rr1 mt rc1 rr1 rc1 rr1", "flag1 question1 question1 flag1"),
    ],
)
def test_events_become_clicks(script, made):
    assert clicks(START + script) == f"open6 {made}".strip()
    assert not any(play(START + script).missed)


def test_clicks_off_the_board_count_but_chords_do_not():
    assert play(START + "lc1 lr rc rr rc rr mc mr").missed == (1, 2, 0)


def test_clicks_before_the_start_count_while_a_mark_stands():
    assert clicks("rc1 rr1 rc1 rr1 mc1 mr1 " + START) == "open6"
    assert clicks("rc1 rr1 lc1 lr1 " + START) == "flag1 open1 open6"
    assert clicks("rc1 rr1 rc1 rr1 " + START, marks=True) == "flag1 question1 open6"
    assert play("rc1 rr1 lc1 lr1 " + START).start == 5


def test_other_settings():
    assert clicks(START + "lc6 lr6 lc1 lr1", super_click=True) == "open6 chord6 open1"
    assert clicks(START + "lc6 rc6 rr6 lr1", rilian=True) == "open6 chord6 open1"
