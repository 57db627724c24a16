"""What the static site keeps in a browser: how a set gets it, and how a later version's site is given it."""

import base64
from pathlib import Path
from tempfile import TemporaryDirectory

from browser.driver import SHELL_FIRST, covered_safe, safe_moves, system_chromium
from browser.site.visitor import MAY_BE_HIDDEN, PATIENCE_MS, Visitor
from browser.test_vines import Digger
from playwright.sync_api import sync_playwright
from site_support import StaticHost, build_once

from demine.coach.puzzles.puzzle import puzzle_named

# Every name is taken from the browser, so that renaming a folder, a file or a key fails the test.
READ = """async () => {
    const files = {};
    for await (const folder of (await navigator.storage.getDirectory()).values())
        for await (const file of folder.values())
            files[`${folder.name}/${file.name}`] = new Uint8Array(await (await file.getFile()).arrayBuffer());
    for (const [path, bytes] of Object.entries(files))
        files[path] = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    return [files, {...localStorage}];
}"""
WRITE = """async ([files, storage]) => {
    const root = await navigator.storage.getDirectory();
    for (const [path, data] of Object.entries(files)) {
        const [name, file] = path.split("/");
        const folder = await root.getDirectoryHandle(name, {create: true});
        const writer = await (await folder.getFileHandle(file, {create: true})).createWritable();
        await writer.write(Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0)));
        await writer.close();
    }
    Object.assign(localStorage, storage);
}"""


def play_on_site(folder):
    """Leaves the browser's files in `folder`. Gives its localStorage, and what the pages showed."""
    with (
        TemporaryDirectory() as scratch,
        StaticHost(build_once(Path(scratch))) as host,
        sync_playwright() as playwright,
        playwright.chromium.launch_persistent_context(
            Path(scratch, "profile"), executable_path=system_chromium(SHELL_FIRST), reduced_motion="reduce"
        ) as context,
    ):
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(MAY_BE_HIDDEN)
        player = Visitor(context.new_page(), host.url, "", waits=True)
        given = _play(player)
        shown = survey_site(player, given)
        # As when a tab is closed, the log is left beside its database.
        player.page.close()
        files, storage = _beside_the_site(context, host).evaluate(READ)
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(base64.b64decode(data))
    return {"storage": storage, "given": given, "shown": shown}


def put_back(context, host, folder, storage):
    files = {
        path.relative_to(folder).as_posix(): base64.b64encode(path.read_bytes()).decode()
        for path in folder.glob("*/*")
    }
    _beside_the_site(context, host).evaluate(WRITE, [files, storage])


def survey_site(player, given):
    """It begins and ends on the game's page."""
    field = _in_seedbed(player)
    holes = [field.cell(spot) for spot in given["spots"]]
    holes = field.read("argument.map((cell) => shell.board.cells[cell])", holes)
    _return_to_the_game(player)
    return {
        "cells": player.cells,
        "name": player.state["player"],
        "theme": player.page.locator("html").get_attribute("data-theme"),
        "results": player.results,
        "puzzles": player.site.call("puzzles.play", code=given["puzzle"])["scores"],
        "cards": player.site.send(room="flip")["view"],
        "holes": holes,
    }


def _play(player):
    site = player.site
    site.call("profile.rename", name="Café <site>")
    player.press("o")
    player.page.get_by_role("radio", name="Dark").check()
    player.press("Escape")
    player.click(*safe_moves(player.begin()))
    player.click(min(player.begin(seed=6).layout.mines))
    game = player.begin(seed=7)
    player.flag(min(game.layout.mines))
    puzzle = site.call("puzzles.deal", mode="rated")
    site.call(
        "puzzles.play", code=puzzle, moves=[{"kind": "open", "cell": c} for c in puzzle_named(puzzle).safe]
    )
    site.send({"type": "move", "move": {"kind": "turn", "card": 12}}, room="flip")
    field = _in_seedbed(player)
    x, y = field.middle
    spots = [[x + step, y] for step in range(3)]
    field.click(*map(field.cell, spots))
    field.settle()
    spots = [spot for spot in spots if field.read("shell.board.cells[argument]", field.cell(spot)) <= 8]
    assert spots, "every dig hit a seed: run it again"
    _return_to_the_game(player)
    return {"safe": covered_safe(game), "puzzle": puzzle, "spots": spots}


def _beside_the_site(context, host):
    """A tab with the site's storage, in which demine does not run."""
    page = context.new_page()
    page.goto(f"{host.url}licences.txt")
    return page


def _in_seedbed(player):
    player.page.evaluate("location.assign('games/vines/')")
    player.page.wait_for_url("**/games/vines/")
    field = Digger.__new__(Digger)
    field.page, field.mouse = player.page, player.mouse
    field.attach()
    return field


def _return_to_the_game(player):
    player.page.evaluate("location.assign('../../')")
    player.page.wait_for_url(player.site.url)
    player.attach()
