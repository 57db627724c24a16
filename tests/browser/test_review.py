"""The review page."""

import re
import zipfile
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from review_support import played, replay_of

import demine
from browser.driver import COVERED, FLAG
from browser.test_study import Student
from demine.game.record import Move, MoveKind

LOST = played(["....", "....", "*.*.", "...*"], "o0,0 f0,2@1 o1,2@2 o2,2@5")
TEXT = str(replace(LOST, player="<i>Ada</i>"))
DROP = """([bytes, name]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


def drop(page, content, name="game.json"):
    page.evaluate(DROP, [list(content.encode() if isinstance(content, str) else content), name])


def review_of(open_page, *file, **options):
    """The review page, with a file dropped on it."""

    class Reviewer(Student):
        def visit(self, path):
            # With no board on show, the page never settles.
            self.page.goto(self.site.link(path))
            expect(self.page.locator("#welcome")).to_be_visible()
            drop(self.page, *file)
            expect(self.page.locator("#figures")).to_contain_text("Accuracy")
            self.attach()

    return open_page("review", kind=Reviewer, **options)


@pytest.mark.also_on_site
def test_a_dropped_game_is_explained_replayed_kept_and_played_on(open_page, site):
    viewer = review_of(open_page, TEXT)
    viewer.sees("headline", "A mistake")
    page = viewer.page
    assert viewer.text("player") == "<i>Ada</i>"
    assert viewer.annotations["blamed"] == [10]
    page.keyboard.press("ArrowLeft")
    viewer.sees("explanation", "The proof")
    assert list(viewer.cells[8:11]) == [FLAG, COVERED, COVERED]

    drop(page, TEXT[:-9])
    viewer.sees("toast", "Cannot open game.json")
    page.locator("#time").click()
    expect(page.locator("#now")).to_have_text(re.compile(r"2\.[45]\d"))
    assert list(viewer.cells[8:11]) == [FLAG, 2, COVERED]
    for key in "Home", "ArrowUp", "ArrowUp", "ArrowUp", "Space":
        page.keyboard.press(key)
    viewer.sees("now", "5.00")
    viewer.reload()
    viewer.button("Add to history")
    expect(page.locator("#toast")).to_contain_text("Added to your history")
    viewer.button("Play on from here")
    page.wait_for_url(site.url)


def test_a_guess_is_thought_about_on_request(open_page):
    viewer = review_of(open_page, str(played(["....", ".*..", "*...", "...*"], "o0,0 o1,1@1")))
    viewer.page.keyboard.press("n")
    viewer.sees("explanation", "gave up")
    viewer.button("Think longer")
    viewer.sees("explanation", "With perfect play")
    rows = viewer.page.locator(".guesses tbody tr")
    expect(rows.first).to_contain_text("78.8%")
    expect(rows.last).to_contain_text("played")
    viewer.page.keyboard.press("ArrowLeft")
    expect(rows.first).to_be_hidden()
    viewer.page.keyboard.press("ArrowRight")
    expect(rows.first).to_contain_text("78.8%")


def test_the_grade_and_the_verdict_follow_the_figures_that_thinking_found(open_page):
    game = demine.Game(demine.Board.parse("expert"), seed=1, first_click="safe")
    game.open(0)
    # The middle of the board is as safe as a corner, but tells far less.
    replay = replay_of(game.layout, [Move(0, MoveKind.OPEN, cell) for cell in (0, 255)])
    viewer = review_of(open_page, str(replay))
    viewer.sees("headline", "no mistake")
    viewer.page.locator("#grades button").click()
    viewer.button("Think longer")
    expect(viewer.page.locator(".guesses tbody tr").last).to_contain_text("played")
    # On a fast machine the search may be over already.
    viewer.page.get_by_role("button", name="Stop").evaluate_all("all => all[0]?.click()")
    viewer.sees("explanation", "gave up about")
    expect(viewer.page.locator("#move-list [aria-current]")).to_contain_text("Worse guess")
    expect(viewer.page.locator("#marks")).to_have_text("?!")
    viewer.sees("headline", "1 worse guess")


def test_all_the_files_at_hand_are_added_at_once(open_page):
    page = open_page("review", kind=None)
    expect(page.locator("#welcome")).to_be_visible()
    texts = [str(played(["....", "....", "*.*.", "...*"], f"o0,0 o2,2@{n}")) for n in (1, 2, 3)]
    files = [
        {"name": f"{n}.json", "mimeType": "", "buffer": text.encode()}
        for n, text in enumerate([*texts, TEXT[:-9]])
    ]
    page.set_input_files("#files", files)
    expect(page.locator("#game-list")).to_be_visible()
    page.click("#keep")
    page.get_by_role("button", name="All 4 files").click()
    expect(page.locator("#import-status")).to_have_text("Imported 3 games. 1 could not be imported.")
    expect(page.locator("#import-refusals")).to_contain_text("3.json")
    page.get_by_role("button", name="Only this game").click()
    expect(page.locator("#toast")).to_have_text("It is in your history already.")


@pytest.mark.also_on_site
def test_a_file_that_the_application_has_let_go_is_sent_again(open_page, site):
    viewer = review_of(open_page, TEXT)
    upload = "({call}) => call('review.upload', {name: 'other.json'}, {data: new Blob([argument])})"
    viewer.read(f"load('net/transport').then({upload})", TEXT)
    viewer.button("Add to history")
    viewer.wait_until(lambda: site.query("SELECT id FROM history"))


def test_a_mistyped_address_is_explained_in_plain_words(open_page):
    page = open_page("review#game=abc", kind=None)
    expect(page.locator("#refusal")).to_contain_text("Cannot open game abc: a game is named by its number")


@pytest.mark.also_on_site
def test_a_dropped_archive_opens_its_games(open_page, tmp_path, site):
    with zipfile.ZipFile(tmp_path / "entries.zip", "w") as archive:
        archive.writestr("a.json", TEXT)
        archive.writestr("b.json", str(replace(LOST, player="Second")))
        archive.writestr("cut.json", TEXT[:-9])

    viewer = review_of(open_page, (tmp_path / "entries.zip").read_bytes(), "entries.zip")
    assert viewer.text("player") == "<i>Ada</i>"
    expect(viewer.page.locator("body")).to_contain_text("Second")
    expect(viewer.page.locator("body")).to_contain_text("Cannot open entries.zip/cut.json: ")
    viewer.page.click("#keep")
    viewer.page.click("#add-all")
    expect(viewer.page.locator("#import-status")).to_contain_text("1 could not be imported")
    expect(viewer.page.locator("#import-refusals")).to_contain_text("entries.zip: cut.json: ")


@pytest.mark.also_on_site
def test_the_efficiency_view_shows_the_waste_and_the_best_solution(open_page, site):
    game = played(["...", ".*.", "..."], "o1,0 o1,0@1 f1,1@1 c1,0@1 o0,2@2 o1,2@3 o2,2@4")
    viewer = review_of(open_page, str(game))
    page = viewer.page
    page.keyboard.press("e")
    expect(page.locator("#click-figures dd")).to_have_text(["7", "5", "2"])
    viewer.sees("knows-mines", "knows where every mine is")
    assert (viewer.annotations["blamed"], viewer.annotations["best"]) == ([1], [3])
    page.keyboard.press("ArrowLeft")
    viewer.sees("causes", "would have saved 1 click")
    assert (viewer.text("now"), viewer.cells[6]) == ("2.00", COVERED)

    viewer.button("Step through the best solution")
    assert set(viewer.cells) == {COVERED}
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    viewer.sees("best-move", "3 of 5: Chord")
    assert sorted(viewer.cells) == [1, *[COVERED] * 7, FLAG]
    viewer.button("Statistics")
    assert list(viewer.cells[:7]) == [1, 1, 1, 1, FLAG, 1, COVERED]
    assert not viewer.annotations
