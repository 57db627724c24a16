from contextlib import closing

from guests import GuestServer
from playwright.sync_api import expect

from browser.driver import COVERED, FATAL_MINE, FLAG, PHONE
from browser.relative_driver import RelativePlayer
from demine.app.seedbed.field import OpenField
from demine.relatives.vines.folk import Gardener
from demine.relatives.vines.ground import EMPTY, SEED
from demine.storage.store import Store

NAME = "<i>Ann</i>"


class Digger(RelativePlayer):
    def cell(self, spot):
        self.settle()
        return self.read("shell.board.cellAt(argument)", spot)

    def shows(self, spot, code):
        self.wait_for(f"shell.board.cells[shell.board.cellAt({list(spot)})] === {code}")

    def look_out_for(self, spot, code):
        """Gives a wait for something that may soon be gone again."""
        name = f"window.seen{code}"
        cell = f"shell.board.cells[shell.board.cellAt({list(spot)})]"
        self.read(f"void view.painted.listen(() => {{ {name} ||= {cell} === {code}; }})")
        return lambda: self.wait_for(name)

    def has(self, counter, value):
        expect(self.page.locator(f'.counter[title="{counter}"] b')).to_have_text(str(value))

    @property
    def middle(self):
        self.settle()
        return tuple(
            self.read(
                "shell.board.spotOf(view.camera.geometry.cellAt(view.camera.toBoard(view.camera.middle)))"
            )
        )


def survey(folder, ann):
    """From a copy of the field: holes and their numbers, a seed that a rabbit wins, and the others."""
    with closing(Store(folder)) as store, closing(OpenField(store, 7)) as field:
        world = field.world
        spots = [(x, y) for x in range(-4, 5) for y in range(-4, 7)]
        holes = {spot: world.ground.number(spot) for spot in spots if world.ground[spot] == EMPTY}
        seeds = [spot for spot in spots if world.ground[spot] == SEED]
        for spot in seeds:
            ann.flags = 1
            world.flag(ann, spot)
        races = [errand for errand in world.errands.values() if errand.rabbit_wins]
        prize = min(races, key=lambda errand: errand.farmer_due).spot
        assert world.ground[prize[0] + 100, prize[1]] == EMPTY
        return [each for each in holes.items() if each[1]], prize, [spot for spot in seeds if spot != prize]


def test_two_players_share_the_field_across_a_restart(open_page, tmp_path, start_server):
    holes, prize, seeds = survey(tmp_path / "copy", Gardener(2))
    server = start_server(kind=GuestServer)
    ann = open_page("games/vines#seed=7", on=server, kind=Digger)
    bob = open_page("games/vines#seed=7", on=server, kind=Digger, device=PHONE)
    ann.press("t")
    ann.page.fill("#player", NAME)
    ann.press("Enter", "Escape")

    for spot, _ in holes[:3]:
        ann.click(ann.cell(spot))
    for spot, number in holes[:3]:
        bob.shows(spot, number)
    ann.has("Points", 3)
    bob.tap(bob.cell(holes[3][0]))
    expect(ann.page.locator("#players button")).to_have_text([f"1{NAME}3", "2Guest 21"])

    sights = bob.look_out_for(prize, FLAG), ann.look_out_for(seeds[0], FATAL_MINE)
    bob.tap(bob.cell(seeds[0]))
    bob.has("Points", 0)
    # The rabbit would be first, but for the carrot.
    ann.flag(ann.cell(prize))
    ann.press("r")
    for seen in sights:
        seen()
    ann.has("Level", 2)
    ann.has("Flags", 10)
    expect(ann.page.locator("#caption")).to_contain_text("get the flag back")
    bob.shows(prize, COVERED)
    ann.shows(seeds[0], COVERED)
    points = ann.state["me"]["points"]
    assert 4 <= points <= 7

    # Far enough for the window to move on more than once.
    ann.press(*["Shift+ArrowRight"] * 5)
    ann.settle()
    ann.press(*["Shift+ArrowRight"] * 5)
    ann.settle()
    server.kill()
    expect(ann.page.locator("#offline")).to_be_visible()
    ann.press("f")
    far = prize[0] + 100, prize[1]
    planted = ann.look_out_for(far, FLAG)

    start_server("serve", "--guests", "--port", server.port)
    planted()
    ann.has("Flags", 9)
    ann.has("Points", points)
    bob.reload()
    assert bob.middle == seeds[0]
    bob.page.click("#players summary")
    bob.wait_for(f"shell.state.scoreboard.rows.some((row) => row.spot[0] === {far[0]})")
    bob.page.locator("#players button", has_text=NAME).click()
    assert bob.middle == far
    assert bob.read("[...shell.state.people.values()].map(({name}) => name)") == [NAME]
    bob.page.get_by_role("button", name="Best scores").click()
    expect(bob.page.locator("#score-tables tr").first).to_contain_text(f"{NAME}{points}")


def test_a_tap_on_a_flag_that_has_just_been_eaten_digs_nothing(open_page, tmp_path):
    _, prize, _ = survey(tmp_path / "copy", Gardener(1))
    player = open_page("games/vines#seed=7", kind=Digger)
    cell, caption = player.cell(prize), player.page.locator("#caption")
    spot = player.spot(cell)
    player.flag(cell)
    expect(caption).to_contain_text("A rabbit will get there first")
    player.mouse.move(*spot)
    player.mouse.down()
    # The page's clock stands still, so that the test's own slowness cannot make the tap a late one.
    player.read("void (performance.now = ((now) => () => now)(performance.now()))")
    player.shows(prize, COVERED)
    player.mouse.up()
    expect(caption).to_contain_text("nothing was dug")
    assert player.read(f"shell.board.cells[{cell}]") == COVERED

    player.read("delete performance.now")
    player.wait_for(f"!shell.state.hasJustChanged({list(prize)})")
    player.click(cell)
    expect(caption).to_contain_text("You dug up a seed")
