"""A race from its lobby to its rematch, as its pages are told of it."""

import random

import pytest
from app_support import COVERED, FATAL, FLAG, SHOWN_MINE, query
from race_support import BOARD, SAFE, RacePage, gather, latest_start, lay

import demine
from demine.app.race.dealing import deal_round
from demine.app.race.robots import Pace
from demine.app.race.settings import RaceSettings
from demine.app.race.standings import finishes_of
from demine.errors import DemineError
from demine.game.game import Status
from demine.game.recorder import Recorder
from demine.storage.races import RunResult


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("secrets.randbits", random.Random(1).getrandbits)


@pytest.fixture
def laid(monkeypatch):
    lay(monkeypatch)


def test_everyone_gets_one_board_that_needs_no_guess_from_one_opening(host):
    code = host.call("races.create", settings={})
    owner, guest = RacePage(host, code), RacePage(host, code.upper(), host.guest())
    owner.ask("start")
    host.wait(3.9)
    assert guest.about["phase"] == "countdown"
    assert guest.ask("open", 0)["changes"] == []
    assert set(guest.cells) == {COVERED}
    host.wait(0.1)
    start = latest_start()
    game = demine.Game.from_layout(start.layout)
    game.open(start.marked_start)
    assert owner.cells == guest.cells == game.visible_codes()
    assert owner.cells[start.marked_start] == 0
    while safe := demine.analyze(game.position).safe:
        for cell in safe:
            game.open(cell)
            guest.ask("open", cell)
    assert guest.state["status"] == "won"


