"""Writes the page's types and constants from the Python. Run it after changing a method, word or colour.

A test fails while the files are out of date, and `tsc` checks the page against them.
"""

import json
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType, UnionType
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import msgspec
from msgspec import inspect

from demine.app import unknowns, words
from demine.app.classic.session import ClassicSession
from demine.app.classic.view import OddsReport, State, View
from demine.app.methods.analysis import USUAL_LEVEL
from demine.app.race import settings as race_settings
from demine.app.race.commands import RaceCommands
from demine.app.race.robots import Pace
from demine.app.race.view import Dismissal, RaceNews
from demine.app.registry import LONGEST_MESSAGE, METHODS, TOPICS, Method, Refusal, commands_of
from demine.app.relative import RelativeSession, RelativeView
from demine.app.room import CANCELLED, Room
from demine.app.seedbed import news
from demine.app.seedbed.room import Moves
from demine.app.uploads import FileIsGoneError
from demine.board import codes
from demine.coach import efficiency
from demine.coach.overlay import UNSEEN
from demine.coach.puzzles import scores, wishes
from demine.coach.review import results
from demine.dealing.difficulty import Difficulty
from demine.formats.folders import ARCHIVE_EXTENSION
from demine.formats.recognition import BACKUP_SIGNATURE
from demine.formats.registry import FORMATS
from demine.game.modes import Mode
from demine.game.mouse_path import PIXELS_A_CELL
from demine.game.player_names import LONGEST_NAME
from demine.game.replay import Replay
from demine.game.rules import CLASSIC
from demine.game.statistics.charts import AVERAGED_GAMES
from demine.game.usual import FIRST_BOARD
from demine.pictures import glyphs, themes
from demine.reason import Part, Reason
from demine.relatives import cube, rlogic
from demine.relatives.catalog import CATALOG
from demine.relatives.flip import cards
from demine.relatives.mined_out.levels import STARTING_BONUS
from demine.relatives.moles import game as moles
from demine.relatives.relative import options_and_moves, rules_of
from demine.relatives.vines import world
from demine.screenshots import reading
from demine.server.calls import SERVER_TOPICS


def named(module: ModuleType, names: str) -> dict[str, object]:
    return {name: getattr(module, name) for name in names.split()}


