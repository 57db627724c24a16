"""Sheets of cells in random looks, scaled and compressed like screenshots, and cut into labelled patches."""

import io
from random import Random
from string import ascii_letters, digits

import art
import numpy as np
from art import Color, any_color, ink_on, shade
from PIL import Image, ImageDraw, ImageFilter

from demine.screenshots.network import FLAG, MINE, OTHER, PLAIN, QUESTION, ZERO
from demine.screenshots.pixels import PATCH, Array, Picture, difference, grounds

CELL, COUNT = 48, 7
SHARES = {
    PLAIN: 17, 1: 9, 2: 7, 3: 7, 4: 6, 5: 6, 6: 6, 7: 5, 8: 5, 9: 2,
    ZERO: 3, FLAG: 13, MINE: 8, QUESTION: 3, OTHER: 6,
}  # fmt: skip
USUAL_INKS = {
    1: (0, 0, 255), 2: (0, 128, 0), 3: (255, 0, 0), 4: (0, 0, 128),
    5: (128, 0, 0), 6: (0, 128, 128), 7: (0, 0, 0), 8: (128, 128, 128),
}  # fmt: skip
TYPED_MARKS = {FLAG: "FFP!", MINE: "**XxM@#"}
# Letters that no font draws like a digit, and that no game uses for a flag or a mine.
WORD_LETTERS = "acdehkmnruvwyACEHKLNRUVWY%&=<>"


def tile(rng: Random, face: Color, behind: Color) -> Image.Image:
    image = Image.new("RGB", (CELL, CELL), face)
    draw, u, last = ImageDraw.Draw(image), rng.uniform, CELL - 1
    if rng.random() < 0.3:
        ramp = rng.choice([Image.linear_gradient, Image.radial_gradient])("L").resize((CELL, CELL))
        image.paste(shade(face, u(-70, 70)), None, ramp.rotate(rng.choice([0, 0, 90, 180])))
    if rng.random() < 0.15:
        # A glow or a shadow inside the rim.
        inner, inset = Image.new("L", image.size, 255), u(2, 10)
        ImageDraw.Draw(inner).rounded_rectangle(
            (inset, inset + u(-2, 2), last - inset, last - inset), u(0, 12), 0
        )
        image.paste(shade(face, u(-80, 80)), None, inner.filter(ImageFilter.BoxBlur(u(1, 5))))
    for _ in range(rng.choice([0] * 9 + [1, 2])):
        gloss = Image.new("L", image.size)
        ImageDraw.Draw(gloss).ellipse((u(-30, 8), u(-30, 8), u(20, 70), u(14, 40)), rng.randint(15, 80))
        gloss = gloss.filter(ImageFilter.BoxBlur(u(0, 4))).rotate(rng.choice([0, 0, 90, 180, 270]))
        image.paste(rng.choice([(255, 255, 255), (255, 255, 255), (0, 0, 0)]), None, gloss)
    if rng.random() < 0.12:
        grain = rng.choice([6, 12, 24])
        noise = Image.frombytes("L", (grain, grain), rng.randbytes(grain * grain)).resize(image.size)
        image.paste(Image.blend(image, noise.convert("RGB"), u(0.03, 0.16)))
    if rng.random() < 0.08:
        grass = shade(face, u(-45, 45))
        for _ in range(rng.randint(1, 4)):
            x, y = u(6, 42), u(10, 42)
            for _ in range(rng.randint(1, 3)):
                draw.line((x, y, x + u(-4, 4), y - u(2, 7)), grass, rng.randint(1, 2))
    style = rng.random()
    if style < 0.35:
        width, sign = rng.randint(2, 8), rng.choice([1, 1, 1, -0.6])
        inner = last - width
        lit = [(0, 0), (last, 0), (inner, width), (width, width), (width, inner), (0, last)]
        draw.polygon(lit, shade(face, sign * u(15, 100)))
        draw.polygon([(last - x, last - y) for x, y in lit], shade(face, -sign * u(15, 100)))
    elif style < 0.45:
        inset = rng.randint(0, 5)
        draw.rectangle(
            (inset, inset, last - inset, last - inset), None, shade(face, u(-70, 70)), rng.randint(1, 3)
        )
    style = rng.random()
    if style < 0.35:
        draw.line(
            [(0, last), (0, 0), (last, 0)], rng.choice([behind, shade(face, -u(15, 90))]), rng.randint(1, 6)
        )
    elif style < 0.7:
        gap, outside = rng.choice([0, 1, 1, 2, 2, 3, 4, 5, 7]), Image.new("L", image.size, 255)
        radius = rng.choice([0, 3, 5, 8, 12, rng.randint(0, 24)])
        ImageDraw.Draw(outside).rounded_rectangle((gap, gap, last - gap, last - gap), radius, 0)
        image.paste(behind, None, outside.filter(ImageFilter.BoxBlur(rng.choice([0, 0, 1, 2]))))
    return image


