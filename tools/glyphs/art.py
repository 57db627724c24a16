"""Digits, flags, mines and clutter in random styles, each as an RGBA picture cropped to its ink."""

import colorsys
import math
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFilter, ImageFont

Color = tuple[int, int, int]

FONT_FOLDER = Path("/usr/share/fonts")
# By folder. Other fonts that happen to be installed must not change the result.
FAMILIES = (
    "dejavu liberation roboto open-sans lato cantarell freefont urw-base35 comic-neue quicksand inter "
    "dseg jura play oxygen comfortaa crosextra hack league-spartan"
)
NOT_LETTERS = "D050000L", "Symbols", "Math", "Weather", "Hairline", "Thin", "DSEG14"
EMOJI_FONT = FONT_FOLDER / "truetype/noto/NotoColorEmoji.ttf"
SIDE = 64

# Strokes on a 10 by 10 field, with a few ways to write each digit.
SKELETONS = {
    "0": ["20 80 a2 a8 8a 2a 08 02 20", "00 a0 aa 0a 00"],
    "1": ["50 5a", "23 50 5a", "23 50 5a|1a 9a", "20 50 5a|1a 9a", "30 60 6a", "13 50 5a|32 52|0a aa"],
    "2": [
        "02 20 80 a2 a3 08 0a aa",
        "00 a0 a5 05 0a aa",
        "02 10 90 a1 a4 26 08 0a aa",
        "00 80 a2 85 25 07 0a aa",
    ],
    "3": [
        "00 80 a2 85 a8 8a 0a|35 85",
        "00 a0 aa 0a|25 a5",
        "02 20 80 a2 85 a8 8a 2a 08|45 85",
        "00 a0 54 a6 a8 8a 0a",
    ],
    "4": ["7a 70 07 a7", "00 05 a5|a0 aa", "30 05 a5|80 8a", "10 06 a6|70 7a", "20 04 a4|70 7a"],
    "5": ["a0 00 04 84 a6 a8 8a 0a", "a0 00 05 a5 aa 0a", "90 10 05 84 a6 a8 8a 2a 08"],
    "6": ["90 20 02 08 2a 8a a8 a6 85 05", "a0 00 0a aa a5 05", "70 40 04 08 2a 8a a8 a6 84 04"],
    "7": ["00 a0 4a", "00 a0 aa", "00 a0 a3 57 5a", "02 00 a0 a2 4a", "00 a0 a2 5a"],
    "8": [
        "20 80 a2 85 25 02 20|25 08 2a 8a a8 85",
        "00 a0 aa 0a 00|05 a5",
        "10 90 a1 a4 95 15 04 01 10|15 06 09 1a 9a a9 a6 95",
    ],
    "9": ["1a 8a a8 a2 80 20 02 04 25 a5", "0a aa a0 00 05 a5"],
}
SMALL_BITMAPS = {
    "0": "75557", "1": "26227", "2": "71747", "3": "71317", "4": "55711",
    "5": "74717", "6": "74757", "7": "71122", "8": "75757", "9": "75717",
}  # fmt: skip


def any_color(rng: Random) -> Color:
    if rng.random() < 0.3:
        grey = rng.choice([0, 255, 192, rng.randrange(256), rng.randrange(256)])
        return grey, grey, grey
    red, green, blue = colorsys.hsv_to_rgb(rng.random(), rng.random() ** 0.8, rng.random() ** 0.6)
    return int(red * 255), int(green * 255), int(blue * 255)


def shade(color: Color, amount: float) -> Color:
    red, green, blue = (int(min(max(each + amount, 0), 255)) for each in color)
    return red, green, blue


def ink_on(rng: Random, ground: Color, wanted: Color | None = None, least: float = 40) -> Color:
    """A colour that can be seen on the ground, though some only just."""
    ink = wanted or (
        shade(ground, rng.choice([-1, 1]) * (least + rng.uniform(1, 35))) if rng.random() < 0.1 else None
    )
    while (
        ink is None
        or abs(sum(w * (a - b) for w, a, b in zip((0.3, 0.55, 0.15), ink, ground, strict=True))) < least
    ):
        ink = any_color(rng)
    return ink


