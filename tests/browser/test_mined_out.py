from playwright.sync_api import expect
from walking import clear_level, key_for

from browser.driver import PHONE
from browser.relative_driver import RelativePlayer
from demine.relatives.mined_out.game import BehindTheFence, Onward, Options
from demine.relatives.mined_out.levels import STARTING_BONUS


def test_from_level_8_to_the_glow_worm(open_page):
    player = open_page("games/mined-out", kind=RelativePlayer)
    player.new_game(seed=5, level=8)
    notes = player.page.locator("#new-fields .note").all_text_contents()
    assert notes[1:] == [f"+{bonus:,}" for bonus in STARTING_BONUS.values() if bonus]
    game = BehindTheFence.start(Options(8), 5)
    steps = clear_level(game)
    trail = game.field.walk.trail

    player.click(*trail[1:4])
    player.press(*map(key_for, steps[3:10]))
    player.settle()
    player.reload()
    assert (player.view["trail"], player.view["mines"]) == (trail[:11], [])
    player.press(*map(key_for, steps[10:]))
    assert player.view == game.view()
    assert "4,200 for starting here" in player.text("between-rounds")

    # The replay walks the trail again, with the mines in sight.
    trodden = "shell.board.shown.cells.filter((code) => code === 0).length"
    player.press("r")
    player.wait_for(f"{trodden} > 1 && {trodden} < {len(set(trail))}")
    assert player.read("shell.board.shown.cells.filter((code) => code === 250).length") > 40
    player.button("Skip the replay").click()
    assert player.read(trodden) == len(set(trail))

    player.press("Enter")
    game.play(Onward("onward"), 0)
    player.wait_for("shell.state.view.level === 9")
    player.press(*map(key_for, clear_level(game)))
    assert player.view == game.view()
    assert player.text("verdict") == "The glow-worm is free"


def test_a_phone_follows_the_walker_and_replays_a_loss(open_page):
    player = open_page("games/mined-out", kind=RelativePlayer, device=PHONE, reduced_motion="no-preference")
    player.new_game(seed=5, level=1)
    player.wait_for("view.camera.zoomedIn && !view.camera.geometry.isTurned")
    player.tap(20 * 32 + 15)
    player.button("Up").tap()
    assert player.view["at"] == 19 * 32 + 15
    left = player.read("view.camera.left")
    for _ in range(3):
        player.button("Left").tap()
    player.wait_for(f"view.camera.left === {left} + 3 * view.camera.scale")

    player.read("view.painted.listen(() => (window.moods ??= []).push(shell.board.shown.mood))")
    player.button("Down").tap()
    # The replay starts by itself, goes back to before the loss, and comes to it again.
    player.wait_for("window.moods?.join().match(/lost,playing.*lost$/)")
    assert player.text("verdict") == "You touched the fence"
    assert not player.read("view.camera.zoomedIn")
    expect(player.button("Replay")).to_be_visible()
