"""Making a backup, and merging one in."""

import base64
import copy
import json
import random
import shutil
import sqlite3
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path

import pytest
from app_support import LocalHost, query, settings
from backup_support import backup_of, file_of, framed, last_step, parts_of, restore, sealed
from stored.write import sure_move

import demine
from demine import DemineError
from demine.app import long_tasks
from demine.app.backup import steps
from demine.errors import StorageError
from demine.game.sharing import SharedBoard
from demine.storage.backup import collecting, file
from demine.storage.profiles import OWNER

STORED = Path(__file__).parents[1] / "stored" / "1.0.0"
NOTHING = "There was nothing to add."


@pytest.fixture
def hosts(tmp_path):
    """Makes another installation, empty or with a little of everything."""
    with ExitStack() as stack:

        def make(name, full=False):
            if full:
                shutil.copytree(STORED / "home", tmp_path / name)
            return stack.enter_context(LocalHost(folder=tmp_path / name))

        yield make


@pytest.fixture
def full(hosts):
    return hosts("full", full=True)


def rows(host, sql):
    return query(sql, host.store.database.path)


def dump(host):
    with closing(sqlite3.connect(host.store.database.path)) as connection:
        return list(connection.iterdump())


def play(host, mines, result, width=12, profile=OWNER):
    """A shared board, which is ranked at the first try. Gives the last state."""
    layout = demine.Layout(demine.Grid("square", width, 1), [1, *mines])
    with host.page(profile=profile) as page:
        page.ask("new", code=str(SharedBoard(layout, 0)))
        page.ask("open", 0)
        host.wait(1)
        safe = [cell for cell in range(width) if cell not in layout.mines]
        for cell in {"won": safe, "lost": [1], "playing": []}[result]:
            page.ask("open", cell)
    assert page.state["status"] == result
    return page.state


def tallies(host, profile=OWNER):
    found = host.store.of(profile).history.tallies()
    return {category.board: tuple(vars(tally).values()) for category, tally in found.items()}


def comparable(data):
    """Everything in a backup but the game in progress, in no order."""
    found = set()
    for part in parts_of(data):
        listed = part.get("games", part.get("boards", [part] * (part["kind"] == "profile")))
        found |= {json.dumps(each, sort_keys=True) for each in listed}
    return found


def test_everything_arrives_once_and_comes_back_to_change_nothing(full, hosts):
    options = {"theme": "dark", "lesson.1-2-1": True}
    full.call("profile.about", chosen=options)
    full.call("history.set_own_name", name="<b>Ada</b>", is_own=True)
    full.call("history.delete", game=2)
    other, data, before = hosts("other"), backup_of(full), dump(full)
    assert restore(other, data).startswith("Added: 7 games, 1 deleted game that still counts, ")
    assert other.call("profile.about") == full.call("profile.about")
    assert tallies(other) == tallies(full)
    assert other.call("drills.queue") == full.call("drills.queue")
    for name in "rlogic", "mined-out", "cube", "moles", "tentaizu", "flip":
        assert other.call("relatives.scores", name=name) == full.call("relatives.scores", name=name) != []
        assert other.store.of().relatives.latest(name).game == full.store.of().relatives.latest(name).game
    [field], [carried] = (host.call("relatives.scores", name="vines") for host in (full, other))
    assert [best["text"] for best in field["best"] if best["id"] == "1"] == [carried["best"][0]["text"]]
    assert rows(other, "SELECT DISTINCT restored FROM history UNION SELECT restored FROM relative_games") == [
        (1,)
    ]

    assert comparable(back := backup_of(other)) == comparable(data)
    assert restore(other, data).startswith(NOTHING)
    assert restore(full, back).startswith(NOTHING)
    assert dump(full) == before