@cache
def fonts() -> list[list[Path]]:
    found = sorted(
        path for path in FONT_FOLDER.rglob("*.[ot]tf") if not any(n in path.name for n in NOT_LETTERS)
    )
    families = {name: [path for path in found if f"/{name}" in str(path)] for name in FAMILIES.split()}
    if missing := [name for name, paths in families.items() if not paths]:
        raise SystemExit(f"These fonts are not installed: {', '.join(missing)}")
    # A slanted face is the exception in games, so upright ones count four times.
    return [
        [path for path in paths for _ in range(1 if "Ital" in path.name or "Obli" in path.name else 4)]
        for paths in families.values()
    ]


@cache
def _typeset(text: str, font: Path, size: int, weight: int) -> Image.Image:
    mask = Image.new("L", (size * (len(text) + 1), size * 2))
    face = ImageFont.truetype(font, size, layout_engine=ImageFont.Layout.BASIC)
    draw = ImageDraw.Draw(mask)
    draw.fontmode = "1" if size < 20 else "L"
    draw.text((size // 3, size // 4), text, 255, face, stroke_width=weight)
    mask = mask.crop(mask.getbbox())
    return mask.resize((mask.width * 4, mask.height * 4), Image.Resampling.NEAREST) if size < 20 else mask


def lettering(rng: Random, text: str) -> Image.Image:
    """A mask. Digits also come as strokes, pixels and segments."""
    style = rng.random() if text in SKELETONS else 1
    if style < 0.22:
        return _stroked(rng, text)
    if style < 0.24:
        bits = bytes(255 * (int(row) >> shift & 1) for row in SMALL_BITMAPS[text] for shift in (2, 1, 0))
        return Image.frombytes("L", (3, 5), bits).resize((rng.randint(27, 45), 45), Image.Resampling.NEAREST)
    font = rng.choice(rng.choice(fonts()))
    while "DSEG" in font.name and not text.isdigit():
        font = rng.choice(rng.choice(fonts()))
    if rng.random() < 0.1 and "Light" not in font.name:
        return _typeset(text, font, rng.choice([13, 16]), 0)
    return _typeset(text, font, 56, rng.choice([0, 0, 0, 1, 2]))


def _stroked(rng: Random, digit: str) -> Image.Image:
    width, height, weight = rng.uniform(2.4, 5), 4.4, rng.randint(4, 13)
    upright = min(weight * rng.choice([1, 1, 1.3, 1.6]), width * 3.8)
    mask = Image.new("L", (80, 80))
    draw = ImageDraw.Draw(mask)
    pen = rng.choice([draw.rectangle, draw.rectangle, draw.ellipse])
    for stroke in rng.choice(SKELETONS[digit]).split("|"):
        points = [complex(14 + int(x, 16) * width, 14 + int(y, 16) * height) for x, y in stroke.split()]
        for start, end in pairwise(points):
            steps = int(abs(end - start) / 2.5) + 1
            for step in range(steps + 1):
                at = start + (end - start) * step / steps
                pen(
                    (
                        at.real - upright / 2,
                        at.imag - weight / 2,
                        at.real + upright / 2,
                        at.imag + weight / 2,
                    ),
                    255,
                )
    mask = mask.crop(mask.getbbox())
    return pixelated(rng, mask) if rng.random() < 0.4 and weight > 6 else mask


def pixelated(rng: Random, image: Image.Image) -> Image.Image:
    rows = rng.randint(9, 14)
    small = image.resize((max(round(rows * image.width / image.height), 1), rows), Image.Resampling.NEAREST)
    return small.resize(image.size, Image.Resampling.NEAREST)


def inked(rng: Random, mask: Image.Image, ink: Color) -> Image.Image:
    """Some have a shadow, an outline or a gradient."""
    style = rng.random()
    image = Image.new("RGBA", mask.size, ink)
    if style < 0.08:
        image.paste(shade(ink, rng.uniform(-60, 60)), None, Image.linear_gradient("L").resize(mask.size))
    image.putalpha(mask)
    if style < 0.82:
        return image
    behind = Image.new("L", (mask.width + 10, mask.height + 10))
    behind.paste(mask, (5, 5) if style < 0.9 else (5 + rng.randint(-2, 3), 5 + rng.randint(1, 3)))
    if style < 0.9:
        behind = behind.filter(ImageFilter.BoxBlur(rng.randint(1, 3))).point(
            [min(4 * n, 255) for n in range(256)]
        )
    result = Image.new("RGBA", behind.size, rng.choice([(0, 0, 0), (255, 255, 255), shade(ink, -80)]))
    result.putalpha(behind)
    result.alpha_composite(image, (5, 5))
    return result.crop(result.getbbox())


@cache
def emoji(character: str) -> Image.Image:
    image = Image.new("RGBA", (140, 140))
    ImageDraw.Draw(image).text(
        (0, 0), character, font=ImageFont.truetype(EMOJI_FONT, 109), embedded_color=True
    )
    return image.crop(image.getbbox()).reduce(2)


def _finished(rng: Random, image: Image.Image) -> Image.Image:
    image = image.crop(image.getbbox())
    if rng.random() < 0.15:
        image = image.rotate(rng.uniform(-25, 25), Image.Resampling.BILINEAR, expand=True)
        image = image.crop(image.getbbox())
    return pixelated(rng, image) if rng.random() < 0.15 else image


def flag(rng: Random, ground: Color) -> Image.Image:
    if rng.random() < 0.06:
        return _finished(rng, emoji(rng.choice("🚩🚩🚩🚩🏴🏁⛳📍🏳")))
    image = Image.new("RGBA", (SIDE + 20, SIDE + 4))
    draw, u = ImageDraw.Draw(image), rng.uniform
    cloth = ink_on(
        rng,
        ground,
        (rng.randint(190, 255), rng.randint(0, 70), rng.randint(0, 60)) if u(0, 1) < 0.6 else None,
    )
    pole = rng.choice(
        [cloth, cloth, ink_on(rng, ground, (0, 0, 0)), ink_on(rng, ground, (240, 240, 240)), any_color(rng)]
    )
    x, thick, reach, drop, top = 30, u(1.5, 7), u(20, 48), u(22, 40), u(2, 7)
    style = rng.random()
    if style < 0.55:
        outline = [(x, top), (x + reach, top + drop * rng.choice([0.5, 0.5, u(0.1, 1)])), (x, top + drop)]
    else:
        wave, phase = rng.choice([0, u(1, 4)]), u(0, 6)
        upper = [(x + reach * n / 8, top + 2 + wave * math.sin(phase + n * 0.8)) for n in range(9)]
        if style > 0.88:
            upper = [(px, top + (5 if n > 4 else 0)) for n, (px, _) in enumerate(upper)]
        notch = [(x + reach * 0.7, top + drop / 2)] if rng.random() < 0.25 else []
        outline = [*upper, *notch, *((px, py + drop * 0.9) for px, py in reversed(upper))]
    draw.rectangle((x - thick / 2, top + rng.choice([0, -2, drop / 2]), x + thick / 2, SIDE - 2), pole)
    hollow = rng.random() < 0.06
    edge = pole if hollow or rng.random() < 0.15 else None
    draw.polygon(
        [(px - thick / 2, py) for px, py in outline], None if hollow else cloth, edge, rng.randint(2, 5)
    )
    base, half, tall, middle = rng.random(), u(7, 28), u(3, 11), x + rng.choice([0, u(0, 7)])
    foot = rng.choice([pole, pole, pole, any_color(rng)])
    if base < 0.35:
        draw.rectangle((middle - half, SIDE - tall, middle + half, SIDE), foot)
        if base < 0.25:
            draw.rectangle((middle - half / 2, SIDE - tall - u(3, 7), middle + half / 2, SIDE), foot)
    elif base < 0.48:
        draw.polygon([(middle - half, SIDE), (x, SIDE - tall - 7), (middle + half, SIDE)], foot)
    elif base < 0.6:
        draw.ellipse((middle - half, SIDE - tall - 2, middle + half, SIDE + 2), foot)
    return _finished(rng, image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if rng.random() < 0.4 else image)


def mine(rng: Random, ground: Color) -> Image.Image:
    """Or a flower, a crater, a cross or another token that stands for one."""
    if rng.random() < 0.14:
        return _finished(rng, emoji(rng.choice("💣💣💣💣💥💥💀🌸🌼🌻🔥⭐❌🐞🍄💎🎃👾🐱😵☢⚠🌵🦀🌷🎁")))
    image = Image.new("RGBA", (SIDE, SIDE))
    draw, u = ImageDraw.Draw(image), rng.uniform
    ink = ink_on(rng, ground, shade((0, 0, 0), u(0, 60)) if rng.random() < 0.55 else None)
    radius, style, turn = u(14, 26), rng.random(), rng.choice([0, 0, u(0, 1)])

    def around(distance: float, angle: float) -> tuple[float, float]:
        return 32 + distance * math.cos(angle + turn), 32 + distance * math.sin(angle + turn)

    def disc(x: float, y: float, size: float, color: Color) -> None:
        draw.ellipse((x - size, y - size, x + size, y + size), color)

    count, weight, diagonal = rng.choice([4, 6, 8, 8, 8, 8, 10, 12]), rng.randint(2, 9), u(0.8, 1)
    angles = [math.tau * n / count for n in range(count)]
    if style < 0.45:
        for n, angle in enumerate(angles):
            draw.line([(32, 32), around(31 * (diagonal if n % 2 else 1), angle)], ink, weight)
    elif style < 0.55:
        for angle in angles:
            disc(*around(radius, angle), min(31 - radius, 11), ink)
    elif style < 0.72:
        rough = rng.choice([0, 5])
        tips = [
            around((radius if n % 2 else 31) - u(0, rough), math.pi * n / count) for n in range(2 * count)
        ]
        draw.polygon(tips, ink)
    elif style < 0.82:
        draw.line([(32, 32), around(31, u(-2, -0.6))], rng.choice([ink, any_color(rng)]), weight + 2)
    if style < 0.93:
        disc(32, 32, radius * (0.9 if 0.55 < style < 0.72 else 1), ink)
        if rng.random() < 0.55:
            disc(
                *rng.choice([(26, 26), (26, 26), (32, 32)]),
                u(2, 8),
                rng.choice([(255, 255, 255), any_color(rng)]),
            )
    if style >= 0.93 or rng.random() < 0.08:
        cross(draw, rng.choice([ink_on(rng, ground, (230, 0, 0)), ink]), image.size, weight + 2)
    if rng.random() < 0.12:
        for _ in range(rng.randint(4, 25)):
            disc(*around(u(0, radius), u(0, math.tau)), u(1, 5), shade(ink, u(-50, 90)))
    return _finished(rng, image)


def cross(draw: ImageDraw.ImageDraw, color: Color, size: tuple[int, int], weight: int) -> None:
    draw.line((2, 2, size[0] - 2, size[1] - 2), color, weight)
    draw.line((2, size[1] - 2, size[0] - 2, 2), color, weight)


def pointer(rng: Random) -> Image.Image:
    image = Image.new("RGBA", (40, 60))
    fill, edge = rng.choice([("white", "black"), ("white", "black"), ("black", "white")])
    corners = [(1, 1), (1, 50), (13, 39), (21, 58), (29, 54), (21, 36), (37, 36)]
    ImageDraw.Draw(image).polygon(corners, fill, edge, 3)
    return image
