"""Plays the race's page."""

from playwright.sync_api import expect

from browser.driver import Player, module


class Racer(Player):
    def attach(self):
        self.page.wait_for_selector("body[data-stage]")
        self.app = self.page.evaluate_handle(f"{module('race/main')}.then((main) => main.game)")

    def open_race(self, **choices):
        self.button("Open a race").click()
        for label, option in choices.items():
            self.page.get_by_role("combobox", name=label).select_option(option)
        self.button("Open the race").click()
        expect(self.page.locator("#lobby")).to_be_visible()
        self.attach()

    def await_go(self):
        self.wait_for("session.state.running && view.settled")

    def fits(self):
        return self.page.evaluate(
            "[...document.querySelectorAll('body, .scrolling')].every((e) => e.scrollWidth <= e.clientWidth)"
        )
