"""Until a round has ended for everyone, nothing that one is sent depends on a cell one has not opened."""

import itertools
import json

import pytest
from app_support import LocalHost
from race_support import RacePage, gather, latest_start, lay

from demine.errors import DemineError
from demine.game.sharing import SharedBoard
from demine.storage.backup.file import limits_for, parts_in

# They agree up to cell 6. Ada clears each, by other cells but in steps of the same size.
WORLDS = {(3, 6, 8, 11): (4, 5, 7, 9, 10, 12), (3, 6, 9, 11): (4, 5, 7, 8, 10, 12)}


def backup_of(host, profile):
    task = host.call("backup.make", profile=profile)
    while host.call("backup.step", task=task, profile=profile)["progress"]:
        pass
    data = host.call("backup.file", task=task, profile=profile)
    return [part.text().decode() for part in parts_in(data, limits_for(False)) if part]


def answer(host, method, **arguments):
    try:
        return host.call(method, **arguments)
    except DemineError as error:
        return f"refused: {error}"


def all_that_is_learnt(folder, monkeypatch, mines):
    """By everyone but the winner, from every page and method, while one racer is still going."""
    lay(monkeypatch, mines)
    tokens = itertools.count()
    monkeypatch.setattr("secrets.token_hex", lambda size: f"{next(tokens):016}")
    monkeypatch.setattr("secrets.choice", lambda letters: letters[0])
    with LocalHost(folder=folder) as host:
        code, ada, bo, cy = gather(host, ("Ada", "Bo", "Cy"), board="13x1/4", mine_seconds=None)
        ada.start()
        ada.clear(WORLDS[mines])
        bo.clear([4, 3])
        cy.ask("flag", 8)
        assert (ada.state["status"], bo.state["status"]) == ("won", "lost")
        second_tab, stranger, owner = (
            RacePage(host, code, who, "another") for who in (bo.profile, host.guest(), 1)
        )
        for kind in "share", "hint", "undo", "step", "analyse", "replay", "pause":
            assert cy.ask(kind)["type"] == "error"
        host.wait(1)
        learnt = [page.received for page in (bo, cy, second_tab, stranger, owner)]
        for page in ada, bo, cy, stranger, owner:
            asking = {"profile": page.profile}
            for racer in ada.you, bo.you, cy.you:
                source = {"race": {"code": code, "round": 1, "racer": racer}}
                for method, rest in {
                    "show": {},
                    "clicks": {},
                    "download": {"format": "json"},
                    "play_on": {"moves": 0},
                }.items():
                    assert "has not ended" in answer(
                        host, f"review.{method}", source=source, **rest, **asking
                    )
            category = ada.state["category"]
            learnt += [
                answer(host, "review.latest", **asking),
                answer(host, "review.show", source={"game": 1}, **asking),
                answer(host, "history.statistics", game=1, **asking),
                answer(host, "history.scores", category=category, **asking),
                answer(host, "drills.queue", **asking),
                answer(host, "races.mine", **asking),
                backup_of(host, page.profile),
            ]
        # Whether a guessed layout counts as seen would say if the guess was right.
        guess = latest_start(folder / "games.sqlite3").layout
        guess = type(guess)(guess.grid, next(iter(WORLDS)))
        classic = host.page(profile=cy.profile)
        learnt.append(classic.ask("new", code=str(SharedBoard(guess, 0))))
        secret = json.loads(json.dumps(learnt))
        cy.ask("give_up")
        return secret, bo.received[-2:]


def test_two_rounds_on_different_mines_are_told_alike_until_they_end(tmp_path, monkeypatch):
    first, second = (all_that_is_learnt(tmp_path / str(mines), monkeypatch, mines) for mines in WORLDS)
    assert first[0] == second[0]
    assert first[1] != second[1]


def test_a_races_board_never_comes_back_as_a_ranked_game(host, monkeypatch):
    lay(monkeypatch)
    code, ada, bo = gather(host)
    ada.start()
    ada.clear()
    bo.clear()
    source, stranger = {"race": {"code": code, "round": 1, "racer": ada.you}}, host.guest()
    with pytest.raises(DemineError, match="no race of yours"):
        host.call("review.show", source=source, profile=stranger)
    history = host.store.of(ada.profile).history
    assert history.game(history.latest_id()).entry.unranked == ("race",)
    assert [tally.played for tally in history.tallies().values()] == [0]
    for profile in ada.profile, stranger:
        page = host.page(profile=profile)
        assert page.ask("new", code=str(SharedBoard(latest_start().layout, 0)))["unranked"] == ["known_board"]
    assert host.call("review.play_on", source=source, moves=1, profile=bo.profile)
    assert host.page(profile=bo.profile).state["unranked"] == ["known_board"]
