import random
import shutil
import time
from datetime import date, timedelta
from pathlib import Path

import pytest
from app_support import LocalHost, query
from backup_support import backup_of, restore
from daily_support import BOARD, GamePlayer, set_time

from demine.errors import InvalidBoardError
from demine.game.daily import best_streak, streak_on
from demine.storage.entries import unpack


def streaks(player):
    calendar = player.call("daily.calendar")
    return calendar["streak"], calendar["best_streak"]


def marks(player, **month):
    return {day["day"][5:]: day["mark"] for day in player.call("daily.calendar", **month)["days"]}


def test_streaks_agree_with_counting_in_a_string():
    rng, first = random.Random(1), date(2023, 12, 20)
    for _ in range(200):
        text = "".join(rng.choices("ww-", k=rng.randrange(1, 90)))
        won = {first + timedelta(place) for place, mark in enumerate(text) if mark == "w"}
        assert best_streak(won) == max(map(len, text.split("-")))
        assert streak_on(first + timedelta(len(text) - 1), won) == len(text.split("-")[-1])
    assert best_streak({date.min, date.max}) == 1


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows cannot change its time zone")
@pytest.mark.parametrize("zone", ["AAA-14", "BBB+12"])
def test_a_streak_goes_by_the_board_s_day_in_any_time_zone(host, zone, request):
    request.addfinalizer(time.tzset)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        ada = GamePlayer(host)
        ada.daily("2028-02-28T00:00")
        # Begun before midnight, and won after it.
        assert ada.daily("2028-02-29T23:59:59", seconds=3)["unranked"] == []
        assert marks(ada, day="2028-02-01") == {"02-28": "won", "02-29": "won"}
        calendar = ada.call("daily.calendar", board=BOARD)
        assert (calendar["today"], calendar["days"], calendar["is_ranked"]) == ("2028-03-01", [], True)
        assert calendar["ms_left"] == 86_398_000
        set_time(host, "2028-03-01T23:59:59.999")
        assert streaks(ada) == (2, 2)
        set_time(host, "2028-03-02T00:00")
        assert streaks(ada) == (0, 2)


def test_a_past_day_is_unranked_and_mends_no_streak(host):
    ada = GamePlayer(host)
    ada.daily("2027-03-01T12:00")
    set_time(host, "2027-03-02T23:59")
    assert ada.page.ask("new", board=BOARD, daily=True)["unranked"] == []
    set_time(host, "2027-03-03T00:00")
    ada.page.ask("open", ada.page.state["start"])
    assert "Unranked: past day" in ada.finish()["result"]["words"]["remark"]
    ada.daily()
    assert ada.page.ask("new", board=BOARD, day="2027-02-28")["unranked"] == ["past_day"]
    ada.daily(day="2027-02-28", wins=False)
    assert marks(ada) == {"03-01": "won", "03-02": "cleared", "03-03": "won"}
    assert (marks(ada, day="2027-02-02"), streaks(ada)) == ({"02-28": "tried"}, (1, 1))
    assert "not out yet" in ada.page.ask("new", day="2027-03-04")["message"]
    with pytest.raises(InvalidBoardError, match="begin on 2020-01-01"):
        ada.call("daily.calendar", day="0001-01-01")


def test_a_past_day_has_the_board_that_it_had_and_stays_unranked_through_a_restart(host):
    ada, bob = GamePlayer(host), GamePlayer(host, host.guest())
    bob.daily("2027-03-01T12:00")
    set_time(host, "2027-03-09T12:00")
    ada.begin(day="2027-03-01")
    host.close()
    with LocalHost() as again:
        set_time(again, "2027-03-09T12:01")
        ada = GamePlayer(again)
        assert (ada.finish()["unranked"], ada.page.cells) == (["past_day"], bob.page.cells)


def test_deleting_and_restoring_change_no_streak_and_give_back_no_try(host, tmp_path):
    ada = GamePlayer(host)
    results = [ada.daily(f"2027-03-0{day}T12:00", wins=day != 2)["result"] for day in (1, 2, 3, 4)]
    ada.daily("2027-03-05T12:00", wins=False)
    for number in results[1]["id"], results[2]["id"], ada.page.state["result"]["id"]:
        ada.call("history.delete", game=number)
    assert not ada.call("daily.calendar", board=BOARD)["is_ranked"]
    assert ada.daily()["unranked"] == ["known_board"]
    before = ada.call("daily.calendar")
    assert ([*marks(ada).values()], streaks(ada)) == (["won", "lost", "won", "won", "lost"], (2, 2))
    with LocalHost(folder=tmp_path / "elsewhere") as other:
        set_time(other, "2027-03-05T12:00:02")
        for _ in range(2):
            restore(other, backup_of(host))
            assert other.call("daily.calendar") == before


def test_the_shared_text_has_only_outcomes_and_times(host):
    ada = GamePlayer(host)
    for day in 1, 2, 3:
        ada.daily(f"2027-03-0{day}T12:00", wins=day > 1, seconds=2.5)
    ada.daily(seconds=0.1)
    ada.daily(board="beginner", wins=False)
    assert ada.call("daily.calendar")["days"][-1]["text"].splitlines() == [
        "demine daily board, 2027-03-03",
        "6×6, 6 mines: cleared in 2.500 s",
        "Beginner: not cleared",
        "⬜⬜⬜⬜🟥🟩🟩 2 days in a row",
    ]


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0.dev0"])
def test_daily_games_of_an_earlier_release_are_in_the_calendar(home, release):
    shutil.copytree(Path(__file__).parents[2] / "stored" / release / "home", home)
    played = query("SELECT data FROM records JOIN history USING (id) WHERE unranked = ''")
    [day] = {unpack(data).daily for (data,) in played} - {None}
    with LocalHost() as host:
        set_time(host, f"{day}T23:00")
        assert host.call("daily.calendar")["streak"] == 1
