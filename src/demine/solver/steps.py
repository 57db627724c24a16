"""A step of reasoning, as callers see it."""

from dataclasses import dataclass, field
from enum import StrEnum

from demine.reason import NO_REASON, Reason


class Technique(StrEnum):
    """The kinds of step, easiest first. `GIVEN` only lists the position's known mines."""

    GIVEN = "given"
    ONE_NUMBER = "one-number"
    TWO_NUMBERS = "two-numbers"
    SEVERAL_NUMBERS = "several-numbers"
    MINE_TOTAL = "mine-total"


@dataclass(frozen=True, slots=True)
class Group:
    """Cells that a step's text shows to hold from `fewest` to `most` mines."""

    name: str
    """What the text calls the group, such as "second"; "" where it needs no name."""
    cells: tuple[int, ...]
    fewest: int
    most: int


@dataclass(frozen=True, slots=True)
class Step:
    """Cells that follow from the numbers in `clues`, the earlier steps and, if it says so, the mine total."""

    safe: tuple[int, ...]
    mines: tuple[int, ...]
    clues: tuple[int, ...]
    uses_mine_count: bool
    technique: Technique
    text: str
    pattern: str | None = None
    """One of "1-1", "1-2", "1-2-1" and "1-2-2-1", where it occurs."""
    groups: tuple[Group, ...] = ()
    parts: Reason = field(default=NO_REASON, repr=False, compare=False)
    """The text again, with its references to cells and groups."""


def step_json(step: Step) -> dict[str, object]:
    return {
        "safe": list(step.safe),
        "mines": list(step.mines),
        "clues": list(step.clues),
        "uses_mine_count": step.uses_mine_count,
        "technique": step.technique.value,
        "text": step.text,
        "pattern": step.pattern,
        "groups": [_group_json(group) for group in step.groups],
    }


def _group_json(group: Group) -> dict[str, object]:
    return {"name": group.name, "cells": list(group.cells), "fewest": group.fewest, "most": group.most}
