"""The range within which a board's 3BV is to lie."""

import re
from dataclasses import dataclass

from demine.board.checks import short_repr
from demine.errors import InvalidBoardError

_DASHES = "\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}"
_NUMBER = r"([0-9]{1,7})"
_RANGE = re.compile(rf"{_NUMBER}?(?:[-~{_DASHES}]|\.\.|to){_NUMBER}?|{_NUMBER}(\+?)")


@dataclass(frozen=True)
class BbbvRange:
    """Both ends belong to it. The one that holds every board is false, and its text is empty."""

    least: int = 1
    most: int | None = None

    def __bool__(self) -> bool:
        return self.least > 1 or self.most is not None

    def __contains__(self, bbbv: int) -> bool:
        return self.least <= bbbv and (self.most is None or bbbv <= self.most)

    def __str__(self) -> str:
        if self.most is None:
            return f"{self.least}+" if self else ""
        return str(self.least) if self.least == self.most else f"{self.least}-{self.most}"

    @property
    def name(self) -> str:
        """Such as `3BV 30+` or `3BV up to 40`."""
        ends = str(self).replace("-", "\N{EN DASH}")
        is_open_below = self.least == 1 and self.most not in (None, 1)
        return f"3BV up to {self.most}" if is_open_below else f"3BV {ends or 'any'}"

    @classmethod
    def parse(cls, text: str) -> "BbbvRange":
        """`30-40`, `30+`, `-40`, `35`, or `any`."""
        written = "".join(text.split()).lower() if isinstance(text, str) else "?"
        if written in ("", "any"):
            return cls()
        if not (match := _RANGE.fullmatch(written)):
            raise InvalidBoardError(
                f"{short_repr(text)} is not a 3BV range: write 30-40, 30+ for at least 30, "
                "1-40 for at most 40, or any"
            )
        least, most, only, plus = match.groups()
        if only:
            least, most = only, None if plus else only
        found = cls(max(int(least or 1), 1), None if most is None else int(most))
        if found.most == 0:
            raise InvalidBoardError("no board has a 3BV of 0, since it takes at least one click")
        if found.most is not None and found.most < found.least:
            raise InvalidBoardError(f"a 3BV range has its lower end first: write {most}-{least}")
        return found


ANY_BBBV = BbbvRange()
