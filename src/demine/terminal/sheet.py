"""Lines of text, any word of which can be clicked to press a key."""

from collections.abc import Callable, Iterable

from rich.style import Style
from rich.text import Text
from textual import events
from textual.strip import Strip
from textual.widget import Widget

from demine.terminal.palette import Palette, style

Keys = Iterable[tuple[str, str]]
"""Keys, each with what it does."""
KEY_NAMES = {"escape": "Esc", "enter": "Enter", "backspace": "Bksp", "space": "Space", "tab": "Tab"}
KEY_NAMES |= {"left": "←", "right": "→", "down": "↓"}


def pressing(key: str) -> Style:
    return Style.from_meta({"key": key})


def key_line(keys: Keys, palette: Palette, width: int) -> Text:
    """As many as fit. The last two always stay."""
    words = [
        Text.assemble(
            (KEY_NAMES.get(key, key), style(palette.accent, bold=True)),
            (f" {meaning}", style(palette.ink)),
            style=pressing(key),
        )
        for key, meaning in keys
    ]
    while len(words) > 2 and sum(word.cell_len + 2 for word in words) > width:
        del words[-3]
    return centered(Text("  ").join(words), width)


def centered(text: Text, width: int) -> Text:
    return Text(" " * ((width - text.cell_len) // 2)) + text


class Sheet(Widget):
    """It takes Text and never a string, so nothing that it shows is read as markup."""

    ALLOW_SELECT = False

    def __init__(self, press: Callable[[str], None], name: str) -> None:
        super().__init__(id=name)
        self._press = press
        self._lines: list[Text] = []
        self._base = Style()

    def show(self, lines: list[Text], base: Style) -> None:
        if (lines, base) != (self._lines, self._base):
            self._lines, self._base = lines, base
            self.refresh()

    def render_line(self, y: int) -> Strip:
        line = self._lines[y] if y < len(self._lines) else Text()
        # Joining turns the line's own style into a span, which `render` would otherwise leave out.
        strip = Strip(Text().join([line]).render(self.app.console)).apply_style(self._base)
        return strip.adjust_cell_length(self.size.width, self._base)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self._press(key)

    def on_mouse_scroll_up(self) -> None:
        self._press("wheel_up")

    def on_mouse_scroll_down(self) -> None:
        self._press("wheel_down")
