"""CSV in which text stays text when a spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from demine.shell import printable

# Spreadsheets in East Asian languages also obey the full-width signs.
_SIGN = r"[=+\-@\uff1d\uff0b\uff0d\uff20]"
_UNSEEN = r"[\s\"\xad\u200b-\u200f\u2060]*"
_STARTS_A_FORMULA = re.compile(rf"{_UNSEEN}(?:{_SIGN}|[#'])")
# Where the list separator is a semicolon, a spreadsheet starts a cell there, quoted or not.
_HIDDEN_FORMULA = re.compile(rf";(?={_UNSEEN}{_SIGN})")
_WORD = re.compile(r"[^\W\d_]+")
_TRUTHS = {"true", "false", "wahr", "falsch", "vrai", "faux", "verdadero", "falso"}
_MONTHS = (
    "january february march april may june july august september october november december "
    "januar februar märz mai juni juli oktober dezember janvier février mars avril juin juillet août "
    "enero marzo abril mayo agosto diciembre décembre"
)
_IN_NUMBERS_AND_DATES = {
    *("e", "a", "p", "am", "pm", "t", "z", "年", "月", "日"),
    *(month[:length] for month in _MONTHS.split() for length in range(3, len(month) + 1)),
}


def csv_bytes(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel assumes the local code page."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    return as_text(value) if isinstance(value, str) else value


def as_text(text: str) -> str:
    """With an apostrophe in front if a spreadsheet would take it for a formula, a number or a date."""
    text = _HIDDEN_FORMULA.sub(";'", printable(text))
    lower = text.lower()
    is_value = any(map(str.isdigit, text)) and _IN_NUMBERS_AND_DATES.issuperset(_WORD.findall(lower))
    return f"'{text}" if is_value or lower.strip() in _TRUTHS or _STARTS_A_FORMULA.match(text) else text
