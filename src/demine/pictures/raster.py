"""A scene in pixels. Importing this module loads Pillow."""

from functools import lru_cache
from io import BytesIO
from math import ceil, floor

from PIL import Image, ImageDraw, ImageOps

from demine.board.shapes.shape import Polygon
from demine.pictures.art import PLATE_CORNER, Mark, cell_marks, flat_color, variety_of
from demine.pictures.paths import flattened
from demine.pictures.plan import CELL_PIXELS, SMALLEST_LEGIBLE, Plan, plan_of
from demine.pictures.scene import Scene
from demine.pictures.themes import MEADOW, Mood

# Pillow draws hard edges, so a cell is drawn this many times too large and then reduced.
_FINE = 4


def raster(scene: Scene, cell_pixels: float = CELL_PIXELS) -> Image.Image:
    """An RGB image, in which a square cell is `cell_pixels` wide if that keeps it within LONGEST_SIDE."""
    plan = plan_of(scene.board.grid)
    scale = plan.scale(cell_pixels)
    image = Image.new("RGB", plan.size(scale), MEADOW.ground[scene.mood].plate)
    if scale < SMALLEST_LEGIBLE:
        _paint_flat(image, scene, plan, scale)
        return image
    for cell, look in enumerate(scene.looks):
        x, phase_x = divmod(round(plan.xs[cell] * scale * _FINE), _FINE)
        y, phase_y = divmod(round(plan.ys[cell] * scale * _FINE), _FINE)
        tile = plan.tiles[plan.tile_of[cell]]
        sprite = _sprite(tile, look, variety_of(cell, look), scene.mood, scale, phase_x, phase_y)
        image.paste(sprite, (x - sprite.width // 2, y - sprite.height // 2), sprite)
    return image


def png(scene: Scene, cell_pixels: float = CELL_PIXELS) -> bytes:
    image, file = raster(scene, cell_pixels), BytesIO()
    corner = PLATE_CORNER * plan_of(scene.board.grid).scale(cell_pixels)
    if corner >= 1:
        image.putalpha(_round_corners(image.size, ceil(corner)))
    image.save(file, "PNG")
    return file.getvalue()


def _round_corners(size: tuple[int, int], radius: int) -> Image.Image:
    side = 2 * radius * _FINE
    disc = Image.new("L", (side, side))
    ImageDraw.Draw(disc).ellipse((0, 0, side - 1, side - 1), 255)
    disc, mask = disc.reduce(_FINE), Image.new("L", size, 255)
    for left in 0, radius:
        for top in 0, radius:
            place = left and size[0] - radius, top and size[1] - radius
            mask.paste(disc.crop((left, top, left + radius, top + radius)), place)
    return mask


def _paint_flat(image: Image.Image, scene: Scene, plan: Plan, scale: float) -> None:
    pen = ImageDraw.Draw(image)
    colors = {look: tuple(bytes.fromhex(flat_color(look, scene.mood)[1:])) for look in set(scene.looks)}
    tiles = [[(x * scale, y * scale) for x, y in tile] for tile in plan.tiles]
    for look, tile, x, y in zip(scene.looks, plan.tile_of, plan.xs, plan.ys, strict=True):
        pen.polygon([(x * scale + dx, y * scale + dy) for dx, dy in tiles[tile]], colors[look])


@lru_cache(maxsize=2048)
def _sprite(
    tile: Polygon, look: int, variety: int, mood: Mood, scale: float, phase_x: int, phase_y: int
) -> Image.Image:
    """A cell whose centre lies `phase` fine pixels past the image's."""
    half_width, half_height = (ceil(max(abs(point[axis]) for point in tile) * scale) + 1 for axis in (0, 1))
    fine = Image.new("RGBA", (2 * half_width * _FINE, 2 * half_height * _FINE))
    for mark in cell_marks(tile, look, variety, mood):
        _draw(fine, mark.scaled(scale * _FINE), half_width * _FINE + phase_x, half_height * _FINE + phase_y)
    return fine.reduce(_FINE)


def _draw(image: Image.Image, mark: Mark, left: float, top: float) -> None:
    mask = Image.new("L", image.size)
    pen, radius = ImageDraw.Draw(mask), mark.width * mark.scale / 2
    for line in flattened(mark.path):
        points = [(left + mark.x + x * mark.scale, top + mark.y + y * mark.scale) for x, y in line]
        if not radius:
            pen.polygon(points, 255)
            continue
        pen.line(points, 255, max(1, floor(2 * radius)))
        for x, y in points:
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), 255)
    if mark.top_color:
        shades = Image.linear_gradient("L").resize(image.size)
        image.paste(ImageOps.colorize(shades, mark.top_color, mark.color), mask=mask)
    else:
        image.paste(mark.color, mask=mask)