def glyph(rng: Random, kind: int, ground: Color, least: float) -> Image.Image:
    """At its size in a cell. `least` is the contrast at which a digit shows on this tile."""
    height, stretch = rng.uniform(0.45, 0.95), rng.uniform(0.85, 1.15)
    if kind in TYPED_MARKS and rng.random() < 0.06:
        image = art.inked(
            rng, art.lettering(rng, rng.choice(TYPED_MARKS[kind])), ink_on(rng, ground, None, least)
        )
        height = rng.uniform(0.35, 0.7)
    elif kind == FLAG:
        image = art.flag(rng, ground)
        if rng.random() < 0.04:
            art.cross(ImageDraw.Draw(image), ink_on(rng, ground), image.size, rng.randint(3, 7))
        height -= rng.choice([0, 0.12])
    elif kind == MINE:
        image = art.mine(rng, ground)
    else:
        text = {ZERO: "0", QUESTION: "?"}.get(kind, str(kind))
        if kind == OTHER:
            word = "".join(rng.choices(rng.choice([ascii_letters, digits]), k=rng.randint(2, 4)))
            text = rng.choice([word, word, f"{rng.randrange(100)}%", rng.choice(WORD_LETTERS)])
        ink = ink_on(rng, ground, USUAL_INKS.get(kind) if rng.random() < 0.25 else None, least)
        image = art.inked(rng, art.lettering(rng, text), ink)
        height = rng.triangular(0.26, 0.9, 0.58)
        stretch = rng.choice([1, 1, rng.uniform(0.8, 1.4)])
    width = height * stretch * image.width / image.height
    fit = CELL * min(1, 0.95 / width)
    return image.resize((max(round(width * fit), 2), max(round(height * fit), 2)), Image.Resampling.BILINEAR)


def scribble(rng: Random, draw: ImageDraw.ImageDraw) -> None:
    """A line or an arrow that comes in from outside, as players draw them."""
    u, color, weight = rng.uniform, any_color(rng), rng.randint(1, 3)
    start = complex(*rng.sample([rng.choice([0, CELL]), u(0, CELL)], 2))
    end = complex(u(4, 44), u(4, 44))
    back = (start - end) / abs(start - end)
    strokes = [[start, (start + end) / 2 + back * 1j * u(-6, 6), end]]
    if rng.random() < 0.5:
        strokes.append([end + back * (7 + 6j), end, end + back * (7 - 6j)])
    for stroke in strokes:
        draw.line([(each.real, each.imag) for each in stroke], color, weight)


