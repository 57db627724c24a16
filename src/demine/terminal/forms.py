"""Dialogs with something to fill in."""

from collections.abc import Mapping
from dataclasses import dataclass

from rich.text import Text

from demine.errors import DemineError
from demine.terminal import words
from demine.terminal.dialogs import TURNS, Dialog
from demine.terminal.palette import Palette, style
from demine.terminal.sheet import Keys, pressing

LABEL_WIDTH = 18
MOVES = {"up": -1, "shift+tab": -1, "wheel_up": -1, "down": 1, "tab": 1, "wheel_down": 1}


@dataclass
class Field:
    """A choice among `options`, each with its title, or else a line to type."""

    label: str
    value: str
    options: Mapping[str, str] | None = None
    note: str = ""
    applies: bool = True

    def offer(self, options: Mapping[str, str]) -> None:
        self.options = options
        self.value = self.value if self.value in options else next(iter(options))


class Form(Dialog):
    action = "save"

    def __init__(self, *fields: Field) -> None:
        super().__init__()
        self._fields = fields
        self._focus = fields[0]
        self._error = ""

    def changed(self, field: Field) -> None:
        """Bring the other fields into line."""

    def submit(self) -> None:
        """A DemineError is shown, and the form stays open."""
        raise NotImplementedError

    def keys(self) -> Keys:
        return [("down", "next"), ("right", "change"), ("enter", self.action), ("escape", "cancel")]

    def press(self, key: str) -> None:
        field, self._error = self._focus, ""
        if key.startswith("pick "):
            _, place, *option = key.split(" ", 2)
            self._focus = field = self._fields[int(place)]
            self._set(field, option[0] if option else field.value)
        elif key == "escape" or (key == "q" and field.options):
            self.is_done = True
        elif key == "enter":
            try:
                self.submit()
                self.is_done = True
            except DemineError as error:
                self._error = words.sentence(str(error))
        elif step := MOVES.get(key) or ({"k": -1, "j": 1}.get(key) if field.options else None):
            usable = [each for each in self._fields if each.applies or each is field]
            self._focus = usable[(usable.index(field) + step) % len(usable)]
        elif field.options:
            options, turn = list(field.options), TURNS.get(key, int(key == "space"))
            self._set(field, options[(options.index(field.value) + turn) % len(options)])
        elif key in ("backspace", "ctrl+u"):
            self._set(field, field.value[:-1] if key == "backspace" else "")
        elif len(key) == 1 or key == "space":
            self._set(field, field.value + (" " if key == "space" else key))

    def paste(self, text: str) -> None:
        if self._focus.options:
            self._focus = next(field for field in reversed(self._fields) if field.options is None)
        self._set(self._focus, self._focus.value + "".join(filter(str.isprintable, text)))

    def lines(self, palette: Palette, width: int) -> list[Text]:
        self.focused_line = self._fields.index(self._focus)
        rows = [self._row(place, palette, width) for place in range(len(self._fields))]
        if self._error:
            return [*rows, Text(), Text(self._error, style(palette.bad, bold=True))]
        return [*rows, Text(), Text(self._focus.note, style(palette.faint))]

    def _set(self, field: Field, value: str) -> None:
        if value != field.value:
            field.value = value
            self.changed(field)

    def _row(self, place: int, palette: Palette, width: int) -> Text:
        field, room = self._fields[place], max(width - LABEL_WIDTH, 8)
        has_focus = field is self._focus
        label = f"{'▸' if has_focus else ' '} {field.label}".ljust(LABEL_WIDTH)
        if not field.applies:
            return Text(f"{label} -", style(palette.faint))
        look = style(palette.accent if has_focus else palette.ink, bold=has_focus)
        if field.options:
            value = _choices(field, place, has_focus, palette, room)
        else:
            value = Text(
                " " + field.value[3 - room :], style(palette.ink, palette.bar, underline=not palette.paints)
            )
            value.append(" ", style(palette.accent, reverse=has_focus))
            value.truncate(room, pad=True)
        return Text.assemble((label, look), value, style=pressing(f"pick {place}"))


def _choices(field: Field, place: int, has_focus: bool, palette: Palette, room: int) -> Text:
    """The options around the chosen one, with an arrow where there are more."""
    assert field.options is not None
    options, titles = list(field.options), list(field.options.values())
    chosen = options.index(field.value)

    def fits(first: int, last: int) -> bool:
        return sum(len(title) + 2 for title in titles[first : last + 1]) + 4 <= room

    first = next(each for each in range(chosen + 1) if each == chosen or fits(each, chosen + 1))
    last = max(each for each in range(chosen, len(options)) if each == chosen or fits(first, each))
    text, arrow = Text(), style(palette.accent)
    if first:
        text.append(" ◂", arrow + pressing(f"pick {place} {options[first - 1]}"))
    for each in range(first, last + 1):
        look, title = style(palette.faint), f" {titles[each]} "
        if each == chosen and palette.paints:
            look = (
                style(palette.accent, palette.page, True, reverse=True)
                if has_focus
                else style(palette.ink, palette.bar, True)
            )
        elif each == chosen:
            look, title = style(palette.ink, bold=True, reverse=has_focus), f"[{titles[each]}]"
        text.append(title, look + pressing(f"pick {place} {options[each]}"))
    if last + 1 < len(options):
        text.append("▸ ", arrow + pressing(f"pick {place} {options[last + 1]}"))
    text.truncate(room)
    return text
