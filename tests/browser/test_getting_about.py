"""The ways from page to page, and in from the file manager."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from review_support import played

import demine
from browser.driver import COVERED, FLAG, PHONE
from demine.server.files import FOLDER

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
PAGES = ["Review", "Drills", "Progress", "Analysis", "Tutorial", "Puzzles", "Race", "More games"]


def test_a_small_phone_has_every_page_in_one_menu_and_one_way_back(play):
    player, _ = play("beginner", device=SMALL_PHONE)
    page = player.page
    menu = page.locator("#menu-dialog")

    def go(name):
        player.button("Menu").tap()
        assert menu.evaluate("menu => menu.scrollHeight <= menu.clientHeight")
        expect(menu.locator(".tiles > *")).to_have_text(PAGES)
        menu.get_by_text(name).tap()
        expect(page).to_have_title(f"{name} · demine")
        expect(page.locator("#pages a:visible")).to_have_text(["Play", name])
        assert page.locator("#pages").evaluate("bar => bar.scrollWidth <= bar.clientWidth")

    go("Analysis")
    go("More games")
    page.get_by_role("link", name="Seedbed").tap()
    expect(page.locator("#how-to li").first).to_be_in_viewport(ratio=1)
    expect(player.button("Play")).to_be_in_viewport(ratio=1)
    page.go_back()
    page.get_by_role("link", name="Play", exact=True).tap()
    page.wait_for_url(player.site.url)


def test_a_pens_barrel_button_flags(play):
    player, _ = play("beginner")
    devtools = player.page.context.new_cdp_session(player.page)
    x, y = player.spot(3)
    for phase, buttons in ("Pressed", 2), ("Released", 0):
        pen = {"pointerType": "pen", "button": "right", "buttons": buttons, "clickCount": 1}
        devtools.send("Input.dispatchMouseEvent", {"type": f"mouse{phase}", "x": x, "y": y, **pen})
    assert player.cells == [FLAG if cell == 3 else COVERED for cell in range(81)]


@pytest.mark.also_on_site
def test_a_dropped_folder_gives_its_replays_in_order(play, tmp_path):
    game = played(["....", "....", "*.*.", "...*"], "o0,0 o1,2@2 o2,2@5")
    (tmp_path / "older").mkdir()
    for name in "game10.json", "game9.json", ".hidden.json", "older/first.json":
        demine.write(replace(game, player=name), tmp_path / name)
    (tmp_path / "notes.md").write_text("Not a replay")
    page = play("beginner")[0].page
    devtools = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for phase in "dragEnter", "dragOver", "drop":
        devtools.send("Input.dispatchDragEvent", {"type": phase, "x": 640, "y": 400, "data": data})
    expect(page.locator("#game-list option")).to_have_text(["game9.json", "game10.json", "first.json"])
    page.keyboard.press("]")
    expect(page.locator("#player")).to_have_text("game10.json")

    page.set_viewport_size({"width": 640, "height": 360})
    controls, panel = (page.locator(part).bounding_box() for part in ("#controls", "aside"))
    assert controls["x"] + controls["width"] <= panel["x"]


def test_safari_is_told_not_to_select_wherever_the_others_are():
    sheets = "".join(sheet.read_text("utf-8") for sheet in FOLDER.rglob("*.css"))
    assert sheets.count(" -webkit-user-select:") == sheets.count(" user-select:") > 0


def test_the_pages_work_in_a_frame_under_any_folder(open_page, start_server):
    server = start_server()
    root = f"{server.url}some/folder/"

    def as_a_static_host(route):
        path = route.request.url.removeprefix(root)
        if not route.request.url.startswith(root):
            return route.fulfill(status=404)
        if path == "outer":
            return route.fulfill(content_type="text/html", body='<iframe name="inner" src="games/"></iframe>')
        if not path.endswith("/"):
            return route.continue_(url=server.url + path)
        html = route.fetch(url=server.url + path.rstrip("/")).text().replace('="/', f'="{root}')
        return route.fulfill(
            content_type="text/html", body=html.replace("<html", "<html data-trailing-slash")
        )

    def prepare(page):
        page.route("**", as_a_static_host)

    page = open_page("some/folder/outer", on=server, kind=None, prepare=prepare)
    frame = page.frame("inner")
    seedbed = frame.get_by_role("link", name="Seedbed")
    expect(seedbed).to_have_attribute("href", "/some/folder/games/vines/")
    frame.wait_for_function("[...document.images].every((cover) => cover.naturalWidth)")
    frame.locator("#pages a", has_text="Tutorial").dispatch_event("click")
    frame.wait_for_url(f"{root}tutorial/#lesson=*")
    expect(frame.locator("#pages [aria-current]")).to_have_text("Tutorial")
    expect(frame.locator("#to-game")).to_have_attribute("href", "/some/folder/")


def test_only_one_module_knows_where_the_pages_lie():
    knowing = re.compile(r"""location\.(?!reload)|history\.\w+State|["'`(]/(page|api|ws|games|review)\b""")
    files = [*FOLDER.rglob("*.js"), *FOLDER.rglob("*.css")]
    assert [file.name for file in files if knowing.search(file.read_text("utf-8"))] == ["addresses.js"]
