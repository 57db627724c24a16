"""`read_pixels`: the one reader, for every host."""

import math
from collections.abc import Iterator

import numpy as np

from demine.errors import InvalidFileError, NoBoardError
from demine.screenshots.counter import counter_above
from demine.screenshots.extent import Extent, extent, sides_of, snapped
from demine.screenshots.frame import Frame
from demine.screenshots.glyphs import Classifier, second_look
from demine.screenshots.labels import labelled
from demine.screenshots.lattice import Repetition, has_slanted_cells, repetitions
from demine.screenshots.pixels import PATCH, Array, Axis, Picture
from demine.screenshots.reading import LONGEST_SIDE, Box, Reading, check_size
from demine.screenshots.rules import Draft, all_in_doubt, checked, with_assumed_total
from demine.screenshots.seeds import seed_in

MOST_REPETITIONS = 14
MOST_BOARDS = 5
SMALLEST_CELL = 6
CONVINCING = 12
"""With this many numbers that fit together, the search looks only at what lies elsewhere."""

NO_BOARD = (
    "no Minesweeper board with a number on it was found in the picture; "
    "in a new game, open a cell before you take it"
)
UNREADABLE = "the picture has a grid, but too many of its cells cannot be made out"
ANOTHER_GRID = "the picture's cells look like hexagons or triangles, and only boards of squares can be read"
ANOTHER_GAME = "the picture has a grid of digits that no layout of mines fits, so it seems to be another game"


def read_pixels(
    pixels: bytes | bytearray | memoryview,
    width: int,
    height: int,
    *,
    box: Box | None = None,
    size: tuple[int, int] | None = None,
) -> Reading:
    """Read the board in a picture of RGB or RGBA bytes, row by row.

    Where it is not found by itself, give its `box` in pixels and its `size` in columns and rows.
    Raises NoBoardError, with the reason, if there is no position to read.
    """
    check_size(width, height)
    picture = Picture(_opaque(pixels, width, height))
    classifier = Classifier(picture)
    if box is None and size is None:
        return _best_reading(picture, classifier)
    found = sides_of(picture, classifier, snapped(picture, classifier, _given_frame(picture, box, size)))
    draft = _draft(picture, classifier, found)
    # The player says that it is a board, and can correct it.
    reading = _checked(draft, found) or all_in_doubt(draft, found.frame.region, found.cut | found.flush)
    return _completed(picture, found.frame, reading)


def _opaque(pixels: bytes | bytearray | memoryview, width: int, height: int) -> Array:
    values = np.frombuffer(pixels, np.uint8)
    if len(values) not in (3 * width * height, 4 * width * height):
        raise InvalidFileError(f"{len(values):,} bytes are not the RGB or RGBA of {width} by {height} pixels")
    values = values.reshape(height, width, -1)
    if values.shape[2] == 3 or values[..., 3].min() == 255:
        return values[..., :3]
    rgb = np.empty((height, width, 3), np.uint8)
    for row, line in enumerate(values):
        # On white, as a browser would show it.
        rgb[row] = 255 - (255 - line[:, :3]) * line[:, 3:].astype(np.uint16) // 255
    return rgb


def _given_frame(picture: Picture, box: Box | None, size: tuple[int, int] | None) -> Frame:
    if box is None or size is None:
        raise NoBoardError("give both the board's corners and its size")
    (left, top, right, bottom), (columns, rows) = box, size
    if not (2 <= columns <= LONGEST_SIDE and 2 <= rows <= LONGEST_SIDE):
        raise NoBoardError(f"a board in a picture has from 2 to {LONGEST_SIDE} cells a side")
    x, y = Axis(left, (right - left) / columns), Axis(top, (bottom - top) / rows)
    if not all(map(math.isfinite, box)) or min(x.pitch, y.pitch) < SMALLEST_CELL:
        raise NoBoardError(f"between these corners a cell has fewer than {SMALLEST_CELL} pixels a side")
    if (
        min(left + x.pitch / 2, top + y.pitch / 2) < 0
        or right - x.pitch / 2 > picture.width
        or bottom - y.pitch / 2 > picture.height
    ):
        raise NoBoardError("the board's corners lie outside the picture")
    return Frame(x, y, range(columns), range(rows))


