"""Modes, daily boards and shared boards at the table."""

from datetime import date

import pytest
from app_support import plant, query, saved_start, settings, start_of

import demine
from demine import Mode
from demine.dealing.difficulty import Difficulty
from demine.game.record import MoveKind
from demine.game.sharing import SharedBoard
from demine.table.computer import think

DAY = date(2027, 3, 1)
SHARED = SharedBoard(start_of("5x1", (1, 3)).layout, 2)


def layout_of(table):
    return saved_start(table.game_id).layout


def win_by_logic(table, first=40):
    table.open(first if table.state.start is None else table.state.start)
    while table.state.result is None:
        analysis = demine.analyze(table.position)
        unsure = (cell for cell, risk in enumerate(analysis.probabilities) if risk not in (None, 1))
        table.open(min(analysis.safe or unsure))
    assert table.state.status == "won"


def test_each_mode_has_its_own_best_times(open_table, now):
    table = open_table()
    fair = [settings(mode=mode) for mode in (Mode.NO_GUESS, Mode.MERCIFUL, Mode.STRICT)]
    for wanted in *fair, settings(difficulty=Difficulty.MEDIUM), settings(daily=DAY):
        table.new(wanted)
        win_by_logic(table)
        assert (table.state.result.rank, table.state.result.previous_best_ms) == (1, None)
    modes = ["no-guess", "merciful", "strict", "no-guess-medium", "daily"]
    assert query("SELECT mode FROM categories ORDER BY id") == [(mode,) for mode in modes]


def test_the_mode_stays_until_another_or_other_rules_are_chosen(open_table):
    table = open_table(settings(difficulty=Difficulty.HARD))
    for wanted, expected in [
        (settings("expert"), ("no-guess", "hard", "opening")),
        (settings(mode=Mode.NO_GUESS), ("no-guess", None, "opening")),
        (settings(mode=Mode.STRICT), ("strict", None, "safe")),
        (settings(rules="netlogo"), ("plain", None, "any")),
        (settings(mode=Mode.MERCIFUL), ("merciful", None, "safe")),
    ]:
        table.new(wanted)
        assert (table.setup.mode, table.setup.difficulty, table.setup.first_click) == expected


@pytest.mark.parametrize("mode", Mode)
def test_a_seed_a_replay_and_a_restart_give_the_same_game(open_table, mode):
    def play(table):
        for cell in 0, 80, 8, 72, 40, 4:
            table.open(cell)
            if table.state.status == "lost":
                table.undo()
        return table.codes(), layout_of(table)

    table = open_table(settings("9x9/22", mode=mode, seed=5))
    played = play(table)
    table.close()
    table = open_table()
    assert (table.codes(), layout_of(table)) == played
    table.new(settings(seed=5))
    assert play(table) == played
    table.replay()
    assert (layout_of(table), table.state.unranked) == (played[1], ("known_board",))
    assert table.state.start == (0 if mode == "no-guess" else None)


@pytest.mark.parametrize(
    "wanted", [settings(mode=mode, seed=1) for mode in list(Mode)[1:]] + [settings(daily=DAY)]
)
def test_the_computer_never_loses_a_fair_game(open_table, wanted):
    table = open_table(settings("8x8/16"))
    table.new(wanted)
    while table.state.result is None:
        position = table.position_to_solve()
        assert table.step(position and think(position)).move
    assert table.state.status == "won"


@pytest.mark.parametrize(
    ("cell", "needless", "text"), [(5, True, "needless"), (1, False, "had to be a mine")]
)
def test_a_strict_loss_says_why(open_table, cell, needless, text):
    plant("8x1", (1, 7), mode=Mode.STRICT)
    table = open_table()
    for opened in 0, 2:
        table.open(opened)
    table.open(cell)
    blunder = table.state.result.blunder
    assert (blunder.needless, blunder.safe) == (needless, (3,))
    assert text in blunder.text


def test_the_clock_does_not_count_dealing(open_table, now):
    def slow(deal):
        now.ms += 9_000
        return deal.run()

    plant("8x1", (1, 7), mode=Mode.STRICT)
    table = open_table()
    table.dealer = slow
    table.open(0)
    now.ms += 300
    table.open(2)
    now.ms += 20
    assert (now.ms, table.state.clock_ms, table.state.running) == (23_320, 320, True)