@pytest.mark.parametrize("seed", range(12))
def test_tallies_are_those_of_every_game_in_the_order_played(hosts, seed, monkeypatch):
    monkeypatch.setattr(collecting, "GAMES_IN_A_PART", 5)
    monkeypatch.setattr(steps, "GAMES_AT_ONCE", 2)
    rng, places = random.Random(seed), [hosts(name) for name in "abc"]
    # The model: each game is (time, board, won, ranked), and each place holds some and has counted some.
    held, counted, seen, files = [set() for _ in places], [set() for _ in places], [set() for _ in places], []
    for turn in range(60):
        here, chance = rng.randrange(3), rng.random()
        host = places[here]
        if chance < 0.55:
            host.epoch_ms = 10**12 + 10**6 * turn
            width, mine, won = rng.choice([20, 21]), rng.randrange(3, 19), rng.random() < 0.7
            play(host, [mine], "won" if won else "lost", width)
            game = turn, f"{width}x1/2", won, (width, mine) not in seen[here]
            held[here].add(game)
            counted[here].add(game)
            seen[here].add((width, mine))
        elif chance < 0.68 and held[here]:
            game = rng.choice(sorted(held[here]))
            [(number,)] = rows(host, f"SELECT id FROM history WHERE ended / 1000000 = {10**6 + game[0]}")
            host.call("history.delete", game=number)
            held[here].remove(game)
            counted[here] -= set() if game[3] else {game}
        elif chance < 0.82 or not files:
            files.append((backup_of(host), *(set(kind[here]) for kind in (held, counted, seen))))
        else:
            data, *theirs = rng.choice(files[-3:])
            restore(host, data)
            for kind, more in zip((held, counted, seen), theirs, strict=True):
                kind[here] |= more
        expected = {}
        for board in {game[1] for game in counted[here]}:
            games = sorted(game for game in counted[here] if game[1] == board)
            wins = [won for _, _, won, ranked in games if ranked]
            runs = [len(list(run)) * won for won, run in groupby(wins)] or [0]
            expected[board] = len(games), len(wins), sum(wins), runs[-1], max(runs)
        assert tallies(host) == expected
        turns = rows(host, "SELECT ended / 1000000 - 1000000 FROM history ORDER BY ended")
        assert turns == [game[:1] for game in sorted(held[here])]


def test_a_restore_that_is_cut_short_leaves_true_streaks_and_can_be_finished(hosts, monkeypatch):
    monkeypatch.setattr(collecting, "GAMES_IN_A_PART", 1)
    ours, theirs = hosts("ours"), hosts("theirs")
    for turn in range(7):
        host = theirs if turn in (1, 4) else ours
        host.epoch_ms += 10**6 * (turn + 1) + ours.epoch_ms + theirs.epoch_ms - 2 * 1_750_000_000_000
        play(host, [3 + turn], "won" if host is ours else "lost")
    task = ours.call("backup.restore", data=(data := backup_of(theirs)))
    while rows(ours, "SELECT count(*) FROM history") == [(5,)]:
        ours.call("backup.step", task=task)
    ours.call("backup.stop", task=task)
    assert tallies(ours) == {"12x1/2": (6, 6, 5, 4, 4)}
    # The board of the game that has yet to come is seen already.
    assert play(ours, [7], "won")["unranked"] == ["known_board"]
    assert restore(ours, data) == "Added: 1 game. Already here: 1 game."
    assert tallies(ours) == {"12x1/2": (8, 7, 5, 2, 2)}


def test_a_deleted_loss_does_not_come_back_as_a_win(host):
    number = play(host, [5], "lost")["result"]["id"]
    parts = parts_of(backup_of(host))
    host.call("history.delete", game=number)
    parts[1]["games"][0]["status"] = "won"
    assert restore(host, file_of(parts)).startswith(NOTHING)
    assert tallies(host) == {"12x1/2": (1, 1, 0, 0, 0)}


def test_a_game_and_its_imported_replay_are_one(hosts):
    played, imported = hosts("played"), hosts("imported")
    source = {"game": play(played, [5], "won")["result"]["id"]}
    replay = base64.b64decode(played.call("review.download", source=source, format="evf")["data"])
    imported.call("history.add", file=imported.call("review.upload", name="a.evf", data=replay)["file"])
    assert restore(played, backup_of(imported)).startswith(NOTHING)
    restore(imported, backup_of(played))
    for host in played, imported:
        assert rows(host, "SELECT unranked FROM history") == [("",)]
        assert tallies(host) == {"12x1/2": (1, 1, 1, 1, 1)}


def test_the_later_try_at_a_drill_decides_in_either_direction(full, hosts):
    other = hosts("other")
    restore(other, backup_of(full))
    first, second = full.call("drills.queue")["drills"]["queue"][-2:]
    for host, drill, clean in (full, first, False), (other, first, False), (full, second, True):
        host.call("drills.note", id=drill, clean=clean)
    other.wait(3600)
    other.call("drills.note", id=first, clean=True)
    standings = f"SELECT owed FROM drills WHERE profile = 1 AND id IN ('{first}', '{second}') ORDER BY owed"
    for source, target in (full, other), (other, full):
        assert "Brought up to date: 1 drill." in restore(target, backup_of(source))
        assert rows(target, standings) == [(0,), (1,)]


