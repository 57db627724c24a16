"""Daily and ordinary games that are won or lost at will, on a LocalHost's clock."""

from datetime import datetime

from app_support import saved_start

from demine.storage.profiles import OWNER

BOARD = "6x6/6"


def set_time(host, moment):
    """Such as `2027-03-01T23:59`, in UTC."""
    host.epoch_ms = round(datetime.fromisoformat(f"{moment}+00:00").timestamp() * 1000) - host.ms


class GamePlayer:
    def __init__(self, host, profile=OWNER):
        self.host, self.profile, self.page = host, profile, host.page(profile=profile)

    def call(self, method, **arguments):
        return self.host.call(method, profile=self.profile, **arguments)

    def begin(self, **settings):
        state = self.page.ask("new", **{"board": BOARD} | settings)
        return self.page.ask("open", state["start"] or 0)

    def finish(self, wins=True, seconds=1):
        """The state at the end."""
        page, mines = self.page, saved_start(self.page.state["game"]).layout.mines
        self.host.ms += round(1000 * seconds)
        for cell in [cell for cell in range(len(page.cells)) if (cell in mines) != wins]:
            if page.state["status"] == "playing":
                page.ask("open", cell)
        assert page.state["status"] == ("won" if wins else "lost")
        return dict(page.state)

    def daily(self, moment=None, wins=True, seconds=1, **settings):
        if moment:
            set_time(self.host, moment)
        assert self.begin(daily=True, **settings)["status"] == "playing"
        return self.finish(wins, seconds)

    def game(self, wins=True, seconds=1):
        """It is too crowded for the first click to clear it."""
        self.begin(board="4x4/14", mode="plain", first_click="safe")
        return self.finish(wins, seconds)
