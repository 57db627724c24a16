"""A new version is taken whole, and only when that disturbs nobody."""

import re

from playwright.sync_api import expect
from static_site.__main__ import write
from static_site.layout import _service_worker

from browser.driver import safe_moves
from browser.site.visitor import kept_count

NEW = "0123456789"
LOOK_FOR_UPDATE = """async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    const worker = registration.installing ?? registration.waiting;
    while (worker.state === "installing") await new Promise((resolve) => (worker.onstatechange = resolve));
    return worker.state;
}"""


def next_version(folder, old):
    files = {}
    for path in folder.rglob("*"):
        if path.is_file() and not re.search(r"^\.|source", path.name):
            name = path.relative_to(folder).as_posix()
            files[name.replace(old, NEW)] = path.read_bytes().replace(old.encode(), NEW.encode())
    script = files.pop("service-worker.js").partition(b"\n")[2]
    return files | {"service-worker.js": _service_worker(script, NEW, files)}


def test_an_update_waits_for_all_its_files_the_games_end_and_the_other_tabs(
    new_tab, static_host, built_site, tmp_path
):
    player = new_tab()
    game, shell = player.begin(), player.shell
    player.await_cache(kept_count(built_site))
    old = shell.evaluate("demineShell.version")
    files = next_version(built_site, old)
    static_host.folder = tmp_path / "next"
    write(static_host.folder, {name: data for name, data in files.items() if "tentaizu/page" not in name})
    assert shell.evaluate(LOOK_FOR_UPDATE) == "redundant"
    write(static_host.folder, files)
    assert shell.evaluate(LOOK_FOR_UPDATE) == "installed"

    static_host.is_down = True
    other = new_tab()
    assert other.shell.evaluate("demineShell.version") == old
    expect(shell.locator("#notice")).to_be_hidden()
    player.click(*safe_moves(game))
    player.is_told("A new version of demine is ready.")
    player.answer("Update")
    player.is_told("Close demine's other tabs first.")
    other.page.close()
    with player.page.expect_event("load"):
        player.answer("Update")
    player.attach()
    assert shell.evaluate("demineShell.version") == NEW
    assert NEW in shell.evaluate("fetch('manifest.json').then((answer) => answer.text())")
    assert [name.split()[-1] for name in shell.evaluate("caches.keys()")] == [NEW]
    assert player.results == ["won"]
