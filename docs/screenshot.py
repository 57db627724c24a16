"""Makes screenshot.png, the picture in the README, and space.png, the one in docs/playing.md.

python3 run.py test --version     sets up .venv
.venv/bin/python docs/screenshot.py
"""

import os
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

DOCS = Path(__file__).resolve().parent
sys.path.insert(0, str(DOCS.parent / "tests"))

from browser.driver import Player, covered_safe, launch  # noqa: E402
from support import Server  # noqa: E402


def play_a_while(player: Player) -> None:
    """Clear outwards from the left, and flag the mines that are left standing."""
    game = player.site.deal("expert", seed=11, first_click="opening")
    player.wait_for("view.camera?.geometry.size === 480")
    grid = game.board.grid
    start = grid.cell(7, 8)
    game.open(start)
    player.click(start)
    for cell in covered_safe(game):
        x, y = grid.coordinates(cell)
        if (x - 5) ** 2 + 2 * (y - 9) ** 2 < 190 and game.open(cell):
            player.click(cell)
    numbers = game.position.numbers
    for mine in game.layout.mines:
        if sum(numbers[cell] is not None for cell in grid.neighbors[mine]) > len(grid.neighbors[mine]) / 3:
            player.flag(mine)
    player.mouse.move(0, 0)
    player.settle()


def picture_in_space(player: Player, board: str, start: tuple[int, ...]) -> Image.Image:
    """A solid after its first click, with the mines flagged that this leaves most exposed."""
    game = player.site.deal(board, seed=5, first_click="opening")
    grid = game.board.grid
    player.wait_for(f"view.standIn && view.camera?.geometry.size === {len(grid)}")
    game.open(grid.cell(*start))
    player.read("session.act({type: 'open', cell: argument})", grid.cell(*start))
    numbers = game.position.numbers
    for mine in game.layout.mines:
        if sum(numbers[cell] is not None for cell in grid.neighbors[mine]) > len(grid.neighbors[mine]) / 3:
            player.read("session.act({type: 'flag', cell: argument})", mine)
    player.press("]")
    player.settle()
    return Image.open(BytesIO(player.page.locator("#board").screenshot()))


def save(picture: Image.Image, name: str) -> None:
    few_colors = picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    few_colors.save(DOCS / name, optimize=True)


def main() -> None:
    with (
        TemporaryDirectory() as home,
        Server(env=os.environ | {"DEMINE_HOME": home}) as server,
        sync_playwright() as playwright,
    ):
        page = launch(playwright).new_page(viewport={"width": 1010, "height": 686}, device_scale_factor=1.5)
        player = Player(page, server.url)
        play_a_while(player)
        save(Image.open(BytesIO(page.screenshot())), "screenshot.png")
        page.set_viewport_size({"width": 360, "height": 520})
        block = picture_in_space(player, "5x5x5/12", (4, 0, 1))
        surface = picture_in_space(player, "surface:5x5x5/22", (8, 6))
    both = Image.new("RGB", (2 * block.width, block.height))
    both.paste(block)
    both.paste(surface, (block.width, 0))
    save(both, "space.png")


if __name__ == "__main__":
    main()