FOLDER = Path(__file__).resolve().parents[1] / "src" / "demine" / "page" / "generated"
NOTICE = "// Written by tools/page_types.py. Do not edit it."
# Every page loads these before its first board, in one file.
CONSTANTS: dict[str, object] = {
    "USUAL_LEVEL": USUAL_LEVEL,
    **named(codes, "MAX_NUMBER WRONG_FLAG SHOWN_MINE BLANK COVERED FLAG QUESTION"),
    **named(unknowns, "DOUBTFUL OUT_OF_SIGHT"),
    **named(reading, "LARGEST_PICTURE LONGEST_SIDE"),
    # The page only draws, and in a drawing that is what MINE means.
    "FATAL_MINE": codes.MINE,
    **named(themes, "THEMES INKS GREY_FLAG DEEP_GROUP_INKS"),
    "NETLOGO_THEME": themes.NETLOGO,
    **named(glyphs, "STROKES ADVANCE DIGIT_SIZES TUFTS SYMBOL_PATHS"),
    **named(words, "NEIGHBORHOOD_NAMES FIRST_CLICK_NAMES MODE_NAMES UNRANKED_NAMES"),
    **named(words, "MODE_NOTES DIFFICULTY_NOTES"),
    **named(results, "GRADE_NAMES USE_NAMES TECHNIQUE_NAMES MISTAKES"),
    **named(efficiency, "CAUSE_NAMES KNOWS_THE_MINES"),
    "PLAIN": Mode.PLAIN,
    "NO_GUESS": Mode.NO_GUESS,
    "DIFFICULTIES": tuple(Difficulty),
    "PACES": tuple(Pace),
    **named(race_settings, "MOST_ROUNDS"),
    "FIRST_BOARD": FIRST_BOARD,
    "USUAL_FIRST_CLICK": CLASSIC.first_click,
    "REPLAY_EXTENSIONS": (
        *(each for one in FORMATS if one.holds == (Replay,) for each in one.extensions),
        ARCHIVE_EXTENSION,
    ),
    "BACKUP_SIGNATURE": BACKUP_SIGNATURE,
    "CANCELLED": CANCELLED,
    "FILE_IS_GONE": FileIsGoneError.code,
    "LONGEST_MESSAGE": LONGEST_MESSAGE,
    "PATH_PIXELS_A_CELL": PIXELS_A_CELL,
    "LONGEST_NAME": LONGEST_NAME,
    "AVERAGED_GAMES": AVERAGED_GAMES,
    "UNSEEN": UNSEEN,
    "PUZZLES": named(scores, "RATED STREAK LINK SETTLED_AFTER") | {"PATTERNS": tuple(wishes.PATTERNS)},
}
# What the relatives' forms and instructions say of their rules.
RELATIVES: dict[str, object] = {
    "CUBE": named(cube, "GOAL PURSE"),
    "FLIP": named(cards, "SIDE CARDS BOMB") | {"VALUES": tuple(cards.VALUES)},
    "MINED_OUT": {"STARTING_BONUS": tuple(STARTING_BONUS.values())},
    "MOLES": named(moles, "CATCH_MS MISTAKE_MS"),
    "RLOGIC": named(rlogic, "FEWEST_MINES MOST_MINES"),
    "SEEDBED": named(world, "SEED_FINE"),
}
ROOMS = {
    "Classic": (ClassicSession, Room),
    "Relative": (RelativeSession, Room),
    "Seedbed": (Moves,),
    "Race": (RaceCommands,),
}
REPLIES = State, View, OddsReport, RelativeView, RaceNews, Dismissal, Refusal, themes.Theme
SEEDBED_REPLIES = news.FieldGreeting[news.Item], news.FieldNews[news.Item]
PLAIN = {
    inspect.AnyType: "unknown",
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    **dict.fromkeys((inspect.IntType, inspect.FloatType), "number"),
    **dict.fromkeys((inspect.StrType, inspect.BytesType, inspect.DateType, inspect.DateTimeType), "string"),
}
RECORDS = inspect.StructType, inspect.DataclassType, inspect.TypedDictType


class Declarations:
    def __init__(self) -> None:
        self.named: dict[str, tuple[object, str]] = {}

    def of(self, annotation: Any) -> str:  # noqa: ANN401 - any annotation
        if annotation is bytes:
            return "ArrayBuffer"
        is_encoded = get_origin(annotation) is Annotated and get_args(annotation)[0] is msgspec.Raw
        return self.text(inspect.type_info(get_args(annotation)[1] if is_encoded else annotation))

    def text(self, kind: inspect.Type, is_sent: bool = False) -> str:
        """What the page sends may leave out any field that has a default."""
        match kind:
            case inspect.CustomType() if kind.cls is Reason:
                parts = map(self.of, get_args(Part))
                return self._name(Reason, f"({' | '.join(parts)})[]")
            case inspect.Metadata():
                return self.text(kind.type, is_sent)
            case inspect.UnionType():
                return " | ".join(dict.fromkeys(self.text(each, is_sent) for each in kind.types))
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.EnumType():
                return self._name(kind.cls, " | ".join(json.dumps(member.value) for member in kind.cls))
            case inspect.CollectionType():
                item = self.text(kind.item_type, is_sent)
                return f"({item})[]" if "|" in item else f"{item}[]"
            case inspect.TupleType():
                return f"[{', '.join(self.text(each, is_sent) for each in kind.item_types)}]"
            case inspect.DictType():
                return f"Record<string, {self.text(kind.value_type, is_sent)}>"
            case inspect.StructType() | inspect.DataclassType() | inspect.TypedDictType():
                has_defaults = is_sent and not all(field.required for field in kind.fields)
                return (
                    self.fields(kind, True)
                    if has_defaults
                    else self._name(kind.cls, self.fields(kind, False))
                )
        return PLAIN[type(kind)]

    def fields(self, kind: inspect.Type, is_sent: bool, but_for: tuple[str, ...] = ()) -> str:
        assert isinstance(kind, RECORDS)
        config = getattr(get_origin(kind.cls) or kind.cls, "__struct_config__", None)
        may_omit = is_sent or isinstance(kind, inspect.TypedDictType) or bool(config and config.omit_defaults)
        if config and config.array_like:
            return f"[{', '.join(f'{field.name}: {self.text(field.type)}' for field in kind.fields)}]"
        parts = [f"{config.tag_field}: {json.dumps(config.tag)}"] if config and config.tag else []
        for field in kind.fields:
            if field.name not in but_for:
                is_optional, text = may_omit and not field.required, self.text(field.type, is_sent)
                is_never_null = is_optional and not is_sent and field.default is None
                text = text.removesuffix(" | null") if is_never_null else text
                parts.append(f"{field.name}{'?' * is_optional}: {text}")
        return f"{{ {'; '.join(parts)} }}" if parts else "Record<string, never>"

    def _name(self, kind: type, text: str) -> str:
        if self.named.setdefault(kind.__name__, (kind, text))[0] is not kind:
            raise TypeError(f"two types that reach the page are both named {kind.__name__}")
        return kind.__name__


