"""A game that has ended, and its result in figures and in words."""

from dataclasses import dataclass

from msgspec import Struct

from demine.app.words import UNRANKED_NAMES, seconds
from demine.game.game import Status
from demine.game.ranking import Entry
from demine.game.record import Record
from demine.storage.history import Placing


class ResultWords(Struct):
    verdict: str
    figures: str
    remark: str


class Result(Struct):
    id: int | None
    """In the history, once the game is saved."""
    ms: int
    bbbv: int
    solved_bbbv: int
    bbbv_per_second: float | None
    clicks: int
    no_flags: bool
    seed: str | None
    rank: int | None
    is_best: bool
    previous_best_ms: int | None
    words: ResultWords


@dataclass
class Ending:
    fingerprint: str
    entry: Entry
    record: Record
    placing: Placing | None = None
    """Known once the ending is in the history."""

    def result(self) -> Result:
        entry, placing, seed = self.entry, self.placing or Placing(), self.record.seed
        return Result(
            id=placing.id,
            ms=entry.ms,
            bbbv=entry.bbbv,
            solved_bbbv=entry.solved_bbbv,
            bbbv_per_second=entry.bbbv_per_second,
            clicks=entry.clicks,
            no_flags=entry.no_flags,
            seed=None if seed is None else str(seed),
            rank=placing.rank,
            is_best=placing.rank == 1,
            previous_best_ms=placing.previous_best_ms,
            words=_words(entry, placing),
        )


def _words(entry: Entry, placing: Placing) -> ResultWords:
    won, is_best = entry.status == Status.WON, placing.rank == 1
    verdict = "Lost after" if not won else "New best time:" if is_best else "Cleared in"
    figures = [f"3BV {entry.bbbv}" if won else f"3BV {entry.solved_bbbv} of {entry.bbbv}"]
    if entry.bbbv_per_second is not None:
        figures.append(f"{entry.bbbv_per_second:.2f} 3BV/s")
    if entry.clicks:
        figures.append(f"{entry.solved_bbbv / entry.clicks:.1%}\N{NO-BREAK SPACE}efficiency")
    remarks = []
    if entry.unranked:
        remarks.append(f"Unranked: {', '.join(UNRANKED_NAMES[why] for why in entry.unranked)}")
    if is_best:
        previous = placing.previous_best_ms
        remarks.append(
            "The first win on this board" if previous is None else f"The best was {seconds(previous)}"
        )
    elif placing.rank:
        remarks.append(f"Number {placing.rank} among the best times")
    if won and entry.no_flags:
        remarks.append("No flags")
    return ResultWords(f"{verdict} {seconds(entry.ms)}", " · ".join(figures), " · ".join(remarks))
