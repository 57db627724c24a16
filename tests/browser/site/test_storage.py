"""Nothing that was answered is lost, and the player is told whenever that cannot be promised."""

import json
import random
from contextlib import suppress

import pytest
from app_support import add_games, query
from playwright.sync_api import Error, expect

from browser.driver import covered_safe, safe_moves
from browser.on_site import NAME
from browser.site.visitor import PATIENCE_MS, Visitor

# It plays as fast as it is answered, and reports each answer.
PLAY_FOR_EVER = """() => {
    let seq = 0;
    const line = demineShell.application.openLine({room: "classic", client: crypto.randomUUID()}, (text) => {
        const {ack, game, result} = JSON.parse(text);
        if (ack !== seq) return;
        console.debug(JSON.stringify({seq, ended: result?.id}));
        const move = result ? {type: "new"} : {type: "open", game, cell: (seq * 37) % 81};
        line.send(JSON.stringify({...move, seq: ++seq}));
    }, () => {});
}"""
FILE = f"""async (bytes) => {{
    const root = await navigator.storage.getDirectory();
    const folder = await root.getDirectoryHandle("{NAME}", {{create: true}});
    const handle = await folder.getFileHandle("games.sqlite3", {{create: true}});
    const writer = await handle.createWritable();
    await writer.write(new Uint8Array(bytes));
    await writer.close();
}}"""


def crash(player):
    with player.page.expect_event("crash"), suppress(Error):
        player.shell.goto("chrome://crash")
    player.page.close()


def limit_storage(player, **size):
    player.devtools("Storage.overrideQuotaForOrigin", origin=player.site.origin, **size)


def test_a_full_store_is_told_of_and_made_up_for_and_a_crash_loses_nothing(new_tab):
    player = new_tab()
    trouble = player.page.locator("#trouble")
    limit_storage(player, quotaSize=1)
    games = 0
    # The browser has set some room aside for the open files.
    while not player.state["trouble"]:
        games += 1
        assert games < 500
        player.site.send({"type": "new", "board": "2x1/1"}, {"type": "open", "cell": 0})
    expect(trouble).to_contain_text("Not saved: this browser's storage is full.")
    game = player.begin()
    player.click(*safe_moves(game))
    assert player.state["status"] == "won"
    game = player.begin(seed=6)

    limit_storage(player)
    expect(trouble).to_be_hidden()
    player.open(game, covered_safe(game)[0])
    crash(player)
    player = new_tab()
    player.shows(game)
    assert player.results == ["won"] * (games + 1)


@pytest.mark.whole_site
def test_a_tab_that_ends_at_any_moment_loses_no_move_that_was_answered(new_tab, context, static_host):
    rng, reports = random.Random(1), []
    context.on("console", lambda line: line.type == "debug" and reports.append(json.loads(line.text)))
    # The first ends while the file is being made.
    player = new_tab(waits=False)
    size = f"""navigator.storage.getDirectory().then((root) => root.getDirectoryHandle("{NAME}"))
        .then((folder) => folder.getFileHandle("games.sqlite3")).then(() => true, () => false)"""
    player.wait_until(lambda: player.shell.evaluate(size))
    crash(player)
    player = new_tab()
    for turn in range(6):
        reports.clear()
        player.shell.evaluate(PLAY_FOR_EVER)
        goal = rng.randrange(30, 400)
        player.wait_until(lambda goal=goal: len(reports) > goal)
        crash(player) if turn % 2 else player.page.close()
        player = new_tab()
        assert player.site.query("PRAGMA integrity_check") == [["ok"]]
        saved = {number for (number,) in player.site.query("SELECT id FROM history")}
        assert saved >= {report["ended"] for report in reports if report.get("ended")} != set()
        [[receipts]] = player.site.query("SELECT bookmark FROM seats")
        assert int(receipts.split()[-1].rpartition(":")[2]) >= reports[-1]["seq"]


@pytest.mark.whole_site
@pytest.mark.parametrize("fault", ["is damaged", "was written by a newer demine"])
def test_an_unusable_file_is_kept_and_can_be_taken_away(new_tab, context, static_host, home, fault):
    add_games([("won", 1000)])
    query("PRAGMA user_version = 99" if "newer" in fault else "DROP TABLE seats")
    data = (home / "games.sqlite3").read_bytes()
    page = context.new_page()
    page.goto(f"{static_host.url}licences.txt")
    page.evaluate(FILE, list(data))
    player = new_tab()
    player.is_told(f"Your saved games cannot be opened: games.sqlite3 {fault}")
    player.click(*safe_moves(player.begin()))
    assert player.state["status"] == "won"
    with player.page.expect_download() as download:
        player.answer("Download them")
    assert download.value.path().read_bytes() == data

    other = new_tab()
    other.page.on("dialog", lambda question: question.accept())
    with player.page.expect_event("load"):
        other.answer("Start a new history")
    for tab in player, other:
        tab.page.wait_for_load_state()
        tab.await_python()
        expect(tab.shell.locator("#notice")).to_be_hidden(timeout=PATIENCE_MS)


@pytest.mark.whole_site
def test_a_store_that_is_full_from_the_start_is_told_of(new_tab, context, static_host):
    page = context.new_page()
    origin = static_host.url.partition("/some")[0]
    context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    player = new_tab()
    player.is_told("Not saved: this browser's storage is full.")
    player.click(*safe_moves(player.begin()))
    assert player.state["status"] == "won"

    # The notice says that a backup keeps these games.
    player.press("o")
    player.button("Backup").click()
    with player.page.expect_download() as download:
        player.button("Download a backup").click()
    expect(player.page.locator("#backup-status")).to_contain_text("1 game")

    # The browser is asked to keep what is restored, though no move is made on this page.
    backup, page = download.value.path(), player.page
    page.goto(player.site.link("progress"))
    player.shell.evaluate("void (navigator.storage.persist = async () => { window.isAskedToKeep = true; })")
    player.button("Backup").click()
    assert not player.shell.evaluate("window.isAskedToKeep")
    page.set_input_files("#backup-file", backup)
    player.shell.wait_for_function("window.isAskedToKeep")


@pytest.mark.whole_site
def test_a_browser_that_refuses_storage_is_told_of_and_plays(chromium, full_chromium, static_host, tmp_path):
    (tmp_path / "profile/Default").mkdir(parents=True)
    settings = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "profile/Default/Preferences").write_text(json.dumps(settings))
    launch = chromium.browser_type.launch_persistent_context
    with launch(tmp_path / "profile", executable_path=full_chromium) as context:
        context.set_default_timeout(PATIENCE_MS)
        player = Visitor(context.new_page(), static_host.url, "", waits=True)
        player.is_told("Not saved: this browser does not let demine use its storage.")
        player.click(*safe_moves(player.begin()))
        assert player.state["status"] == "won"
