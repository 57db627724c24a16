"""Plays a little of everything, and keeps what this version stored in a folder named after it.

Run it for each release that changes a stored format: `python tests/stored/write.py`.
It needs Node.js and Chromium for the site's store. A server's pages keep only a copy of the profile's
options in the browser, so that is left out.
"""

import base64
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tomllib
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from app_support import COVERED, FLAG, LocalHost, query, saved_start
from backup_support import backup_of
from gardener import Sight
from race_support import RacePage, latest_start
from stored.site_store import play_on_site
from stored.survey import FIELD_SEEDS, SOLO_GAMES, survey
from support import wait_until

from demine.app.relative import read_part
from demine.coach.puzzles.puzzle import puzzle_named
from demine.relatives.mined_out.plan import FAR_SIDE
from demine.relatives.vines.ground import EMPTY, SEED, Ground
from demine.storage.fields import field_path
from demine.storage.profiles import OWNER
from demine.terminal.preferences import Preferences

OPTIONS = {"theme": "dark", "questionMarks": True, "holdMs": 400, "lesson.1-2-1": True, "met.flip": True}


def begin(page, **new):
    """Open and flag a cell, and give the safe cells."""
    page.ask("new", **new)
    page.ask("go")
    page.ask("open", page.state["start"] or 0)
    if page.state["status"] != "playing":  # NetLogo's first click can be a mine.
        return begin(page, **new)
    mines = saved_start(page.state["game"]).layout.mines
    page.host.wait(0.5)
    page.ask("flag", min(mines))
    return [cell for cell in range(len(page.cells)) if cell not in mines]


def win(page, path="", **new):
    for cell in begin(page, **new):
        page.host.wait(0.25)
        page.ask("open", cell, path=path)
    assert page.state["status"] == "won"


def lose(page):
    safe = begin(page, board="9x9/10", mode="no-guess")
    page.ask("open", next(c for c, code in enumerate(page.cells) if code == COVERED and c not in safe))
    assert page.state["status"] == "lost"


def play_classic(host, folder):
    """Gives a board's code."""
    with host.page() as page:
        host.call("profile.rename", name="Café <owner>")
        win(page, board="9x9/10")
        win(page, board="9x9/10", bbbv_range="12-20", path="AoEK")
        win(page, bbbv_range="", board="triangle:8x8/10", first_click="opening")
        win(page, board="9x9/10", daily=True)
        win(page, board="9x9/10", rules="netlogo")
        begin(page, board="4x4x4/6", rules="classic", mode="strict")
        page.ask("hint")
        page.ask("undo")
        begin(page, board="9x9/10", mode="plain")
        page.ask("hint")
        while (drills := host.call("drills.queue")["drills"])["ready"] < 2:
            lose(page)
            while host.call("drills.find"):
                pass
        host.call("drills.note", id=drills["queue"][0], clean=False)
        begin(page, board="hex:9x9/10", difficulty="easy")
        position = {"board": page.state["board"], "cells": list(page.cells)}
        (folder / "position.mine").write_text(host.call("analysis.write", position=position), "utf-8")
        return page.ask("share")["code"]


def play_puzzles(host):
    """A win and a miss, a streak under way, and a rated puzzle that waits."""
    for mode, gives_up in ("rated", False), ("rated", True), ("streak", False):
        code = host.call("puzzles.deal", mode=mode)
        moves = [] if gives_up else [{"kind": "open", "cell": cell} for cell in puzzle_named(code).safe]
        host.call("puzzles.play", code=code, moves=moves, gives_up=gives_up)
        host.wait(1)
    host.call("puzzles.deal", mode="rated")


def trade_replays(host, guest, folder):
    """The guest imports one of the owner's games, and says that the name on it is theirs."""

    def download(source, extension, profile=OWNER):
        answer = host.call("review.download", source=source, format=extension, profile=profile)
        return base64.b64decode(answer["data"])

    (folder / "played.replay.json").write_bytes(download({"game": 1}, "json"))
    as_guest = partial(host.call, profile=guest)
    file = as_guest("review.upload", name="game.evf", data=download({"game": 1}, "evf"))["file"]
    [game] = as_guest("history.add", file=file)["games"]
    as_guest("history.set_own_name", name=game["player"], is_own=True)
    (folder / "converted.replay.json").write_bytes(download({"file": file}, "json", guest))


def safe_route(name, game):
    """The coordinates of each step. Scaffold may have no route."""
    walk = game.field.walk if name == "mined-out" else game.walk
    goals, fence = (FAR_SIDE, game.field.fence) if name == "mined-out" else ([len(walk.grid) - 1], [])
    route = walk.route(walk.at, goals, [*walk.mines, *fence])
    return route and [walk.grid.coordinates(cell) for cell in route]


def sure_move(name, game):
    """A move towards a score, by one who knows the secrets."""
    if name == "flip":
        cards = enumerate(game.round.cards)
        return {
            "kind": "turn",
            "card": next(c for c, value in cards if value > 1 and c not in game.round.turned),
        }
    if name == "tentaizu":
        return {"kind": "star", "cell": min(set(game.puzzle.stars) - game.marks.keys())}
    if name == "moles":
        moles = set(game.lawn.walk.mines)
        kind, cell = Sight(game.view()).moves(lambda sight: (sight.grass - moles, moles))[0]
        return {"kind": kind, "cell": cell}
    route = safe_route(name, game)
    if len(route) == 1:
        return {"kind": "retire"}
    here, there = route[:2]
    return {
        "kind": "step",
        **{way: b - a for way, a, b in zip(("dx", "dy", "dz"), here, there, strict=False)},
    }


