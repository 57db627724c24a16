"""Screenshots on the analysis board."""

import struct
import zlib
from base64 import b64encode
from io import BytesIO

import pytest
from playwright.sync_api import expect
from screenshot_support import desktop, framed, midgame, rows_of

import demine
from browser.driver import COVERED, PHONE
from browser.test_study import Student

POSITION = midgame("9x9/10", rounds=1)
CELLS = list(POSITION.codes)
SAFE = demine.analyze(demine.Position(demine.Board.parse("9x9/?"), POSITION.numbers)).safe
BRING = """([text, kind]) => {
    const carried = new DataTransfer();
    const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    carried.items.add(new File([bytes], "shot.png", {type: "image/png"}));
    const options = {clipboardData: carried, dataTransfer: carried, bubbles: true, cancelable: true};
    document.body.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options));
}"""
KEPT = """load("ui/handover").then(({takePicture}) => takePicture())"""


def encoded(image, kind="PNG"):
    image.save(file := BytesIO(), kind)
    return file.getvalue()


SHOT = encoded(framed(rows_of(POSITION)))


def bring(page, data, kind="paste"):
    page.evaluate(BRING, [b64encode(data).decode(), kind])


def choose(page, data):
    page.set_input_files("#picture-file", {"name": "shot.png", "mimeType": "image/png", "buffer": data})


def rated(student):
    """The cells that are marked as safe, as mines or with a risk."""
    student.settle()
    if student.page.locator("#overview").is_visible():
        student.button("Show all safe cells")
    return set(student.read("[...view.odds.risks.keys()]"))


def amend_readings(page, **changes):
    """So that a test does not depend on what the reader happens to doubt."""

    def amend(route):
        route.fulfill(json={"board": route.fetch(post_data=SHOT).json()["board"] | changes})

    page.route("**/api/screenshots.read*", amend)


