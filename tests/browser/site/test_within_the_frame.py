"""What the site does in its own way. These tests share one running Python."""

import pytest
from app_support import query
from playwright.sync_api import expect
from replay_files import rmv
from support import run_demine_process

from browser.driver import COVERED, safe_moves
from browser.on_site import NAME
from browser.test_vines import Digger

SIZES = f"""async () => {{
    const sizes = {{}};
    const root = await navigator.storage.getDirectory();
    for await (const [name, file] of await root.getDirectoryHandle("{NAME}"))
        sizes[name] = (await file.getFile()).size;
    return sizes;
}}"""
# Calls a function in a job worker, as a slow method would.
START_ENDLESS_JOB = """
import sys
sys.endless = sys.site_host._loop.create_task(sys.site_host._player.run("review", exec, "while True: pass"))
sys.site_host.turn()
"null"
"""


@pytest.fixture
def served_by():
    return "static"


def job_workers(site):
    return {worker for worker in site.page.workers if "job-worker" in worker.url}


def test_keys_clipboard_and_links_work_with_no_click_first(play):
    player, _ = play("9x9/10", first_click="opening")
    page = player.page
    player.press("ArrowRight", "Space")
    assert player.state["status"] == "playing"
    numbers = player.numbers
    player.press("l")
    page.click("#copy-link")
    player.wait_until(lambda: "#code=" in page.evaluate("navigator.clipboard.readText()"))
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.startswith(f"{player.site.url}#code=")
    player.press("Escape")
    player.deal("8x8/10")
    # Typed into the address bar, such a link loads nothing anew.
    page.goto(link)
    player.wait_for("session.state.shared")
    player.click(player.state["start"])
    assert player.numbers == numbers


def test_an_endless_job_holds_up_no_click_or_hint_and_is_ended_when_cancelled(midgame, site):
    player, game = midgame("9x9/10")
    player.press("h")
    player.wait_for("session.state.hint")
    before = job_workers(site)
    site.run_python(START_ENDLESS_JOB)
    moves = safe_moves(game)
    player.click(next(moves))
    assert player.numbers == list(game.position.numbers)
    player.press("h")
    player.wait_for("session.state.hint")
    site.run_python("import sys; sys.endless.cancel(); sys.site_host.turn(); 'null'")
    player.wait_until(lambda: before - job_workers(site))


@pytest.mark.parametrize("seed", [None, 8])
def test_seedbed_is_a_field_of_ones_own_that_is_kept(open_page, site, seed):
    player = open_page(f"games/vines{f'#seed={seed}' if seed else ''}", kind=Digger)
    x, y = player.middle
    # The common field is random, and a whole row of it can be open at the start.
    nearby = (player.cell((x + across, y + down)) for down in range(-5, 6) for across in range(-8, 9))
    player.flag(next(cell for cell in nearby if player.read(f"shell.board.cells[{cell}]") == COVERED))
    player.has("Flags", 9)
    player.reload()
    player.page.get_by_role("button", name="Best scores").click()
    expect(player.page.locator("#scores-dialog")).to_be_visible()
    sizes = site.page.evaluate(SIZES)
    assert sizes[f"vines-seed-{seed}.sqlite3-wal" if seed else "vines.sqlite3-wal"] > 0


def test_a_history_moves_to_an_installed_demine_and_back(midgame, site, tmp_path):
    player, game = midgame("9x9/10")
    player.click(*safe_moves(game))
    player.press("o")
    player.button("Backup").click()
    with player.page.expect_download() as download:
        player.button("Download a backup").click()
    (replay := tmp_path / "game.rmv").write_bytes(rmv(2))
    assert run_demine_process("import", replay).returncode == 0
    assert run_demine_process("restore", download.value.path()).returncode == 0
    both = tmp_path / "both.demine"
    assert run_demine_process("backup", both).returncode == 0
    player.page.set_input_files("#backup-file", both)
    expect(player.page.locator("#backup-status")).to_contain_text("Added: 1 game")
    games = "SELECT player, status, ms, bbbv FROM history ORDER BY player, ms"
    assert len(query(games)) == 2
    assert [*map(tuple, site.query(games))] == query(games)


def test_a_page_whose_script_cannot_be_loaded_says_so(play, complaints):
    player, _ = play("9x9/10")
    page, notice = player.page, player.page.main_frame.locator("#notice")
    page.route("**/study/drills.js", lambda route: route.abort(), times=1)
    page.evaluate("location.assign('drills/')")
    expect(notice).to_contain_text("Part of this page could not be loaded.")
    expect(notice.get_by_role("button", name="Reload")).to_be_visible()
    assert "Failed to load resource" in complaints.pop()
    page.evaluate("location.reload()")
    expect(page.locator("[aria-current=page]").first).to_have_text("Drills")
    expect(notice).to_be_hidden()
