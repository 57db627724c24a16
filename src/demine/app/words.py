"""What the page and the terminal both call things. tools/page_types.py copies the tables to the page."""

import re

from demine.board.checks import plural
from demine.board.first_click import FirstClick
from demine.board.levels import levels_of
from demine.board.shapes import DEFAULT_SHAPE, SHAPES, UNNAMED
from demine.board.shapes.shape import EDGES, KNIGHT
from demine.dealing.bbbv_range import BbbvRange
from demine.dealing.difficulty import Difficulty
from demine.game.modes import Mode
from demine.game.ranking import CATEGORY_MODES, DAILY, FORFEITED, RACE, SHARED, Category
from demine.game.rules import CLASSIC, NETLOGO
from demine.storage.entries import IMPORTED, PARTIAL, UNDATED

NEIGHBORHOOD_NAMES = {"": "All that touch", EDGES: "Edges only", KNIGHT: "Knight's move"}
FIRST_CLICK_NAMES: dict[str, str] = {
    FirstClick.SAFE: "Always safe",
    FirstClick.OPENING: "Always opens an area",
    FirstClick.RELOCATE: "Moves a mine away (as in XP)",
    FirstClick.ANY: "Can be a mine",
}
MODE_NAMES: dict[str, str] = {
    Mode.PLAIN: "Plain",
    Mode.NO_GUESS: "No guess",
    Mode.MERCIFUL: "Merciful",
    Mode.STRICT: "Strict",
    **{f"{Mode.NO_GUESS}-{difficulty}": f"No guess, {difficulty}" for difficulty in Difficulty},
    DAILY: "Daily",
    SHARED: "Shared",
}
MODE_NOTES = {
    Mode.PLAIN: "Random mines. You may have to guess.",
    Mode.NO_GUESS: "Logic alone can clear the board.",
    Mode.MERCIFUL: "A forced guess never kills.",
    Mode.STRICT: "Merciful, but needless guesses kill.",
}
DIFFICULTY_NOTES = {
    "": "Whatever logic the board happens to need.",
    Difficulty.EASY: "One number at a time is always enough.",
    Difficulty.MEDIUM: "Somewhere you must compare two numbers.",
    Difficulty.HARD: "Somewhere you must combine several numbers.",
    Difficulty.EVIL: "Somewhere you must count the mines that are left.",
}
UNRANKED_NAMES = {
    "undo": "undo used",
    "computer": "computer's help",
    "known_board": "known board",
    "past_day": "past day",
    "hint": "hint used",
    "overlay": "odds shown",
    "code": "shared early",
    "analysis": "analysed",
    FORFEITED: "counts as not won",
    RACE: "race",
    IMPORTED: "imported",
    PARTIAL: "part of a board",
    UNDATED: "no date",
}

# A board as `str` writes it. Names come from the text, since building a grid is too slow for a list of them.
_BOARD = re.compile(r"(?:([\w+-]+):)?([0-9]+(?:x[0-9]+){1,2})(?:~([0-9a-f]+))?(?:/([0-9]{1,30})|/\?)?")


def seconds(ms: int) -> str:
    return f"{ms / 1000:.3f} s"


def size_name(board: str) -> str:
    """Such as `30×16, 99 mines`."""
    if not (match := _BOARD.fullmatch(board)):
        return board
    _, sides, mask, mines = match.groups()
    size = plural(int(mask, 16).bit_count(), "cell") if mask else sides.replace("x", "×")
    return f"{size}, {plural(int(mines), 'mine')}" if mines else size


def board_name(board: str, rules: str = CLASSIC.name) -> str:
    """Such as `Hexagons · Expert`. It also takes a grid."""
    if not (match := _BOARD.fullmatch(board)):
        return board.capitalize()
    kind, sides, mask, mines = match.groups()
    kind = kind or UNNAMED[len(sides.split("x"))]
    name, _, neighborhood = kind.partition("+")
    if name not in SHAPES or (neighborhood and neighborhood not in SHAPES[name].neighborhoods):
        return board
    levels = {} if mask or rules == NETLOGO.name else {size: level for level, size in levels_of(kind).items()}
    parts = [
        "NetLogo" if rules == NETLOGO.name else "",
        "" if name == DEFAULT_SHAPE else SHAPES[name].title,
        NEIGHBORHOOD_NAMES[neighborhood] if neighborhood else "",
        "Own outline" if mask else "",
        levels.get(f"{sides}/{mines}", "").capitalize() or size_name(board),
    ]
    return " · ".join(filter(None, parts))


def game_name(category: Category) -> str:
    """The board, and any mode but the plain one, and any 3BV range."""
    name = board_name(category.board, category.rules)
    if category.mode != Mode.PLAIN:
        name += f" · {MODE_NAMES.get(category.mode, category.mode)}"
    return f"{name} · {BbbvRange.parse(category.bbbv_range).name}" if category.bbbv_range else name


def category_name(category: Category) -> str:
    """The same, with a first-click rule that the player chose in place of the usual one."""
    usual = (NETLOGO if category.rules == NETLOGO.name else CLASSIC).first_click
    is_given = category.mode == SHARED or CATEGORY_MODES.get(category.mode) is Mode.NO_GUESS
    if is_given or category.first_click == usual:
        return game_name(category)
    # It is every new player's rule, so its name must fit a phone's list.
    if category.first_click == FirstClick.OPENING:
        return f"{game_name(category)} · with an opening"
    rule = FIRST_CLICK_NAMES.get(category.first_click, category.first_click)
    return f"{game_name(category)} · first click {rule[:1].lower()}{rule[1:]}"