def sheet(rng: Random) -> tuple[Image.Image, list[int]]:
    behind, faces = any_color(rng), [any_color(rng) for _ in range(4)]
    faces[1] = shade(faces[0], rng.uniform(-25, 25))
    tiles = [tile(rng, face, behind) for face in faces]
    middles = [np.asarray(each)[12:36, 12:36].reshape(-1, 3) for each in tiles]
    faces = [tuple(each.mean(0).astype(int).tolist()) for each in middles]
    least = [15 + 1.3 * np.ptp(each.mean(1)) for each in middles]
    image = Image.new("RGB", (CELL * COUNT, CELL * COUNT))
    kinds = rng.choices(list(SHARES), list(SHARES.values()), k=COUNT * COUNT)
    for cell, kind in enumerate(kinds):
        which = rng.randrange(len(tiles))
        face = tiles[which].copy()
        draw, u = ImageDraw.Draw(face), rng.uniform
        if kind != PLAIN:
            drawn = glyph(rng, kind, faces[which], min(least[which], 95))
            room = CELL - drawn.width, CELL - drawn.height
            spread = rng.choice([1, 1, 1.5, 3.5])
            x, y = (round(min(max(each / 2 + rng.gauss(0, spread), 0), each)) for each in room)
            face.paste(drawn, (x, y), drawn)
        elif rng.random() < 0.06:
            size, y = u(1, 3), u(22, 34)
            draw.ellipse((24 - size, y - size, 24 + size, y + size), ink_on(rng, faces[which]))
        if rng.random() < (0.08 if kind == PLAIN else 0.015):
            size = u(0.3, 0.75 if kind == PLAIN else 0.5)
            arrow = art.pointer(rng).resize((int(40 * size), int(60 * size)), Image.Resampling.BILINEAR)
            face.paste(arrow, (rng.randint(0, 38), rng.randint(0, 38)), arrow)
        if rng.random() < 0.03:
            draw.rounded_rectangle(
                (u(-4, 4), u(-4, 4), u(43, 52), u(43, 52)), u(0, 16), None, any_color(rng), 3
            )
        if rng.random() < (0.05 if kind == PLAIN else 0.02):
            scribble(rng, draw)
        if kind not in (PLAIN, OTHER) and rng.random() < 0.015:
            # A toolbar hides about half of it.
            edge, kinds[cell] = rng.randint(17, 27), OTHER
            bars = (0, edge, 48, 48), (0, 0, 48, 48 - edge)
            draw.rectangle(rng.choice(bars), rng.choice([faces[which], any_color(rng)]))
        image.paste(face, (cell % COUNT * CELL, cell // COUNT * CELL))
    return image, kinds


def degraded(rng: Random, image: Image.Image) -> Image.Image:
    pitch = rng.choice([rng.uniform(12, 20), rng.uniform(16, 30), rng.uniform(20, 40), rng.uniform(24, 48)])
    method = rng.choice([Image.Resampling.BOX, Image.Resampling.BILINEAR, Image.Resampling.LANCZOS])
    image = image.resize((round(pitch * COUNT),) * 2, method)
    if rng.random() < 0.15:
        image = image.filter(ImageFilter.GaussianBlur(rng.uniform(0.01, 0.035) * pitch))
    if rng.random() < 0.35:
        file = io.BytesIO()
        image.save(file, "JPEG", quality=rng.randint(35 if pitch > 20 else 65, 95))
        image = Image.open(file).convert("RGB")
    return image


def contrast(patch: Array) -> int:
    return int(difference(patch[7:17, 7:17], grounds(patch)).max())


def patches(rng: Random) -> list[tuple[Array, int]]:
    """Every cell of one sheet, a little off centre, and some cuts that miss the lattice."""
    image, kinds = sheet(rng)
    picture = Picture(np.asarray(degraded(rng, image)))
    pitch, steps = picture.width / COUNT, (np.arange(PATCH) + 0.5) / PATCH - 0.5

    def cut(cell: int, dx: float, dy: float, zoom: float) -> Array:
        xs = cell % COUNT + 0.5 + dx + steps * zoom * rng.uniform(0.96, 1.04)
        return picture.sample(xs * pitch, (cell // COUNT + 0.5 + dy + steps * zoom) * pitch, pitch * zoom)

    def near() -> float:
        return rng.triangular(-0.14, 0.14)

    found = [(cut(cell, near(), near(), rng.uniform(0.95, 1.06)), kind) for cell, kind in enumerate(kinds)]
    # A glyph that has faded away would teach the network to doubt every plain cell.
    found = [(patch, kind) for patch, kind in found if kind == PLAIN or contrast(patch) >= 11]
    for _ in range(6):
        cell = rng.randint(1, COUNT - 2) * COUNT + rng.randint(1, COUNT - 2)
        far, anywhere = rng.choice([-1, 1]) * rng.uniform(0.36, 0.5), rng.uniform(-0.5, 0.5)
        miss = [(far, anywhere, 1), (anywhere, far, 1), (far, near(), 1), (near(), far, 1)]
        patch = cut(cell, *rng.choice([*miss, (far, anywhere, rng.uniform(1.9, 3)), (0.25, far / 2, 0.5)]))
        if contrast(patch) > 45:
            found.append((patch, OTHER))
    return found
