"""Plays a little of everything, and keeps what this version stored in a folder named after it.

Run it for each release that changes a stored format: `python tests/stored/write.py`. It needs Chromium.
"""

import base64
import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from app_support import COVERED, query, saved_start
from browser.driver import launch
from crowd import Tab
from demine.table.database import Database
from demine.table.relatives import store
from demine.table.relatives.codec import codec_of
from demine.table.relatives.vines_store import field_path
from gardener import Sight
from guests import GuestServer
from playwright.sync_api import sync_playwright
from stored.survey import FIELD_SEEDS, SOLO_GAMES, survey
from support import wait_until

from demine.relatives.mined_out.plan import FAR_SIDE
from demine.relatives.vines.ground import EMPTY, SEED, Ground
from demine.terminal.preferences import Preferences

IN_A_BROWSER = """async ([board, cells]) => {
    const settings = new (await import("/page/settings.js")).Settings();
    const switches = Object.entries(settings.values).filter(([, value]) => typeof value === "boolean");
    settings.update(Object.fromEntries(switches.map(([name, value]) => [name, !value])));
    settings.update({ theme: "dark", holdMs: 400, watchSpeed: 2 });
    const progress = new (await import("/page/study/learnt.js")).LearntLessons();
    const { lessons } = await (await fetch("/api/lessons?shape=square")).json();
    for (const { name } of lessons) progress.add(name);
    const link = (await import("/page/study/link.js")).analysisLink(board, Uint8Array.from(cells));
    return { storage: { ...localStorage }, settings: settings.values, lessons: lessons.length, link, cells };
}"""


def begin(page, **new):
    """Open and flag a cell, and give the safe cells."""
    page.ask("new", **new)
    page.ask("go")
    page.ask("open", page.state["start"] or 0)
    mines = saved_start(page.state["game"]).layout.mines
    page.ask("flag", min(mines))
    return [cell for cell in range(len(page.cells)) if cell not in mines]


def win(page, **new):
    for cell in begin(page, **new):
        page.ask("open", cell)
    assert page.state["status"] == "won"


def lose(page):
    safe = begin(page, board="9x9/10", mode="no-guess")
    page.ask("open", next(c for c, code in enumerate(page.cells) if code == COVERED and c not in safe))
    assert page.state["status"] == "lost"


def play_classic(owner, folder):
    """Gives a board's code, and a position on another shape."""
    with owner.sit() as page:
        page.ask("name", name="Café <owner>")
        win(page, board="9x9/10")
        win(page, board="triangle:8x8/10", first_click="opening")
        win(page, board="9x9/10", daily=True)
        win(page, board="9x9/10", rules="netlogo")
        begin(page, board="4x4x4/6", rules="classic", mode="strict")
        page.ask("hint")
        page.ask("undo")
        while owner.ask("/api/drills")["ready"] < 2:
            lose(page)
            while owner.ask("/api/drills/find", b"")["unreviewed"]:
                pass
        owner.ask("/api/drills/note", {"id": owner.ask("/api/drills")["queue"][0], "clean": False})
        begin(page, board="hex:9x9/10", difficulty="easy")
        code, position = page.ask("share")["code"], [page.state["board"], list(page.cells)]
    text = owner.ask("/api/analysis/write", {"board": position[0], "cells": position[1]})["text"]
    (folder / "position.mine").write_text(text, "utf-8")
    return code, position


def download(player, source, body, extension):
    return base64.b64decode(player.ask(f"/api/review/download?{source}&format={extension}", body)["data"])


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
    walk = game.field.walk if name == "mined-out" else game.walk
    goals, fence = (FAR_SIDE, game.field.fence) if name == "mined-out" else ([len(walk.grid) - 1], [])
    route = walk.route(walk.at, goals, [*walk.mines, *fence])
    if len(route) == 1:
        return {"kind": "retire"}
    here, there = map(walk.grid.coordinates, route[:2])
    return {
        "kind": "step",
        **{way: b - a for way, a, b in zip(("dx", "dy", "dz"), here, there, strict=False)},
    }


def play_relative(player, profile, name):
    """Leave a score and a game in progress. Gives its view, and the moves that take it to a score."""

    def moves_to_a_score():
        with closing(Database()) as database:
            game, moves = store.latest(database, profile, name)[0].game, []
        while game.score is None:
            moves.append(sure_move(name, game))
            game.play(codec_of(name).read_move(moves[-1]), 0)
        return moves

    with closing(Tab(player, f"/ws/games/{name}", "writer")) as tab:
        for count in None, 1:
            tab.ask({"type": "new"})
            moves = moves_to_a_score()
            for move in moves[:count]:
                tab.ask({"type": "move", "game": tab.state["game"], "move": move})
        assert not tab.complaints
        return tab.state["view"], moves[1:]