@pytest.mark.also_on_site
def test_a_picture_pasted_on_the_game_gives_the_safe_move_and_bad_ones_the_reason(
    open_page, served_by, complaints
):
    page = (player := open_page()).page
    bring(page, SHOT)
    page.wait_for_url("**/analysis**#board=9x9/10&total=assumed&cells=*")
    student = Student.__new__(Student)
    student.page, student.site = page, player.site
    student.attach()
    student.sees("answer", "safe")
    assert student.cells == CELLS
    assert student.annotations["best"][0] in SAFE
    if served_by == "server":
        assert student.read(KEPT) is None
    else:
        has_numpy = "import os, json; json.dumps(os.path.exists('/packs/numpy'))"
        assert student.site.run_python(has_numpy) is False

    header = b"IHDR" + struct.pack(">II", 9000, 9000) + SHOT[24:29]
    huge = SHOT[:12] + header + struct.pack(">I", zlib.crc32(header)) + SHOT[33:]
    jpeg = encoded(framed(rows_of(POSITION)), "JPEG")
    for data in SHOT[: len(SHOT) // 2], huge, jpeg[: len(jpeg) * 2 // 3], huge, b"not a picture":
        bring(page, data, "drop")
        student.sees("picture-error", "too large, at 9,000 by 9,000" if data is huge else "damaged")
    assert student.cells == CELLS
    complaints[:] = [each for each in complaints if "400" not in each]


@pytest.mark.server_only
def test_doubts_are_confirmed_and_cells_corrected_by_touch(open_page):
    student = open_page("analysis", kind=Student, device=PHONE | {"viewport": {"width": 320, "height": 600}})
    page, ones = student.page, [cell for cell, code in enumerate(CELLS) if code == 1]
    misread = [7 if code == 1 else code for code in CELLS]
    amend_readings(page, cells=misread, doubtful=[*ones, *sorted(SAFE)[:1]], groups=[ones])
    choose(page, SHOT)
    student.sees("question", f"Is this a 7? {len(ones) + 1} in doubt")
    assert {student.cells[cell] for cell in ones} == {COVERED}
    assert rated(student).isdisjoint([*ones, min(SAFE)])
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    page.locator("#tiles").get_by_role("button", name="1").tap()
    student.sees("question", "Is this covered? 1 in doubt")
    assert student.cells == CELLS
    assert min(SAFE) not in rated(student)
    student.press("c")
    expect(page.locator("#corrector")).to_be_hidden()
    student.sees("headline", f"{len(demine.analyze(POSITION).safe)} safe cell")
    expect(page.locator("#answer")).to_be_in_viewport()

    # A tap alone changes nothing.
    student.button("Show all safe cells")
    student.tap(ones[0])
    student.sees("question", "Is this a 1?")
    page.locator("#all-alike").tap()
    page.locator("#tiles").get_by_role("button", name="Covered").tap()
    assert student.cells == [COVERED if cell == ones[0] else code for cell, code in enumerate(CELLS)]
    student.press("u", "u", "u")
    student.sees("question", "Is this a 7?")
    student.button(f"All {len(ones) + 1} are right")
    assert student.cells == misread
    student.tap(ones[0])
    student.press("9")
    assert 9 in student.cells
    page.unroute_all()


@pytest.mark.server_only
def test_what_is_unknown_outlasts_the_picture_in_links_and_text(open_page):
    student = open_page("analysis", kind=Student)
    page = student.page
    amend_readings(page, doubtful=[min(SAFE)], cut=["top"])
    choose(page, SHOT)
    student.sees("board-name", "9×10")
    assert "board=9x10/?&cells=O-9_" in page.url
    assert min(rated(student)) >= 9
    expect(page.locator("#total")).to_be_disabled()
    student.point(0)
    student.press("1")
    student.sees("toast", "beyond the picture")
    student.button("It is the whole board")
    student.sees("assumed", "A total of 10 is assumed")
    page.unroute_all()

    link = page.url
    student.reload()
    student.sees("doubts", "1 cell in doubt")
    assert min(SAFE) not in rated(student)
    student.button("Copy text")
    student.sees("toast", "copied")
    student.button("It is right")
    assert page.url == link.replace("&total=assumed", "")
    student.press("u")
    assert page.url == link
    student.button("Clear it")
    assert "board=9x9/?&cells" in page.url
    student.press("Control+v")
    page.wait_for_url(link)

    student.visit("analysis#board=4x1/1&total=assumed&cells=1H")
    student.sees("headline", "2 safe cells, if the assumed total of 1 is right")


@pytest.mark.server_only
def test_a_board_that_is_not_found_is_given_by_its_corners(open_page):
    student = open_page("analysis", kind=Student)
    page = student.page
    held = student.hold_calls("screenshots.read*", 2)
    choose(page, SHOT)
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".waiting")).to_have_count(0)
    choose(page, SHOT)
    student.wait_until(lambda: len(held) == 2)
    held[1].fulfill(json={"refusal": "no board was found"})
    expect(page.locator("#corners-error")).to_have_text("No board was found.")
    page.wait_for_timeout(50)

    stage = page.locator("#stage").bounding_box()
    scale = stage["width"] / 336
    for x, y in (70, 90), (266, 306):
        student.mouse.move(stage["x"] + (x + 40) * scale, stage["y"] + (y - 30) * scale)
        student.mouse.down()
        student.mouse.move(stage["x"] + x * scale, stage["y"] + y * scale)
        student.mouse.up()
    page.get_by_role("button", name="Bottom right").press("Shift+ArrowRight")
    page.fill("#columns", "99")
    page.press("#columns", "Enter")
    expect(page.locator("#corners-error")).to_contain_text("fewer than")
    page.locator("#corners-dialog").get_by_role("button", name="9×9").click()
    student.button("Read the board")
    student.sees("answer", "safe")
    assert student.cells == CELLS
    page.unroute_all()

    choose(page, encoded(desktop((200, 150))))
    expect(page.locator("#corners-error")).to_contain_text("No Minesweeper board")
    student.press("Escape")
    assert student.cells == CELLS


@pytest.mark.server_only
@pytest.mark.parametrize("path", ["review", "games/rlogic"])
def test_a_picture_that_is_dropped_elsewhere_leads_to_the_analysis_board(open_page, path):
    page = open_page(path, kind=None)
    page.wait_for_selector("#files, #board", state="attached")
    page.wait_for_load_state("networkidle")
    bring(page, SHOT, "drop")
    page.wait_for_url("**/analysis#board=9x9/10&total=assumed&cells=*")