def _best_reading(picture: Picture, classifier: Classifier) -> Reading:
    best: tuple[Frame, Reading] | None = None
    refusal, most_refused = NO_BOARD, 0
    taken: list[Frame] = []
    repeating = repetitions(picture)[:MOST_REPETITIONS]
    for found in _extents(picture, classifier, repeating, taken):
        draft = _draft(picture, classifier, found)
        try:
            reading = _credible(draft, found)
        except NoBoardError as error:
            if draft.varied_numbers > most_refused:
                refusal, most_refused = str(error), draft.varied_numbers
            continue
        if _is_outshone(found.frame, repeating) and (draft.varied_numbers < CONVINCING or reading.doubtful):
            continue
        if best is None or _evidence(reading) > _evidence(best[1]):
            best = found.frame, reading
        if _evidence(reading) >= CONVINCING:
            taken.append(found.frame)
    if best is not None and _evidence(best[1]) >= max(CONVINCING, most_refused / 2):
        return _completed(picture, *best)
    # A few digits fit together by chance, above all as a part of something that was refused.
    if (
        best is not None
        and _evidence(best[1]) > most_refused
        and not has_slanted_cells(picture, best[0].region)
    ):
        return _completed(picture, *best)
    regions = [(0, 0, picture.width, picture.height), *(each.region for each in repeating[:3])]
    raise NoBoardError(ANOTHER_GRID if any(has_slanted_cells(picture, each) for each in regions) else refusal)


def _extents(
    picture: Picture, classifier: Classifier, repeating: list[Repetition], taken: list[Frame]
) -> Iterator[Extent]:
    """`taken` grows meanwhile, with the boards that need no second look."""
    tried: list[Frame] = []
    strongest = 0.0
    for repetition in repeating:
        if len(tried) == MOST_BOARDS:
            return
        # Only a larger board is worth finding now, and that would repeat as plainly.
        if taken and (repetition.strength < 0.7 * strongest or repetition.windows < 6):
            continue
        if any(frame.overlaps(repetition.region) for frame in taken):
            continue
        seed = seed_in(picture, classifier, repetition)
        if seed is None or any(frame.overlaps(seed.region) and frame.shares_lattice(seed) for frame in tried):
            continue
        found = extent(picture, classifier, seed)
        if min(len(found.frame.columns), len(found.frame.rows)) >= 3:
            tried.append(found.frame)
            yield found
            if taken and not strongest:
                strongest = repetition.strength


def _is_outshone(frame: Frame, repeating: list[Repetition]) -> bool:
    """Whether its place repeats far more plainly at another pitch, so that these may be parts of cells."""
    left, top, right, bottom = frame.region
    own = other = 0.0
    for each in repeating:
        region = each.region
        if abs(each.across / frame.x.pitch - 1) < 0.07 and abs(each.down / frame.y.pitch - 1) < 0.07:
            own = max(own, each.strength * frame.overlaps(region))
        elif region[0] < (left + right) / 2 < region[2] and region[1] < (top + bottom) / 2 < region[3]:
            other = max(other, each.strength)
    return other > 2 * own


def _sure_numbers(reading: Reading) -> int:
    return sum(0 < code <= 8 and cell not in reading.doubtful for cell, code in enumerate(reading.cells))


def _evidence(reading: Reading) -> float:
    sure = _sure_numbers(reading)
    return sure - min(len(reading.doubtful), sure) / 2


def _draft(picture: Picture, classifier: Classifier, found: Extent) -> Draft:
    width, height = len(found.frame.columns), len(found.frame.rows)
    if max(width, height) > LONGEST_SIDE:
        raise NoBoardError(f"the board is too large: the limit in a picture is {LONGEST_SIDE} cells a side")
    patches = found.frame.patches(picture).reshape(-1, PATCH, PATCH, 3)
    chances = second_look(patches, classifier.in_frame(found.frame, patches))
    return labelled(patches, chances, width, height, found.cut | found.flush)


def _checked(draft: Draft, found: Extent) -> Reading | None:
    left, top, right, bottom = map(float, found.frame.region)
    return checked(draft, (left, top, right, bottom), found.cut, found.flush)


def _credible(draft: Draft, found: Extent) -> Reading:
    numbers, cells = draft.sure_numbers, len(draft.cells)
    if not numbers or draft.unreadable > 3 + min(numbers, cells / 5):
        raise NoBoardError(NO_BOARD)
    reading = _checked(draft, found)
    # Without covers or zeros, digits on a grid are a puzzle of some other kind.
    if reading is None or not (draft.has_covers or 0 in draft.cells):
        raise NoBoardError(ANOTHER_GAME if draft.varied_numbers >= 5 else NO_BOARD)
    doubts = len(reading.doubtful)
    if numbers < 8 and (doubts > numbers / 3 or cells < 30 - 3 * numbers):
        raise NoBoardError(NO_BOARD)
    if doubts > max(min(cells / 3, _sure_numbers(reading)), 3):
        raise NoBoardError(UNREADABLE)
    return reading


def _completed(picture: Picture, frame: Frame, reading: Reading) -> Reading:
    return with_assumed_total(reading, counter_above(picture, frame, reading))