def test_what_was_chosen_here_stays(full, hosts):
    full.call("profile.about", chosen={"theme": "dark", "holdMs": 400})
    other = hosts("other")
    other.call("profile.rename", name="Ada")
    other.call("profile.about", chosen={"theme": "classic"})
    page, crossing = other.page(), other.page(room="rlogic")
    page.ask("new", board="30x16/99")
    page.ask("open", 0)
    crossing.ask("move", move={"kind": "step", "dx": 1, "dy": 0})
    games = page.state["game"], crossing.state["game"]
    told = restore(other, backup_of(full))
    assert "game in progress is now the latest in your history" in told
    assert "game of Crossing was left out" in told
    about = other.call("profile.about")
    assert (about["name"], about["options"]) == ("Ada", {"theme": "classic", "holdMs": 400})
    assert (page.state["game"], crossing.state["game"]) == games
    assert other.store.of().relatives.latest("rlogic").id == games[1]


def test_a_game_in_progress_that_has_no_room_can_be_played_on_from_the_history(hosts):
    ours, theirs = hosts("ours"), hosts("theirs")
    play(ours, [5], "playing")
    play(theirs, [6], "playing")
    data, page = backup_of(theirs), ours.page()
    assert restore(ours, data).startswith("Added: 1 game. You have a game under way here")
    assert restore(ours, data).startswith(NOTHING)
    ours.call("review.play_on", source={"game": 1}, moves=99, abandon=True)
    assert (page.cells, page.state["unranked"]) == (theirs.page().cells, ["known_board"])
    assert page.ask("open", 6)["status"] == "lost"


def test_every_game_in_progress_travels_and_so_does_later_play(hosts):
    ours, theirs = hosts("ours"), hosts("theirs")
    for board in "4x4/14", "4x5/18":
        with closing(ours.classic(settings(board, first_click=demine.FirstClick.SAFE))) as session:
            session.open(0)
    assert restore(theirs, backup_of(ours)).startswith("Added: 1 game, 1 game in progress.")
    with theirs.page() as page:
        page.ask("resume")
        theirs.wait(2)
        page.ask("flag", 1)
    assert restore(ours, backup_of(theirs)).startswith("Added: 2 games.")
    assert rows(ours, "SELECT ms, clicks FROM history ORDER BY ms") == [(0, 1), (2000, 2)]


def test_a_related_game_that_was_left_out_comes_once_there_is_room(full, hosts):
    moves = json.loads((STORED / "given.json").read_bytes())["owner"]["moves"]["flip"]
    with full.page(room="flip") as theirs:
        for move in moves:
            theirs.ask("move", move=move)
    other, data = hosts("other"), backup_of(full)
    page = other.page(room="flip")
    page.ask("move", move=sure_move("flip", other.store.of().relatives.latest("flip").game))
    for opening in "Added", NOTHING + " Already here":
        told = restore(other, data)
        assert told.startswith(opening)
        assert "finish yours and restore the backup again" in told
    page.ask("new")
    assert "left out" not in restore(other, data)
    assert page.state["view"] == theirs.state["view"]


def test_a_restore_says_that_it_brought_back_a_deleted_game(host):
    number, data = play(host, [5], "won")["result"]["id"], backup_of(host)
    host.call("history.delete", game=number)
    assert restore(host, data) == "Added: 1 game. This brought back 1 ranked game that you had deleted here."
    assert tallies(host) == {"12x1/2": (1, 1, 1, 1, 1)}


@pytest.mark.parametrize("limit", [{"file": 2_000}, {"unpacked": 4_000}, {"parts": 3}])
def test_a_history_that_is_too_large_for_one_file_is_restored_from_several(host, monkeypatch, limit):
    monkeypatch.setattr(collecting, "GAMES_IN_A_PART", 1)
    monkeypatch.setattr(file, "GUESTS_LIMITS", replace(file.GUESTS_LIMITS, **limit))
    guest, again = host.guest(), host.guest("in a new browser")
    for mine in range(3, 11):
        play(host, [mine], "won" if mine % 3 else "lost", profile=guest)
    call, files, step = partial(host.call, profile=guest), {}, {"has_more": True}
    task = call("backup.make")
    while step["has_more"]:
        step = last_step(call, task)
        files[step["file_name"]] = call("backup.file", task=task)
    assert list(files)[:2] == ["backup-2025-06-15.demine", "backup-2025-06-15-2.demine"]
    assert step["told"][0].startswith("The backup holds 8 games")
    assert step["told"][1].startswith(f"It needs {len(files)} files.")
    for data in reversed(files.values()):
        restore(host, data, again)
    assert tallies(host, again) == tallies(host, guest) == {"12x1/2": (8, 8, 5, 1, 2)}