def test_a_refused_game_or_deal_changes_nothing(open_table):
    table = open_table(settings("3x3/1", difficulty=Difficulty.EVIL))
    before = table.game_id, table.state
    for command, cause in [
        (lambda: table.open(0), "no evil layout"),
        (lambda: table.new(settings("3x3/7")), "no room for an opening"),
        (lambda: table.new(settings("2x2/1", daily=DAY)), "no room for an opening"),
        (table.share, "open a cell"),
    ]:
        with pytest.raises(demine.DemineError, match=cause):
            command()
    assert (table.game_id, table.state, query("SELECT * FROM seat_moves")) == (*before, [])


def test_the_daily_board_depends_on_its_date_and_size_alone(open_table):
    table, other = open_table(settings(daily=DAY)), open_table(settings("beginner", daily=DAY))
    assert (layout_of(table), table.state.start) == (layout_of(other), other.state.start)
    other.new(settings(daily=date(2027, 3, 2)))
    assert layout_of(table) != layout_of(other)


@pytest.mark.parametrize("wanted", [settings(daily=DAY), settings(shared=SHARED)])
def test_only_the_first_try_is_ranked(open_table, wanted):
    table, other = open_table(wanted), open_table(wanted)
    table.new()
    table.new(wanted)
    table.replay()
    with pytest.raises(demine.DemineError, match="marked cell"):
        table.open(table.state.start + 1)
    table.open(table.state.start)
    game = table.game_id
    table.new(wanted)
    assert (table.game_id, table.state.start, table.state.unranked) == (game, None, ())
    other.open(other.state.start)
    assert other.state.unranked == ("known_board",)
    table.close()
    table = open_table(wanted)
    assert (table.game_id, table.state.unranked) == (game, ())
    table.new()
    table.new(wanted)
    assert table.state.unranked == ("known_board",)


@pytest.mark.parametrize("mode", [Mode.NO_GUESS, Mode.STRICT])
def test_a_friend_gets_the_same_board_and_is_ranked_apart(open_table, mode, monkeypatch, tmp_path):
    table = open_table(settings("hex:9x9/10", mode=mode))
    win_by_logic(table)
    code, codes = table.share().code, table.codes()
    assert table.state.unranked == ()
    table.new(settings(shared=SharedBoard.parse(code)))
    assert table.state.unranked == ("known_board",)
    monkeypatch.setenv("DEMINE_HOME", str(tmp_path / "friend"))
    friend = open_table(settings(shared=SharedBoard.parse(code)))
    assert (friend.state.start, friend.category.mode) == (40, "shared")
    assert friend.setup.mode == ("no-guess" if mode == "no-guess" else "plain")
    for cell in 40, *(cell for cell, code in enumerate(codes) if code < 100):
        friend.open(cell)
    assert (friend.codes(), friend.state.result.rank) == (codes, 1)


def test_mines_that_can_still_move_have_no_code(open_table):
    table = open_table(settings("expert", mode=Mode.MERCIFUL))
    table.open(0)
    with pytest.raises(demine.DemineError, match="can still move"):
        table.share()
    assert table.state.unranked == ()


def test_help_unranks_a_game_for_good_and_is_no_click(open_table):
    plant()
    table = open_table()
    table.note_help(MoveKind.HINT)
    table.show_overlay(True)
    assert table.state.unranked == ()
    table.open(0)
    table.show_overlay(False)
    table.note_help(MoveKind.HINT)
    table.share()
    table.close()
    table = open_table()
    table.arrive()
    for cell in 2, 4:
        table.open(cell)
    result = table.state.result
    assert (table.state.unranked, result.rank, result.clicks) == (("hint", "overlay", "code"), None, 3)


def test_the_overlay_stays_on_except_for_a_board_with_one_try(open_table):
    table = open_table()
    table.show_overlay(True)
    table.new()
    assert table.state.overlay
    table.new(settings(daily=DAY))
    assert not table.state.overlay