def test_the_servers_clock_and_the_mines_decide_two_rounds_and_a_rematch(host, laid):
    _, ada, bo = gather(host, rounds=2, mine_seconds=10)
    ada.start()
    hit = ada.ask("open", 3)
    assert (hit["status"], hit["changes"], hit["move"]["by"]) == ("playing", [3, FLAG], "computer")
    assert 10_000 <= hit["clock_ms"] < 10_100
    ada.clear()
    host.wait(5)
    assert (bo.progress[ada.you], bo.racers[ada.you]["mines_hit"], bo.about["phase"]) == (100, 1, "racing")
    bo.clear(SAFE[:1])
    host.wait(0.3)
    assert ada.progress[bo.you] == 25
    bo.clear(SAFE[1:])
    [first, second] = ada.rounds[0]
    assert (first[0], first[4] // 1000, second[0], second[4] // 1000) == (bo.you, 5, ada.you, 10)
    assert (ada.about["phase"], ada.table) == ("between", [("Bo", 1, 2), ("Ada", 2, 1)])

    ada.start()
    ada.clear()
    host.wait(1)
    bo.clear()
    # Level on points and on boards, so the time decides.
    assert (bo.about["phase"], bo.table) == ("finished", [("Bo", 1, 3), ("Ada", 2, 3)])
    [place] = host.call("races.mine", profile=ada.profile)["places"]
    assert (place["place"], place["racers"], place["rounds"]) == (2, 2, 2)

    ada.start()
    assert (bo.about["phase"], bo.about["round"], bo.rounds, bo.standings) == ("racing", 1, [], [])
    source = {"race": {"code": bo.about["code"], "round": 1, "racer": ada.you}}
    shown = host.call("review.show", source=source, profile=bo.profile)
    assert (shown["about"]["player"], shown["review"]["status"]) == ("Ada", "won")


def test_a_mine_can_end_the_round_and_a_wrong_chord_shows_nothing(host, monkeypatch):
    lay(monkeypatch)
    _, ada, bo = gather(host, mine_seconds=None)
    ada.start()
    ada.clear(SAFE[:1])
    ada.ask("open", 3)
    assert (ada.state["status"], ada.cells[3], ada.cells[6]) == ("lost", FATAL, COVERED)
    assert ada.ask("open", 5)["changes"] == []
    bo.ask("give_up")
    assert (ada.cells[6], ada.table) == (SHOWN_MINE, [("Ada", 1, 2), ("Bo", 2, 1)])

    lay(monkeypatch, (2, 14))
    ada.ask("configure", settings={"board": "4x4/2", "mode": "plain", "mine_seconds": 5})
    ada.start()
    before = bytes(bo.cells)
    bo.ask("flag", 6)
    bo.ask("chord", 5)
    assert {cell for cell in range(16) if bo.cells[cell] != before[cell]} == {2, 6}


def test_places_and_points_are_those_of_counting_who_did_better():
    rng = random.Random(1)
    for _ in range(100):
        outcomes = ["cleared", "cleared", "mine", "unfinished", "absent"]
        runs = {
            racer: RunResult(rng.choice(outcomes), rng.randrange(3), rng.randrange(2), rng.randrange(2))
            for racer in range(8)
        }
        present = [run for run in runs.values() if run.outcome != "absent"]

        def beats(a, b):
            if "cleared" in (a.outcome, b.outcome):
                return a.outcome == "cleared" and (
                    b.outcome != "cleared" or a.ms + a.mines_hit < b.ms + b.mines_hit
                )
            return a.percent > b.percent or (a.percent == b.percent and a.mines_hit < b.mines_hit)

        finishes = finishes_of(runs, 1)
        assert len(finishes) == len(present)
        for finish in finishes:
            better = sum(beats(other, runs[finish.racer]) for other in present)
            assert (finish.place, finish.points) == (1 + better, len(present) - better)


def test_a_latecomer_watches_and_then_races_and_a_watcher_never_does(host, laid):
    code, ada, bo = gather(host, rounds=2)
    ada.ask("watch", on=True)
    ada.ask("start")
    host.wait(2)
    just_in_time = RacePage(host, code, host.guest("Cy"))
    host.wait(2)
    late = RacePage(host, code, host.guest("Di"))
    late.ask("open", 4)
    assert set(late.cells) == set(ada.cells) == {COVERED} != set(just_in_time.cells)
    bo.clear()
    just_in_time.clear()
    ada.start()
    assert late.cells == bo.cells != ada.cells


def test_a_crowd_is_told_a_few_at_a_time_and_ends_up_with_one_picture(host, laid, monkeypatch):
    monkeypatch.setattr("demine.app.race.audience.PAGES_AT_ONCE", 1)
    monkeypatch.setattr("demine.app.race.audience.SPREAD_SECONDS", 0.15)
    _, *pages = gather(host, ("Ada", "Bo", "Cy", "Di"))
    pages[0].start()
    for count, page in enumerate(pages):
        for cell in SAFE[:count]:
            page.ask("open", cell)
            host.wait(0.07)
    host.wait(1)
    for page in pages:
        assert page.progress == {other.you: 25 * count for count, other in enumerate(pages)}


def test_nobody_holds_a_round_up_for_good(host, laid):
    code, ada, bo, cy = gather(host, ("Ada", "Bo", "Cy"), rounds=3, minutes=2)
    cy.close()
    ada.start()
    ada.clear()
    # A phone that sleeps sends nothing more, though its line may stay open.
    bo.clear(SAFE[:2])
    bo.say("ping")
    host.wait(50)
    assert (ada.about["phase"], ada.racers[bo.you]["away"]) == ("racing", True)
    host.wait(15)
    assert [finish[3] for finish in ada.rounds[0]] == ["cleared", "unfinished"]
    assert query(f"SELECT count(*) FROM history WHERE profile = {cy.profile}") == [(0,)]

    bo = RacePage(host, code, bo.profile, "woken")
    ada.start()
    ada.clear()
    host.wait(119)
    assert bo.ask("open", 4)["changes"]
    host.wait(1.2)
    assert (ada.about["phase"], bo.ask("open", 5)["changes"]) == ("between", [])

    ada.start()
    assert "only the organiser" in bo.ask("end_round")["message"]
    assert "once you have finished" in ada.ask("end_round")["message"]
    ada.ask("give_up")
    ada.ask("end_round")
    host.wait(9)
    bo.clear()
    host.wait(1.2)
    assert bo.about["phase"] == "finished"
    assert [finish[0] for finish in bo.rounds[2]] == [bo.you, ada.you]


def test_the_race_goes_on_without_its_organiser(host, laid):
    code, ada, bo = gather(host)
    ada.close()
    host.wait(20)
    assert bo.ask("start")["type"] == "error"
    host.wait(11)
    assert bo.about["starter"] == bo.you
    assert bo.ask("lock", on=True)["type"] == "error"
    bo.start()
    assert bo.about["phase"] == "racing"
    ada = RacePage(host, code, ada.profile)
    host.wait(0.3)
    assert bo.about["starter"] == ada.you


def test_the_organiser_locks_and_removes(host, laid):
    code, ada, bo, cy = gather(host, ("Ada", "Bo", "Cy"), rounds=2)
    assert bo.ask("remove", racer=cy.you)["type"] == ada.ask("remove", racer=ada.you)["type"] == "error"
    ada.ask("lock", on=True)
    assert "locked" in RacePage(host, code, host.guest("Di")).dismissal
    assert RacePage(host, code, bo.profile, "second tab").dismissal is None
    ada.start()
    for page in cy, bo, ada:
        page.clear()
    ada.start()
    ada.ask("remove", racer=cy.you)
    assert "removed" in cy.dismissal
    assert (bo.table, cy.you in bo.racers) == ([("Bo", 1, 2), ("Ada", 2, 1)], False)
    ada.ask("lock", on=False)
    assert "removed" in RacePage(host, code, cy.profile).dismissal
    assert host.call("races.mine", profile=cy.profile)["races"] == []
    assert "no such race" in RacePage(host, "zzzzz").dismissal


def test_one_person_races_robots_and_does_not_wait_for_them(host):
    code = host.call("races.create", settings={"rounds": 1}, robots=["gentle", "fierce"])
    page = RacePage(host, code)
    page.start()
    gentle, fierce = (key for key, racer in page.racers.items() if "pace" in racer)
    host.wait(3)
    assert page.progress[gentle] <= page.progress[fierce] > 0
    page.clear(cell for cell in range(81) if cell not in latest_start().layout.mines)
    assert (page.about["phase"], page.table[-1]) == ("finished", ("Gentle robot", 3, 1))
    shown = host.call("review.show", source={"race": {"code": code, "round": 1, "racer": gentle}})
    assert (shown["review"]["status"], shown["about"]["ms"]) == ("won", page.rounds[0][-1][4])


@pytest.mark.parametrize("board", ["9x9/25", "hex:6x6/10", "3x3x4/3"])
def test_a_robot_that_hits_mines_still_finishes(board):
    undone = 0
    for seed in range(3):
        dealt = deal_round(RaceSettings(board, demine.Mode.PLAIN).checked(), [Pace.QUICK], seed)
        record = dealt.robots[Pace.QUICK]
        assert Recorder(record).game.status is Status.WON
        undone += sum(move.kind == "undo" for move in record.moves)
    assert undone or board != "9x9/25"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"board": "100x100/10"}, "a race's may have 2,000"),
        ({"mode": "merciful"}, "moves the mines"),
        ({"board": "3x3/8"}, "no room for an opening"),
        ({"mode": "plain", "difficulty": "hard"}, "only the no-guess mode"),
        ({"rounds": 11}, "at most 10"),
    ],
)
def test_what_cannot_be_raced_is_refused(host, settings, cause):
    with pytest.raises(DemineError, match=cause):
        host.call("races.create", settings=settings)


def test_a_board_that_cannot_be_dealt_leaves_the_race_in_its_lobby(host):
    _, ada, bo = gather(host, board="9x9/0")
    ada.start()
    assert "nothing to race for" in ada.latest("error")["message"]
    assert (bo.about["phase"], bo.about["dealing"]) == ("lobby", False)
    ada.ask("configure", settings={"board": BOARD})
    assert len(bo.cells) == 9


def test_the_click_counter_has_only_the_racer_s_own_clicks(host, laid):
    _, ada, _ = gather(host)
    ada.start()
    assert ada.state["clicks"] == 0
    assert [ada.ask("open", cell)["clicks"] for cell in (4, 3, 5)] == [1, 2, 3]
    assert ada.cells[3] == FLAG
