"""The puzzles, from a first visit to a drill."""

from playwright.sync_api import expect

import demine
from browser.driver import PHONE, module
from browser.test_study import BLANK, Student

SMALL = PHONE | {"viewport": {"width": 320, "height": 568}}


class Solver(Student):
    def awaits_a_puzzle(self):
        expect(self.page.locator("#why")).to_have_text("Give up")
        self.sees("task", "0 of")
        total = self.text("task").partition("Mines left:")[2].split()[2].rstrip(".")
        self.analysis = demine.analyze(demine.Position(demine.Board.parse(f"8x8/{total}"), self.numbers))
        return self.cells

    @property
    def unsafe(self):
        return next(
            cell for cell, risk in enumerate(self.analysis.probabilities) if risk and self.cells[cell] == 253
        )


def test_a_win_a_miss_a_link_and_a_streak_on_a_small_phone(open_page):
    player = open_page("puzzles", kind=Solver, device=SMALL)
    page, first = player.page, player.awaits_a_puzzle()
    assert player.camera["scale"] >= 26
    expect(page.locator("#next")).to_be_disabled()
    player.reload()
    assert player.awaits_a_puzzle() == first
    player.tap(*player.analysis.safe)
    player.sees("score", "+")
    assert {cell for cell, code in enumerate(player.cells) if code == BLANK} == player.analysis.safe

    player.press("n")
    second = player.awaits_a_puzzle()
    assert second != first
    player.press("l")
    link = page.locator("#link").input_value()
    player.press("Escape")
    scale = player.camera["scale"]
    player.tap(player.unsafe)
    player.sees("score", "\N{MINUS SIGN}")
    player.sees("result", "come back as a drill")
    expect(page.locator("#verdict p")).to_be_in_viewport()
    shown = player.unsafe
    assert "shown as a mine" in page.evaluate(
        f"{module('study/puzzles')}.then(({{board}}) => board.describe({shown}))"
    )
    player.press("h")
    player.sees("verdict", "The solution")
    assert player.camera["scale"] == scale

    code = link.partition("#puzzle=")[2]
    player.visit(f"drills#drill={code}")
    player.sees("title", "A puzzle that you missed")
    assert player.cells == second
    player.visit(f"puzzles#puzzle={code}")
    assert player.awaits_a_puzzle() == second
    player.tap(*player.analysis.safe)
    player.sees("result", "Only your first try counts, and that was a miss")
    player.visit(f"puzzles#puzzle={code[:-1]}")
    player.sees("puzzle-error", "damaged or cut short")
    expect(page.locator("#puzzle-error")).to_be_in_viewport()
    expect(page.locator("#board")).to_be_hidden()

    player.button("Rated")
    page.get_by_role("link", name="Streak").click()
    player.sees("score", "Streak 0")
    player.awaits_a_puzzle()
    player.tap(*player.analysis.safe)
    player.sees("score", "Streak 1 best 1")
    player.button("Next")
    player.awaits_a_puzzle()
    player.button("Give up")
    player.sees("score", "Streak 1 ended")

    player.visit("puzzles#pattern=1-2-1")
    player.sees("mode", "1-2-1")
    player.awaits_a_puzzle()
    player.button("Give up")
    player.sees("result", "Hardest step: 1-2-1")
