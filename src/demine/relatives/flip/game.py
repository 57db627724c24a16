"""Round after round, until the purse is full."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal, Self, TypedDict

from demine.board.checks import plural
from demine.board.rng import Rng
from demine.errors import InvalidCellError, RefusedMoveError
from demine.relatives.flip.cards import CARDS, LINES, VALUES, clues_of, deal
from demine.relatives.flip.levels import Ending, next_level, next_streak
from demine.relatives.flip.odds import answer
from demine.relatives.flip.round import Round
from demine.relatives.relative import Outcome, Relative, Score

FULL_PURSE = 50_000


@dataclass(frozen=True)
class Options:
    pass


@dataclass(frozen=True)
class Turn:
    kind: Literal["turn"]
    card: int


@dataclass(frozen=True)
class TurnLine:
    """Turn a line that has no bomb, stopping at a win. The rows come first, and then the columns."""

    kind: Literal["line"]
    line: int


@dataclass(frozen=True)
class Memo:
    kind: Literal["memo"]
    cards: list[int]
    value: int


@dataclass(frozen=True)
class Command:
    kind: Literal["collect", "deal", "odds"]


Move = Turn | TurnLine | Memo | Command


class CardsView(TypedDict):
    round: int
    level: int
    purse: int
    payout: int
    streak: int
    clues: list[tuple[int, int]]
    """Each line's total and bombs."""
    cards: list[int | None]
    turned: list[int]
    memos: list[list[int]]
    ending: Ending | None
    next_level: int
    """While the round lasts, what collecting would lead to."""
    reason: str
    shows_odds: bool


@dataclass
class FortuneCards(Relative[Options, Move]):
    options: Options
    seed: int
    round: Round
    round_number: int = 1
    purse: int = 0
    last_paid_round: int = 0
    streak: int = 0
    """Finished rounds in a row that count towards the top level."""
    shows_odds: bool = False
    has_seen_odds: bool = False

    QUESTIONS: ClassVar[Mapping[str, Callable[..., object]]] = {"odds": answer}

    @classmethod
    def start(cls, options: Options, seed: int) -> Self:
        return cls(options, seed, _dealt(seed, 1, level=1))

    def play(self, move: Move, ms: int) -> None:
        if move.kind == "odds":
            self.shows_odds, self.has_seen_odds = not self.shows_odds, True
        elif move.kind == "deal":
            self._deal()
        elif self.round.ending:
            raise RefusedMoveError("this round is over: deal the next")
        else:
            self._play_round(move)
            if ending := self.round.ending:
                self._settle(ending)

    def view(self) -> CardsView:
        round, ending = self.round, self.round.ending
        streak = self.streak if ending else next_streak(self.streak, "collected", round.safe_cards)
        level, reason = next_level(round.level, ending or "collected", round.safe_cards, streak)
        return {
            "round": self.round_number,
            "level": round.level,
            "purse": self.purse,
            "payout": round.payout,
            "streak": self.streak,
            "clues": [(clue.total, clue.bombs) for clue in clues_of(round.cards)],
            "cards": [
                value if ending or card in round.turned else None for card, value in enumerate(round.cards)
            ],
            "turned": list(round.turned),
            "memos": [list(memos) for memos in round.memos],
            "ending": ending,
            "next_level": level,
            "reason": reason,
            "shows_odds": self.shows_odds,
        }

    @property
    def outcome(self) -> Outcome | None:
        return Outcome(True, "The purse is full", self._takings) if self.purse >= FULL_PURSE else None

    @property
    def score(self) -> Score | None:
        return Score("Purse", (-self.purse, self.last_paid_round), self._takings) if self.purse else None

    @property
    def is_assisted(self) -> bool:
        """For good, since a level gained with help would raise what later rounds pay."""
        return self.has_seen_odds

    @property
    def _takings(self) -> str:
        return f"{plural(self.purse, 'coin')} in {plural(self.last_paid_round, 'round')}"

    def _play_round(self, move: Move) -> None:
        if isinstance(move, Turn):
            _check_cards([move.card])
            self.round.turn(move.card)
        elif isinstance(move, TurnLine):
            self._turn_line(move.line)
        elif isinstance(move, Memo):
            _check_cards(move.cards)
            if move.value not in VALUES:
                raise RefusedMoveError("a memo is 1, 2, 3, or 0 for a bomb")
            self.round.mark(move.cards, move.value)
        else:
            self.round.is_collected = True

    def _turn_line(self, line: int) -> None:
        if line not in range(len(LINES)):
            raise InvalidCellError(f"the lines are numbered from 0 to {len(LINES) - 1}")
        if clues_of(self.round.cards)[line].bombs:
            raise RefusedMoveError("only a line with no bombs can be turned all at once")
        for card in LINES[line]:
            if not self.round.ending:
                self.round.turn(card)

    def _settle(self, ending: Ending) -> None:
        self.streak = next_streak(self.streak, ending, self.round.safe_cards)
        if self.round.payout:
            self.purse = min(FULL_PURSE, self.purse + self.round.payout)
            self.last_paid_round = self.round_number

    def _deal(self) -> None:
        ending = self.round.ending
        if not ending:
            raise RefusedMoveError("finish this round first, or collect")
        level, _ = next_level(self.round.level, ending, self.round.safe_cards, self.streak)
        self.round_number += 1
        self.round = _dealt(self.seed, self.round_number, level)


def _dealt(seed: int, round_number: int, level: int) -> Round:
    return Round(level, deal(level, Rng(seed << 32 | round_number)))


def _check_cards(cards: list[int]) -> None:
    if any(card not in range(CARDS) for card in cards):
        raise InvalidCellError(f"the cards are numbered from 0 to {CARDS - 1}")