def test_open_pages_go_over_to_restored_games_and_the_classic_one_is_unranked(full, hosts):
    other, given = hosts("other"), json.loads((STORED / "given.json").read_bytes())["owner"]
    page, cards = other.page(), other.page(room="flip")
    restore(other, data := backup_of(full))
    [(board, safe)] = given["safe"].items()
    assert (page.state["board"], page.state["player"]) == (board, "Café <owner>")
    assert (page.cells, page.state["unranked"]) == (full.page().cells, ["known_board"])
    page.ask("resume")
    for cell in safe:
        page.ask("open", cell)
    assert page.state["status"] == "won"
    for move in given["moves"]["flip"]:
        cards.ask("move", move=move)
    assert cards.state["view"]["purse"]
    assert restore(other, data).startswith(NOTHING)
    # The game that was played on replaces its earlier self.
    assert "Brought up to date: 1 related game." in restore(full, backup_of(other))
    assert full.page(room="flip").state["view"] == cards.state["view"]
    assert restore(other, backup_of(full)).startswith(NOTHING)


def test_a_page_that_has_not_played_takes_the_usual_game(hosts):
    ours, theirs = hosts("ours"), hosts("theirs")
    theirs.page().ask("new", board="hex:16x16/40")
    page = ours.page()
    restore(ours, backup_of(theirs))
    assert page.state["board"] == page.ask("new")["board"] == "hex:16x16/40"


def test_a_guest_s_backup_has_only_their_own_and_no_secret_of_a_game_that_goes_on(full):
    guest = full.guest("new")
    play(full, [5], "won", profile=guest)
    play(full, [6], "playing", profile=guest)
    full.page(room="rlogic", profile=guest).ask("move", move={"kind": "step", "dx": 1, "dy": 0})
    profile, games, seen, *rest = parts_of(backup_of(full, guest))
    assert (profile["name"], len(games["games"]), len(seen["boards"])) == ("Guest 2", 1, 2)
    assert rest == [{"kind": "relatives", "games": []}]


def test_a_guest_s_restore_touches_nobody_else(full):
    guest, data = full.guest("new"), backup_of(full)
    told = restore(full, data, guest)
    assert "Your name stays as it is: another player here is called Café <owner>" in told
    assert "Left out: 7 unfinished games" in told
    assert tallies(full, guest) == tallies(full)
    assert full.call("relatives.scores", name="flip", profile=guest) == full.call(
        "relatives.scores", name="flip"
    )
    assert not full.page(room="flip", profile=guest).state["started"]
    assert backup_of(full) == data


def test_a_guest_gets_no_board_that_they_could_not_choose(hosts):
    ours, theirs = hosts("ours"), hosts("theirs")
    with theirs.page() as page:
        page.ask("new", board="201x200/20000")
        page.ask("open", 0)
        page.ask("new")
    guest = ours.guest()
    assert "Left out: 1 game on a board that is too large" in restore(ours, backup_of(theirs), guest)
    assert ours.page(profile=guest).state["board"] == "9x9/10"


def test_tasks_are_private_few_and_short_lived(host):
    guests = [host.guest(str(number)) for number in range(long_tasks.MOST_OF_GUESTS + 1)]
    tasks = [host.call("backup.make", profile=guest) for guest in guests[1:]]
    with pytest.raises(DemineError, match="interrupted"):
        host.call("backup.step", task=tasks[0], profile=guests[2])
    with pytest.raises(DemineError, match="busy"):
        host.call("backup.make", profile=guests[0])
    assert backup_of(host)
    host.wait(long_tasks.KEPT_SECONDS + 1)
    assert backup_of(host, guests[0])


def test_a_spoilt_record_costs_a_backup_nothing_else(host, hosts):
    play(host, [5], "won")
    query("UPDATE records SET data = x'00'")
    restore(other := hosts("other"), backup_of(host))
    assert tallies(other) == tallies(host)
    with pytest.raises(DemineError, match="not a game record"):
        other.call("review.show", source={"game": 1})


