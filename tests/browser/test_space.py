"""The view in space, of a block and of a cube's surface."""

from playwright.sync_api import expect

from browser.driver import COVERED, FLAG, PHONE, covered_safe, safe_moves
from demine.board.grid import spot_of
from demine.board.shapes import SHAPES


def solid_of(game, cell):
    grid = game.board.grid
    return SHAPES[grid.shape].solid(grid.size, spot_of(grid, cell))


def on_screen(player, point):
    """Where a point of space is in the window."""
    player.settle()
    return player.read(
        """(({x, y}, [dx, dy]) => [x + dx / devicePixelRatio, y + dy / devicePixelRatio])(
            view.canvas.getBoundingClientRect(), view.standIn.orbit.project(argument))""",
        point,
    )


def facing_viewer(player, facing):
    return sum(a * b for a, b in zip(facing, player.read("view.standIn.orbit.stance.out"), strict=True))


def test_a_block_is_peeled_and_won_with_the_mouse(play):
    player, game = play("3x3x3/3")
    x, y = on_screen(player, (1.5, 1.5, 0))
    player.mouse.move(x, y)
    player.mouse.down()
    player.mouse.move(x - 30, y)
    player.mouse.move(x, y)
    player.mouse.up()
    assert player.cells == [COVERED] * 27

    # The second click of a double click finds another cube under it, and leaves that alone.
    first = game.board.grid.cell(1, 1, 0)
    game.open(first)
    x, y = on_screen(player, (1.15, 1.85, 0.1))
    player.mouse.click(x, y)
    player.settle()
    assert player.read("view.cellAt(argument)", {"clientX": x, "clientY": y}) not in (first, None)
    player.mouse.down(click_count=2)
    player.mouse.up(click_count=2)
    assert player.numbers == list(game.position.numbers)

    for cell in safe_moves(game):
        x, y, z = solid_of(game, cell).centre
        while player.read("view.standIn.cut.front") < z:
            player.button("Peel a slice off").click()
        player.mouse.click(*on_screen(player, (x, y, z - 0.4)))
    assert player.state["status"] == "won"
    assert player.numbers == list(game.position.numbers)


def test_a_surface_is_turned_and_won_by_touch(play):
    player, game = play("surface:2x2x2/3", device=PHONE, settings={"tapFlags": True, "holdMs": 100})
    first = next(cell for cell in range(24) if solid_of(game, cell).facing == (0, 0, -1))
    x, y = on_screen(player, solid_of(game, first).centre)

    # In flag mode a hold opens, but not one that goes on to turn.
    player.touch("Start", (x, y))
    player.wait_for("view.highlights.pressed.length")
    player.touch("Move", (x + 30, y))
    player.touch("Move", (x, y))
    player.touch("End")
    assert player.cells == [COVERED] * 24
    player.touch("Start", on_screen(player, solid_of(game, first).centre))
    player.wait_for("view.highlights.pressed.length")
    player.touch("End")
    game.open(first)
    assert player.numbers == list(game.position.numbers)

    player.read("load('profile').then(({profile}) => profile.update({tapFlags: false, holdMs: 30000}))")
    for cell in safe_moves(game):
        solid = solid_of(game, cell)
        while facing_viewer(player, solid.facing) < 0.4:
            level = facing_viewer(player, (0, 1, 0))
            player.touch("Start", (100, 400))
            player.touch(
                "Move", (100, 400 - 80 * solid.facing[1]) if solid.facing[1] else (200, 400 + 140 * level)
            )
            player.touch("End")
            player.settle()
        player.page.touchscreen.tap(*on_screen(player, solid.centre))
    assert player.state["status"] == "won"


def test_keys_hints_the_choice_of_view_and_its_limit(play):
    player, game = play("4x4x4/6")
    grid = game.board.grid
    player.press("ArrowLeft", "PageDown", "ArrowUp", "Space")
    game.open(grid.cell(1, 1, 1))
    assert player.numbers == list(game.position.numbers)
    expect(player.page.locator("#space-caption")).to_contain_text("Peeled to layer 1")

    # From the right-hand side, the arrows run along z.
    player.press("x", "x", "[", "ArrowRight", "f")
    assert player.cells.index(FLAG) == grid.cell(3, 1, 2)

    player.press("f", "5", "]", "]", "]", "h")
    while not (player.state["hint"] or {}).get("last"):
        player.press("h")
        player.wait_for("session.idle && !session.state.thinking")
    move = player.state["hint"]["move"]
    x, y = on_screen(player, solid_of(game, move).centre)
    assert player.read("view.cellAt(argument)", {"clientX": x, "clientY": y}) == move

    player.press("Escape", "d")
    player.reload()
    assert player.read("view.standIn") is None
    safe = covered_safe(game)[0]
    player.click(safe)
    assert player.numbers[safe] is not None

    player.press("d")
    player.wait_for("view.standIn")
    player.site.deal("13x13x13/100")
    player.wait_for("view.camera?.geometry.size === 13 ** 3")
    player.press("d")
    expect(player.page.locator("#toast")).to_contain_text("up to 2,000 cells")
    assert player.read("view.standIn") is None
