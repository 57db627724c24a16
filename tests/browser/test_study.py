"""The analysis board and the tutorial."""

import re

import pytest
from brute_force import probabilities
from playwright.sync_api import expect

import demine
from browser.driver import COVERED, FLAG, MINE, PHONE, Player, module
from demine.coach.lesson_positions import exercise_for
from demine.coach.lessons import LESSONS

BLANK = 251


class Student(Player):
    """Drives a study page, whose board stands in for the game's session."""

    def attach(self):
        script = module("study/" + re.match(r"\w+", self.page.url.removeprefix(self.site.url))[0])
        self.app = self.page.evaluate_handle(
            script
            + """.then(({board}) => ({
            view: board.view,
            session: {
                get idle() { return !!document.querySelector('[aria-busy="false"]'); },
                get cells() { return board.shown.cells; },
                get state() { return {board: `${board.shown.grid}/?`}; },
            },
        }))"""
        )
        self.await_profile()
        self.settle()

    def button(self, name):
        self.page.get_by_role("button", name=name).click()

    def sees(self, element_id, text):
        expect(self.page.locator(f"#{element_id}")).to_contain_text(text)
        self.settle()

    @property
    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")


@pytest.fixture
def study(open_page):
    def study(path, **options):
        return open_page(path, kind=Student, **options)

    return study


def test_a_position_is_set_up_by_mouse_and_keys_and_analysed(study):
    student = study("analysis#board=4x3/?", settings={"theme": "dark"})
    assert student.page.locator("html").get_attribute("data-theme") == "dark"
    student.point(0)
    student.mouse.down()
    student.point(2)
    student.mouse.up()
    student.flag(5)
    student.point(1)
    student.press("2")
    student.click(11)
    student.press("ArrowLeft", "*", "ArrowRight", "_")
    expected = [1, 2, 1, COVERED, COVERED, FLAG, *[COVERED] * 4, MINE, BLANK]
    assert student.cells == expected
    student.press("u")
    assert student.cells[11] == 1
    student.press("y")
    student.page.locator("#total").click()
    student.press("4", "Backspace", "3")
    assert student.cells == expected

    truth = probabilities(demine.Position.parse("4x3x3\n121H\nHFHH\nHH*_"))
    assert dict(student.read("[...view.odds.risks]")) == {cell: truth[cell] for cell in range(3, 10)}
    student.sees("detail", "1 flag is wrong")
    student.sees("figures", "100%")
    student.button("Two numbers")
    assert set(student.annotations["clues"]) < {0, 1, 2}
    student.sees("steps", "needs 2 mines")


@pytest.mark.also_on_site
def test_the_best_guesses_come_at_once_and_improve_until_they_are_exact(study):
    student = study("analysis#board=4x4/4&cells=1")
    guesses = student.page.locator(".guesses")
    student.sees("figures", "Best move")
    expect(guesses).to_contain_text("With perfect play")
    student.sees("figures", "with perfect play")
    expect(guesses.get_by_role("button", name="Think longer")).to_be_hidden()
    guesses.locator("tbody button").first.focus()
    assert student.annotations["pointed"] == student.annotations["best"]
    student.page.locator("#total").fill("")
    expect(guesses.get_by_role("columnheader")).to_have_text(["Guess", "Risk"])


def test_every_group_of_a_reason_has_a_label_and_points_at_its_cells(study):
    student = study("analysis#board=12x7/12&cells=" + "B-12_".join(["H1HB" * 3] * 3 + ["H1HBH1HBH1HH"]))
    student.button("Mine total")
    groups = student.annotations["groups"]
    assert [group["label"] for group in groups] == ["1st", "2nd", "3rd", *(f"{n}th" for n in range(4, 13))]
    student.page.locator(".cell-name", has_text="seventh group").hover()
    assert student.annotations["pointed"] == groups[6]["cells"]
    assert "column 1, row 0" in student.text("spoken")


@pytest.mark.also_on_site
def test_links_text_reload_and_back_keep_the_position(study):
    student = study("analysis#board=triangle:8x4/20&cells=H-11_c")
    student.point(0)
    student.press("1", "0", "Delete")
    student.sees("headline", "safe cell")
    student.point(11)
    student.press("1", "1")
    first = student.cells
    assert first == [*[COVERED] * 11, 11, *[COVERED] * 20]
    student.button("Copy link")
    student.sees("toast", "Link copied")
    assert student.clipboard == student.page.url
    assert student.page.url.endswith("#board=triangle:8x4/20&cells=H-11_b")

    text = "hex:3x2/?\n1F_\n*HH\n"
    student.page.evaluate("(text) => navigator.clipboard.writeText(text.toLowerCase())", text)
    student.press("Control+v")
    student.sees("board-name", "Hexagons · 3×2")
    student.reload()
    student.button("Copy text")
    student.sees("toast", "Text copied")
    assert student.clipboard == text
    student.page.go_back()
    expect(student.page.locator("#board-name")).to_contain_text("Triangle")
    # After a reload, the site's frame loads the page again for this.
    student.attach()
    assert student.cells == first