def test_a_bad_file_is_refused_and_changes_nothing(full, hosts):
    other, data = hosts("other"), backup_of(full)
    guest, body, parts = other.guest(), data[16:-32], parts_of(data)
    before = dump(other)
    for bad, reason in [
        (b"", "not a backup"),
        (full.store.database.path.read_bytes(), "not a backup"),
        *((data[:length], "cut short") for length in (16, 40, len(data) - 1)),
        (data[:999] + bytes([data[999] ^ 1]) + data[1000:], "cut short or changed"),
        (sealed(body, b"demine backup 3\n"), "newer demine"),
        (sealed(b""), "one profile"),
        (sealed(body + b"\1"), "runs past its end"),
        (sealed(body + framed(bytes(10**6), 10)), "not of the size"),
        (sealed(body + framed(b"[" * 10**5)), "damaged"),
        (file_of([*parts, {"kind": "races"}]), "damaged"),
        (sealed(body + framed(b"{}", 8_000_001)), "8,000,000 bytes in one part"),
        (sealed(body + framed(b"{}", 8_000_000) * 13), "100,000,000 bytes when unpacked"),
        (sealed(body + framed(b"{}") * 400), "400 parts"),
        (data + bytes(16_000_000), "16,000,000 bytes"),
    ]:
        other.jobs.asked.clear()
        with pytest.raises(DemineError, match=reason):
            restore(other, bad, guest)
        assert dump(other) == before
        assert not (other.jobs.asked and reason[0].isdigit())


def places_in(value):
    """Every container and key, but only the first two items of a list of numbers."""
    keys = list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []
    for key in keys if isinstance(value, dict) or len(keys) < 14 else keys[:2]:
        yield value, key
        yield from places_in(value[key])


@pytest.mark.parametrize("kind", ["profile", "unfinished", "games", "deleted", "relatives"])
def test_whatever_is_restored_from_a_forged_file_can_be_shown_and_played(full, tmp_path, kind):
    full.call("history.delete", game=2)
    full.page().ask("new", board="9x9/10") if kind == "profile" else None
    whole, rng, refused = parts_of(backup_of(full)), random.Random(kind), 0
    moves = json.loads((STORED / "given.json").read_bytes())["owner"]["moves"]
    odd = None, -1, 0, 1, 7, 10**4, 2**63, 0.5, "", "x", "\0<b>", "2x2/?", [], [999], {}, True
    for trial in range(40):
        part = copy.deepcopy(next(part for part in whole if part["kind"] == kind))
        if "games" in part:
            part["games"] = [rng.choice([game for game in part["games"] if game.get("state", True)])]
        holder, key = rng.choice(list(places_in(part)))
        alike = [value for value in odd if type(value) is type(holder[key])]
        holder[key] = rng.choice(alike if alike and trial % 4 else odd)
        with LocalHost(folder=tmp_path / str(trial)) as host:
            before = dump(host)
            try:
                restore(host, file_of([part] if kind == "profile" else [whole[0], part]))
            except DemineError:
                refused += 1
                assert dump(host) == before
                continue
            look_everywhere(
                host,
                {
                    name: moves[name]
                    for (name,) in rows(host, "SELECT name FROM relative_games")
                    if name in moves
                },
            )
    assert 0 < refused < 40


def look_everywhere(host, moves):
    """A refusal is fine, but a crash or talk of a damaged store is not."""
    page = host.page()
    page.ask("resume")
    page.ask("open", 5)
    assert page.ask("new")["trouble"] is None
    for category in host.call("history.players")["categories"]:
        host.call("history.scores", category=category)
        host.call("history.progress", category=category)
    calls = [("drills.play", {"id": name}) for (name,) in rows(host, "SELECT id FROM drills")]
    for (game,) in rows(host, "SELECT id FROM history WHERE restored"):
        calls += [("review.show", {"source": {"game": game}}), ("history.statistics", {"game": game})]
    for method, arguments in calls:
        with suppress(DemineError):
            try:
                host.call(method, **arguments)
            except StorageError as error:
                raise AssertionError(method) from error
    for name, some in moves.items():
        host.call("relatives.scores", name=name)
        page = host.page(room=name)
        for move in some[:4]:
            page.ask("move", move=move)
        host.wait(1)
        assert page.ask("new", options={})["trouble"] is None
    assert backup_of(host)
