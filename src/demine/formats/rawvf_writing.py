"""Writing RAWVF, revision 6."""

from demine.board.bbbv import bbbv
from demine.board.codes import FLAG, MAX_NUMBER
from demine.formats.replay_writing import Gestures, gestures
from demine.formats.variants import NOTE_PREFIX, notes_on, variant_of
from demine.game.game import Status
from demine.game.replay import CLASSIC_PIXELS, Replay

_LEVELS = {"8x8/10": "Beginner", "16x16/40": "Intermediate", "30x16/99": "Expert"}
_RESULTS = {Status.WON: "Won", Status.LOST: "Lost"}
_FARTHEST = 10**9 - 1


def write(replay: Replay) -> bytes:
    layout, grid, made = replay.layout, replay.board.grid, _gestures(replay)
    header = {
        "RawVF_Version": "Rev6",
        "Program": replay.program,
        "Player": replay.player,
        "Timestamp": replay.date.isoformat() if replay.date else "",
        "Level": _LEVELS.get(str(replay.board), "Custom"),
        "Width": grid.width,
        "Height": grid.height,
        "Mines": len(layout.mines),
        "Marks": "On" if made.marks else "Off",
        "Mode": "UPK" if variant_of(replay) == "upk" else variant_of(replay).capitalize() or "Classic",
        "Time": f"{replay.time:.3f}",
        "BBBV": bbbv(layout),
        "Status": _RESULTS.get(replay.status, ""),
        **{NOTE_PREFIX + key: value for key, value in notes_on(replay).items()},
    }
    lines = [f"{key}: {value}" for key, value in header.items() if value != ""]
    cells = "".join("0*"[cell in layout.mines] for cell in range(len(grid)))
    lines += ["Board:", *(cells[start : start + grid.width] for start in range(0, len(grid), grid.width))]
    lines += ["Events:", *_cells_at_the_start(replay)]
    # Some viewers ignore SquareSize.
    for ms, kind, x, y in made.events(CLASSIC_PIXELS):
        x, y = (max(-_FARTHEST, min(each, _FARTHEST)) for each in (x, y))
        column, row = x // CLASSIC_PIXELS + 1, y // CLASSIC_PIXELS + 1
        cell = f"{column} {row} " if 0 < column <= grid.width and 0 < row <= grid.height else ""
        lines.append(f"{ms / 1000:.3f} {kind} {cell}({x} {y})")
    return "".join(line + "\n" for line in lines).encode()


def _cells_at_the_start(replay: Replay) -> list[str]:
    if not replay.setup_moves:
        return []
    lines = ["-0.001"]
    for cell, code in enumerate(replay.as_set_up().codes()):
        if code == FLAG or code <= MAX_NUMBER:
            x, y = replay.board.grid.coordinates(cell)
            lines.append(f"{'flag' if code == FLAG else f'number{code}'} {x + 1} {y + 1}")
    return [*lines, "0.000 start"]


def losses(replay: Replay) -> list[str]:
    lost = _gestures(replay).losses
    if replay.mouse and replay.cell_pixels != CLASSIC_PIXELS:
        lost.append(f"cells of {replay.cell_pixels} pixels, so the mouse path is scaled to {CLASSIC_PIXELS}")
    return lost


def _gestures(replay: Replay) -> Gestures:
    return gestures(replay, "RAWVF", has_marks=True)