def relatives(known: Declarations) -> Iterator[str]:
    """Each related game's entry in the table of them."""
    for name in (name for name, listing in CATALOG.items() if listing.rules):
        options, moves = options_and_moves(rules := rules_of(name))
        # A move is told from the others by its kind, so the page must give even one that has a default.
        move = " | ".join(known.fields(inspect.type_info(each), True) for each in moves)
        yield f'  "{name}": {{'
        yield f"    options: {known.fields(inspect.type_info(options), False)};"
        yield f"    move: {move.replace(' kind?:', ' kind:')};"
        yield f"    view: {known.of(get_type_hints(rules.view)['return'])};"
        yield "    questions: {"
        for question, function in rules.QUESTIONS.items():
            takes = known.fields(inspect.type_info(Method(function, 0).parameters), True)
            answer = get_type_hints(function)["return"]
            # msgspec takes no union of TypedDicts.
            gives = " | ".join(map(known.of, get_args(answer) if isinstance(answer, UnionType) else [answer]))
            yield f"      {question}: {{ takes: {takes}; gives: {gives} }};"
        yield from ("    };", "  };")


def page_types() -> str:
    for package, topics in ("server", SERVER_TOPICS), ("app.methods", TOPICS):
        for topic in topics:
            import_module(f"demine.{package}.{topic}")
    known = Declarations()
    lines = [NOTICE, ""]
    lines.append("export type Methods = {")
    for name, method in sorted(METHODS.items()):
        takes = known.fields(inspect.type_info(method.parameters), True)
        gives = known.of(get_type_hints(method.function, include_extras=True)["return"])
        lines.append(f'  "{name}": {{ takes: {takes}; gives: {gives} }};')
    lines.append("};")
    for room, classes in ROOMS.items():
        kinds = map(inspect.type_info, commands_of(*classes).by_type)
        lines += [
            "",
            f"export type {room}Command =",
            *(f"  | {known.fields(kind, True, ('seq', 'game'))}" for kind in kinds),
        ]
        lines[-1] += ";"
    lines += ["", "export type Relatives = {", *relatives(known), "};"]
    for reply in *REPLIES, *SEEDBED_REPLIES:
        known.of(reply)
    lines += ["", *(f"export type {name} = {text};" for name, (_, text) in sorted(known.named.items()))]
    return "\n".join(lines) + "\n"


def _type_of(value: object) -> str:
    """Where `tsc` would infer one that is too wide."""
    match value:
        case themes.Theme():
            return 'import("./types.js").Theme'
        case (themes.Theme() as first, *_):
            return f"{_type_of(first)}[]"
    return ""


def page_constants(constants: dict[str, object]) -> str:
    lines = [NOTICE, ""]
    for name, value in constants.items():
        if kind := _type_of(value):
            lines.append(f"/** @type {{{kind}}} */")
        lines.append(f"export const {name} = {msgspec.json.encode(value).decode()};")
    return "\n".join(lines) + "\n"


def generated() -> dict[Path, str]:
    return {
        FOLDER / "types.d.ts": page_types(),
        FOLDER / "constants.js": page_constants(CONSTANTS),
        FOLDER / "relatives.js": page_constants(RELATIVES),
    }


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, "utf-8", newline="\n")
