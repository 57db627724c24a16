"""How a game was dealt, as other programs' replays name it and as demine adds to that.

A review depends on the mode and the first-click rule. Their formats have one name for both at best, so
demine writes the rest as notes that other readers pass over.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from demine.board.first_click import FirstClick
from demine.board.grid import checked_cell
from demine.board.layout import Layout
from demine.dealing.plain import check_room
from demine.game.modes import Mode, first_click_in
from demine.game.record import Move, Record, first_opened
from demine.game.replay import Replay
from demine.game.rules import CLASSIC

NO_RULE = 65535
VARIANTS = {
    0: "",
    1: "upk",
    2: "cheat",
    3: "density",
    4: "windows 7",
    5: "no-guess",
    6: "strong no-guess",
    7: "weak no-guess",
    8: "quasi no-guess",
    9: "strong guessable",
    10: "weak guessable",
    **{code: f"recursive {code - 10}" for code in range(11, 17)},
    NO_RULE: "no rule",
}
"""As RMV and EVF number them."""
NOTE_PREFIX = "demine_"

_CODES = {name: code for code, name in VARIANTS.items()}
# EVF's specification defines its 7 as Kaboom's rule, and its 8 as the same without the punishment.
_MODE_CODES = {Mode.PLAIN: 0, Mode.NO_GUESS: 5, Mode.STRICT: 7, Mode.MERCIFUL: 8}
_MODES = {name: mode for mode, code in _MODE_CODES.items() for name in (mode.value, VARIANTS[code])}
_MODES |= dict.fromkeys(["strong no-guess", "classic ng"], Mode.NO_GUESS)
# Matched at the start of a name, as of LlamaSweeper's "cheat (hinted)".
_KNOWN_BOARD = "upk", "cheat"


def variant_named(code: int) -> str:
    return VARIANTS.get(code, f"mode {code}")


def variant_of(replay: Replay) -> str:
    """The name to write. Empty for the standard game."""
    record = replay.record
    return replay.variant or (
        "upk" if record.known_board else "" if record.mode is Mode.PLAIN else record.mode
    )


def code_of(variant: str) -> int:
    """The number of the same rules, or NO_RULE."""
    name = next((each for each in _KNOWN_BOARD if variant.startswith(each)), variant)
    if name in _CODES:
        return _CODES[name]
    return _MODE_CODES[_MODES[name]] if name in _MODES else NO_RULE


def notes_on(replay: Replay) -> dict[str, str]:
    """What a reader could not work out from the variant's name and the clicks."""
    record = replay.record
    implied = _implied(replay.layout, record.moves, variant_of(replay))
    notes = {"caveat": replay.caveat} if replay.caveat else {}
    if any(getattr(record, key) != getattr(implied, key) for key in ("mode", "first_click", "marked_start")):
        notes |= {"mode": record.mode, "first_click": record.first_click}
        notes |= {} if record.marked_start is None else {"marked_start": str(record.marked_start)}
    if record.known_board and not implied.known_board:
        notes["known_board"] = "yes"
    return notes


def record_of(layout: Layout, moves: tuple[Move, ...], variant: str, notes: Mapping[str, str]) -> Record:
    """Notes that this version does not understand are passed over, like any other program's."""
    record = _implied(layout, moves, variant)
    with suppress(KeyError, ValueError):
        start = checked_cell(layout.grid, int(notes["marked_start"])) if "marked_start" in notes else None
        record = _dealt(record, Mode(notes["mode"]), FirstClick(notes["first_click"]), start)
    return replace(record, known_board=True) if notes.get("known_board") == "yes" else record


def says_no_more(variant: str) -> bool:
    """Whether it is a name that demine gives its own games, all of whose meaning their records hold."""
    return variant == "upk" or code_of(variant) in _MODE_CODES.values()


def _implied(layout: Layout, moves: tuple[Move, ...], variant: str) -> Record:
    is_known = variant.startswith(_KNOWN_BOARD)
    opened = first_opened(moves)
    first_click = FirstClick.ANY if is_known or opened in layout.mines else FirstClick.SAFE
    record = Record(layout.board, CLASSIC.name, first_click, None, layout, is_known, moves)
    mode = _MODES.get(variant, Mode.PLAIN)
    # A file's name for its mode counts only if the first click bears it out.
    if first_click is FirstClick.ANY or (mode is Mode.NO_GUESS and (opened is None or layout.codes[opened])):
        return record
    with suppress(ValueError):
        rule = first_click_in(mode, None, first_click)
        return _dealt(record, mode, rule, opened if mode is Mode.NO_GUESS else None)
    return record


def _dealt(record: Record, mode: Mode, first_click: FirstClick, marked_start: int | None) -> Record:
    check_room(record.board, first_click)
    return replace(record, mode=mode, first_click=first_click, marked_start=marked_start)
