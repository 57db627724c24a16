"""Screenshots as files. Pillow decodes them, and `demine.screenshots` reads the pixels."""

import io
import re
import warnings
from typing import TYPE_CHECKING

from demine.board.checks import plural
from demine.board.grid import label
from demine.board.position import Position
from demine.errors import InvalidFileError
from demine.screenshots.reading import LARGEST_PICTURE, MOST_PIXELS, Reading, check_size, problem_of

if TYPE_CHECKING:
    from PIL.Image import Image

KINDS = "PNG", "JPEG", "WEBP", "GIF", "BMP"
MOST_NAMED = 8
PIXELS_AT_ONCE = 2**20
# Two letters are too few to know a BMP by, so the size of its header is checked too.
_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{12}[\x0c(48@l|]\0\0\0", re.DOTALL)


def is_picture(data: bytes) -> bool:
    return bool(_SIGNATURE.match(data))


def reading_of(data: bytes, mines: int | None = None) -> Reading:
    """`mines` is the total, which a board that is cut off has no use for."""
    pixels = decoded_pixels(data)
    from demine.screenshots.reader import read_pixels

    reading = read_pixels(*pixels)
    return reading if mines is None else reading.with_total(mines)


def position_in(data: bytes, mines: int | None = None) -> Position:
    """Only what is certain: with no cell in doubt, and no total but the one given."""
    problem = problem_of(reading_of(data).with_total(mines))
    if doubtful := sorted(problem.doubtful):
        names = " ".join(label(problem.position.board.grid, cell) for cell in doubtful[:MOST_NAMED])
        raise InvalidFileError(
            f"the picture leaves {plural(len(doubtful), 'cell')} in doubt: {names}"
            f"{' and more' if len(doubtful) > MOST_NAMED else ''}; demine solve shows what was read"
        )
    return problem.position


def decoded_pixels(data: bytes) -> tuple[bytes, int, int]:
    """RGB bytes, the width and the height: upright, on white, and of an animation's first frame."""
    if len(data) > LARGEST_PICTURE:
        raise InvalidFileError(f"the picture is too large: the limit is {LARGEST_PICTURE:,} bytes")
    try:
        from PIL import Image, ImageOps, UnidentifiedImageError
    except ImportError:
        raise InvalidFileError("this is a picture, which only the analysis board can read here") from None
    try:
        # Pillow warns of odd metadata, and of sizes that are refused here anyway.
        with warnings.catch_warnings(action="ignore"):
            with Image.open(io.BytesIO(data), formats=KINDS) as header:
                check_size(*header.size)
                header.verify()
            with Image.open(io.BytesIO(data), formats=KINDS) as image:
                image.load()
                ImageOps.exif_transpose(image, in_place=True)
                return _rgb_bytes(image), image.width, image.height
    except InvalidFileError:
        raise
    except Image.DecompressionBombError:
        raise InvalidFileError(f"the picture is too large: the limit is {MOST_PIXELS:,} pixels") from None
    except UnidentifiedImageError:
        raise InvalidFileError("the picture is damaged: its header cannot be read") from None
    except (OSError, SyntaxError, ValueError, EOFError, IndexError) as error:
        raise InvalidFileError(f"the picture is damaged: {error}") from None


def _rgb_bytes(image: "Image") -> bytes:
    """A strip at a time, since converting the whole picture would keep three more copies of it."""
    pixels, rows = io.BytesIO(), max(1, PIXELS_AT_ONCE // image.width)
    for top in range(0, image.height, rows):
        pixels.write(_rgb(image.crop((0, top, image.width, min(top + rows, image.height)))).tobytes())
    return pixels.getvalue()


def _rgb(image: "Image") -> "Image":
    from PIL import Image

    if image.mode.startswith("I"):
        # Converting would clip 16 bits of grey, not scale them.
        return image.point(lambda value: value / 256).convert("RGB")
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    rgba, white = (
        image if image.mode == "RGBA" else image.convert("RGBA"),
        Image.new("RGB", image.size, "white"),
    )
    white.paste(rgba, mask=rgba)
    return white