def test_mistakes_are_explained_and_cost_nothing(study):
    student = study("analysis#board=3x2/1&cells=HH1HH0")
    student.sees("headline", "Impossible")
    assert student.annotations["clues"] == [2, 5]
    cells = student.cells
    student.button("Paste")
    student.page.locator("#text").fill("2x2x1\nHH\nHZ")
    student.button("Analyse")
    student.sees("text-error", "Line 3")
    student.press("Escape")
    student.button("Paste")
    expect(student.page.locator("#text")).to_have_value("2x2x1\nHH\nHZ")
    student.press("Escape")
    student.page.locator("#total").fill("60")
    student.sees("detail", "no room for 60 mines")
    student.reload()
    assert student.cells == cells

    student.button("3×2")
    student.page.get_by_label("Width").fill("4")
    student.page.locator("#mines").fill("")
    student.button("Keep my cells")
    student.sees("board-name", "4×2")
    assert student.cells == [*cells[:3], COVERED, *cells[3:], COVERED]
    student.page.evaluate("location.hash = 'board=2x2/1&cells=0-99999999999_'")
    student.sees("toast", "more cells than its board")


def test_a_paste_may_be_the_boards_own_link_and_keeps_the_total(study):
    student = study("analysis#board=3x2/1&cells=01H01")
    link, cells, total = student.page.url, student.cells, student.page.locator("#total")

    def paste(text):
        student.page.evaluate(
            """text => {
                const clipboardData = new DataTransfer();
                clipboardData.setData("text", text);
                const event = new ClipboardEvent("paste", {clipboardData, bubbles: true});
                document.activeElement.dispatchEvent(event);
            }""",
            text,
        )

    total.fill("3")
    paste(".1xx\n.1xx\n12xx\nxxxx")
    student.sees("board-name", "4×4")
    expect(total).to_have_value("3")
    paste(f"Look at this: {link}.")
    student.sees("board-name", "3×2")
    expect(total).to_have_value("1")
    assert student.cells == cells
    # That total was the link's, and says nothing of another board.
    paste("1xxxx\nxxxxx")
    student.sees("board-name", "5×2")
    expect(total).to_have_value("")


def test_a_position_is_set_up_by_touch(study):
    # The game's switch from tapping to flagging is not on this page, so it must not apply.
    student = study("analysis#board=hex:3x3/2", device=PHONE, settings={"tapFlags": True})
    student.page.get_by_role("radio", name="2").tap()
    student.tap(0, 4, 4)
    student.touch("Start", student.spot(1))
    student.wait_for("session.cells[1] === 254")
    student.touch("End")
    assert student.cells == [2, FLAG, *[COVERED] * 7]
    student.sees("detail", "2 mines proven")


@pytest.mark.server_only
def test_a_late_answer_is_dropped_and_an_estimate_says_so(study):
    student = study("analysis#board=3x1/1")
    held = student.hold_calls("analysis.study", 2)
    student.point(0)
    student.press("0")
    expect(student.page.locator("#headline")).to_have_text("Analysing…")
    student.press("1")
    student.wait_until(lambda: len(held) == 2)
    estimate = {"safe": [], "mines": [], "probabilities": [None, 0.4, 0.5], "exact": False, "prior": {}}
    held[1].fulfill(json={"odds": estimate})
    student.sees("caveat", "estimate")
    held[0].continue_()
    student.sees("headline", "No safe cell was found")
    student.sees("figures", "~50%")
    assert student.read("view.odds.exact") is False


def moves_in(lesson, shape, seed):
    """The proven safe cells and mines, and a safe cell that is not proven."""
    exercise = exercise_for(lesson, shape, seed)
    analysis = demine.analyze(exercise.position)
    doubtful = {cell for cell, risk in enumerate(analysis.probabilities) if risk not in (None, 0, 1)}
    mines = analysis.mines - exercise.position.known_mines
    return sorted(analysis.safe), sorted(mines), min(doubtful - exercise.layout.mines)


def test_a_lesson_tells_wrong_and_lucky_moves_from_proven_ones(study):
    student = study("tutorial#lesson=1-2-1&shape=square&seed=3")
    safe, mines, lucky = moves_in("1-2-1", "square", 3)
    start = student.cells
    student.click(lucky)
    student.sees("verdict", "A lucky guess")
    assert lucky in student.annotations["mines"]
    student.click(mines[0])
    student.sees("verdict", "No, that cell is a mine")
    student.button("Why?")
    student.sees("verdict", "1-2-1 pattern")
    assert student.cells == start
    student.flag(*mines)
    student.click(*safe)
    student.sees("task", "Solved")
    student.reload()
    assert student.cells == start
    expect(student.page.get_by_role("link", name="The 1-2-1 pattern, solved")).to_be_visible()


def test_the_course_runs_by_touch_from_the_first_lesson_to_a_no_guess_game(study):
    student = study("tutorial#shape=square&seed=3", device=PHONE)
    student.sees("title", LESSONS[0].title)
    student.tap(*moves_in("mines", "square", 3)[1])
    student.sees("task", "Solved")
    for number, lesson in enumerate(LESSONS[1:]):
        # At either end by turns, or a quick machine would make a double tap of two.
        student.page.locator("#next").tap(position={"x": (8, 48)[number % 2], "y": 20})
        student.sees("title", lesson.title)
    student.button("Finish")
    student.sees("end-progress", "1 of the 8")
    student.page.get_by_role("link", name="Play a no-guess game").tap()
    student.page.wait_for_url(student.site.url)
    Player.attach(student)
    student.wait_for("session.state.mode === 'no-guess'")