def play_relative(host, profile, name):
    """Leave a score and a game in progress. Gives its view, and the moves that take it to a score."""
    with host.page(room=name, profile=profile) as page:
        for count in None, 1:
            game, moves = None, []
            while game is None or (name == "cube" and safe_route(name, game) is None):
                page.ask("new")
                game = host.store.of(profile).relatives.latest(name).game
            while game.score is None:
                moves.append(sure_move(name, game))
                game.play(read_part(name, "move", moves[-1]), 0)
            for move in moves[:count]:
                page.ask("move", move=move)
                host.wait(0.1)
        assert not page.latest("error")
        return page.state["view"], moves[1:]


def dig(host, profile, row, seed):
    """Some holes, and a flag whose farmer is still on the way."""
    with host.page(room="vines", profile=profile, **({"seed": str(seed)} if seed else {})) as page:
        [(secret,)] = query("SELECT seed FROM field", field_path(host.store.folder, seed))
        ground = Ground(int(secret), lambda chunk: None)
        holes = [("dig", x) for x in range(8) if ground[x, row] == EMPTY]
        for tool, x in *holes, ("flag", next(x for x in range(99) if ground[x, row] == SEED)):
            page.post("work", tool=tool, x=x, y=row)
            host.wait(0.05)


def race(host, guest):
    """One round is over, and in the second the guest has hit a mine. Gives what finishes it."""
    code = host.call("races.create", settings={"rounds": 2}, robots=["gentle"])
    with RacePage(host, code) as owner, RacePage(host, code, guest) as other:
        for is_last in False, True:
            owner.start()
            mines = latest_start().layout.mines
            owner.clear(safe := [cell for cell in range(len(owner.cells)) if cell not in mines])
            other.ask("open", min(mines))
            if not is_last:
                other.ask("give_up")
    host.do(host.application.races.close)
    return {"code": code, "safe": safe}


def interrupt_a_run(home):
    command = [sys.executable, "-m", "demine", "bench", "beginner", "--games", "10000000", "--workers", "1"]
    with subprocess.Popen(command) as process:
        wait_until(lambda: list(home.glob("runs/*.json")))
        process.send_signal(signal.SIGINT)


def play(folder):
    """Gives what `survey` needs, and what the pages last showed."""
    home, token = folder / "home", "the guest's cookie"
    with LocalHost() as host:
        guest = host.guest(token)
        host.call("profile.rename", name="Visitor", profile=guest)
        host.call("profile.about", chosen=OPTIONS)
        code = play_classic(host, folder)
        play_puzzles(host)
        trade_replays(host, guest, folder)
        given, shown = {"token": token, "code": code, "race": race(host, guest)}, {}
        for who, profile, new, relatives in (
            ("owner", OWNER, {"board": "hex:9x9/14", "mode": "merciful"}, SOLO_GAMES),
            ("guest", guest, {"board": "8x8/12", "mode": "plain"}, ["flip"]),
        ):
            with host.page(profile=profile) as page:
                win(page, code=code)
                if who == "guest":
                    # The newest game of all is deleted, and its id must never be used again.
                    lose(page)
                    given["deleted"] = page.state["result"]["id"]
                    host.call("history.delete", game=given["deleted"], profile=guest)
                    page.ask("overlay", on=True)
                given[who] = {"safe": {new["board"]: begin(page, **new)}, "played": [code], "moves": {}}
                page.ask("mark", page.cells.index(FLAG))
                shown[who] = {"cells": page.cells.hex()}
            for name in relatives:
                shown[who][name], given[who]["moves"][name] = play_relative(host, profile, name)
        for seed in FIELD_SEEDS.values():
            dig(host, OWNER, 33, seed)
            dig(host, guest, 44, seed)
        (folder / "backup.demine").write_bytes(backup_of(host))
    interrupt_a_run(home)
    Preferences("light", "on", "off", "known", "known").write(home)
    shutil.rmtree(home / "locks")
    return given, shown


def main():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    target = Path(__file__).with_name(project["version"])
    if target.exists():
        sys.exit(f"{target} is there already, and a set is never written again. Raise the version first.")
    with TemporaryDirectory() as scratch:
        folder, copy = Path(scratch, "set"), Path(scratch, "copy")
        os.environ["DEMINE_HOME"] = str(folder / "home")
        given, shown = play(folder)
        found = survey(shutil.copytree(folder, copy), given)
        for who, last in shown.items():
            [game] = found[who]["in_progress"].values()
            assert (game["cells"], game["then"][0]) == (last.pop("cells"), "won")
            assert {name: game["view"] for name, game in found[who]["relatives"].items()} == last
            assert game["then_id"] > given["deleted"]
        assert (found["owner"]["options"], found["guest"]["habits"]["odds"]) == (OPTIONS, True)
        assert [player["is_own"] for player in found["guest"]["imported"]] == [True]
        assert all(field["errands"] for field in found["fields"].values())
        site = play_on_site(folder / "site")
        for name, values in {"given": given, "expected": found, "site": site}.items():
            (folder / f"{name}.json").write_text(_laid_out(values) + "\n", "utf-8")
        shutil.copytree(folder, target)


def _laid_out(values):
    """JSON with each list of plain values on one line."""
    text = json.dumps(values, indent=1)
    return re.sub(r"\[\n[^\[{]*?\n *\]", lambda found: re.sub(r"\n *", "", found[0]), text)


if __name__ == "__main__":
    main()
