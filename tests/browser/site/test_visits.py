"""A first visit, getting about, and life without the network."""

import json
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect
from replay_files import rmv
from site_support import SUBPATH

from browser.driver import covered_safe
from browser.on_site import NAME
from browser.relative_driver import RelativePlayer
from browser.site.visitor import kept_count
from browser.test_review import drop


def test_one_visit_is_enough_to_do_everything_offline(new_tab, static_host, built_site):
    with static_host.holding(".wasm"):
        player = new_tab(waits=False)
        player.click(40)
        player.page.wait_for_timeout(1000)
        assert player.read("[session.idle, session.clockMs]") == [False, 0]
        assert not any("service-worker" in path for path in static_host.asked)
    player.await_python()
    assert player.numbers[40] is not None
    assert [json.loads(move)[0] for (move,) in player.site.query("SELECT move FROM seat_moves")] == [0]
    player.await_cache(kept_count(built_site))
    assert [path for path in static_host.asked if not path.startswith(SUBPATH)] == []

    static_host.is_down = True
    game, host, page = player.begin(), player.host, player.page
    drop(page, rmv(1, name="王小明".encode("gb18030")), "game.rmv")
    expect(page.locator("#player")).to_have_text("王小明", timeout=120_000)
    for link, name in ("Tutorial", "tutorial"), ("Drills", "drills"), ("Progress", "progress"):
        page.get_by_role("link", name=link).first.click()
        page.wait_for_url(f"**/{name}/**")
    page.wait_for_url("**/progress/#*")
    page.go_back()
    assert page.url == player.site.link("drills")
    expect(page).to_have_title(page.evaluate("document.title"))
    assert player.host == host

    # A reload starts Python anew, and the browser's history outlasts it.
    page.reload()
    expect(page.locator("[aria-current=page]").first).to_have_text("Drills")
    page.go_back()
    expect(page.locator("[aria-current=page]").first).to_have_text("Tutorial")
    assert page.url.startswith(player.site.link("tutorial"))
    player.await_python()
    page.get_by_role("link", name="Play", exact=True).click()
    page.wait_for_url(player.site.url)
    player.attach()
    player.shows(game)
    player.press("h")
    player.wait_for("session.state.hint")
    page.evaluate("location.assign('games/tentaizu')")
    page.wait_for_url("**/games/tentaizu/")
    relative = RelativePlayer.__new__(RelativePlayer)
    relative.page = page
    relative.attach()
    assert any(relative.view["numbers"])


@pytest.mark.whole_site
def test_a_first_visit_s_click_before_python_opens_an_area(new_tab):
    player = new_tab(waits=False)
    assert player.read("session.state.first_click") == "opening"
    player.click(40)
    player.await_python()
    assert player.numbers[40] == 0


@pytest.mark.whole_site
def test_a_click_on_a_first_screen_counts_only_if_the_game_still_looks_so(new_tab, static_host):
    player = new_tab()
    game = player.begin()
    remembered = f"localStorage.getItem('{NAME}.screen')"
    player.shell.wait_for_function(f"() => JSON.parse({remembered})?.is_in_progress")
    old = player.shell.evaluate(remembered)

    def return_and_click(cell):
        player.page.goto(f"{static_host.url}licences.txt")
        player.shell.evaluate(f"(screen) => localStorage.setItem('{NAME}.screen', screen)", old)
        player.page.close()
        later = new_tab(waits=False)
        later.click(cell)
        assert not later.shell.evaluate("demineShell.application.host?.isReady")
        later.await_python()
        return later

    game.open(cell := covered_safe(game)[0])
    player = return_and_click(cell)
    player.shows(game)
    player = return_and_click(min(game.layout.mines))
    player.shows(game)
    assert player.state["status"] == "playing"


@pytest.mark.whole_site
def test_it_can_be_installed_with_icons_of_its_own(chromium, full_chromium, static_host, tmp_path):
    launch = chromium.browser_type.launch_persistent_context
    with launch(tmp_path / "profile", executable_path=full_chromium) as context:
        page = context.new_page()
        page.goto(f"{static_host.url}review/")
        devtools = context.new_cdp_session(page)
        assert devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        found = devtools.send("Page.getAppManifest")
        assert found["errors"] == []
        assert found["manifest"]["startUrl"] == found["manifest"]["scope"] == static_host.url
        for icon in json.loads(found["data"])["icons"]:
            picture = Image.open(BytesIO((static_host.folder / icon["src"]).read_bytes()))
            assert "{}x{}".format(*picture.size) == icon["sizes"]
            assert len(picture.getcolors(2**16)) > 2