def dig(player, row, home, seed):
    """Some holes, and a flag whose farmer is still on the way."""
    with closing(Tab(player, "/ws/games/vines" + (f"/{seed}" if seed else ""), "writer")) as tab:
        tab.ask()
        [(secret,)] = query("SELECT seed FROM field", field_path(home, seed))
        ground = Ground(int(secret), lambda chunk: None)
        for x in range(8):
            if ground[x, row] == EMPTY:
                tab.ask({"type": "dig", "x": x, "y": row})
        tab.ask({"type": "flag", "x": next(x for x in range(99) if ground[x, row] == SEED), "y": row})


def interrupt_a_run(home):
    command = [sys.executable, "-m", "demine", "bench", "beginner", "--games", "10000000", "--workers", "1"]
    with subprocess.Popen(command) as process:
        wait_until(lambda: list(home.glob("runs/*.json")))
        process.send_signal(signal.SIGINT)


def play(folder):
    """Gives what `survey` needs, what the pages last showed, and what a browser kept."""
    home = folder / "home"
    with GuestServer() as server:
        owner, guest = server.owner(), server.join()
        guest.ask("/api/name", {"name": "Visitor"})
        code, position = play_classic(owner, folder)
        (folder / "played.replay.json").write_bytes(download(owner, "game=1", b"", "json"))
        evf = download(owner, "game=1", b"", "evf")
        assert guest.ask("/api/import?name=game.evf", evf)["games"][0]["added"]
        (folder / "converted.replay.json").write_bytes(download(guest, "name=game.evf", evf, "json"))
        given, shown = {"token": guest.headers["Cookie"].partition("=")[2], "code": code}, {}
        for who, player, new, relatives in (
            ("owner", owner, {"board": "hex:9x9/14", "mode": "merciful"}, SOLO_GAMES),
            ("guest", guest, {"board": "8x8/12", "mode": "plain"}, ["flip"]),
        ):
            with player.sit() as page:
                win(page, code=code)
                given[who] = {"safe": {new["board"]: begin(page, **new)}, "played": [code], "moves": {}}
                page.ask("mark", page.cells.index(254))
                shown[who] = {"cells": page.cells.hex()}
            for name in relatives:
                shown[who][name], given[who]["moves"][name] = play_relative(
                    player, 1 + (who == "guest"), name
                )
        with sync_playwright() as playwright, closing(launch(playwright)) as chromium:
            page = chromium.new_page()
            page.goto(server.owners_link)
            page.goto(f"{server.url}games/flip")
            page.wait_for_function("() => localStorage['demine.met.flip']")
            browser = page.evaluate(IN_A_BROWSER, position)
        for seed in FIELD_SEEDS.values():
            dig(owner, 33, home, seed)
            dig(guest, 44, home, seed)
        server.process.send_signal(signal.SIGINT)
        server.process.wait()
    interrupt_a_run(home)
    Preferences("light", "on", "off", "known").write(home)
    shutil.rmtree(home / "locks")
    return given, shown, browser


def main():
    target = Path(__file__).with_name(version("demine"))
    if target.exists():
        sys.exit(f"{target} is there already, and a set is never written again. Raise the version first.")
    with TemporaryDirectory() as scratch:
        folder, copy = Path(scratch, "set"), Path(scratch, "copy")
        os.environ["DEMINE_HOME"] = str(folder / "home")
        given, shown, browser = play(folder)
        found = survey(shutil.copytree(folder, copy), given)
        for who, last in shown.items():
            [game] = found[who]["in_progress"].values()
            assert (game["cells"], game["then"][0]) == (last.pop("cells"), "won")
            assert {name: game["view"] for name, game in found[who]["relatives"].items()} == last
        for name, values in {"given": given, "expected": found, "browser": browser}.items():
            (folder / f"{name}.json").write_text(_laid_out(values) + "\n", "utf-8")
        shutil.copytree(folder, target)


def _laid_out(values):
    """JSON with each list of plain values on one line."""
    text = json.dumps(values, indent=1)
    return re.sub(r"\[\n[^\[{]*?\n *\]", lambda found: re.sub(r"\n *", "", found[0]), text)


if __name__ == "__main__":
    main()
