"""The best chords among some candidates, by deciding each in turn and keeping the states that can win."""

from collections.abc import Callable
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from demine.game.clicks.candidates import Candidate
from demine.game.clicks.stages import Stage, Stages
from demine.solver.budget import Budget

STEPS_A_STAGE: Final = 5000
STEPS_A_STATE: Final = 100
STEPS_A_COMPARISON: Final = 12
PLACE_BITS: Final = 20


@mypyc_attr(acyclic=True)
class _State:
    """All that the chords chosen so far mean for those to come.

    `clicks` includes one to start each part, which comes off again when two parts are joined. A lone cell is
    paid for when it leaves play unopened. `parts` holds the ports of each part that can still grow.
    """

    def __init__(self, clicks: i64, marks: i64, parts: vec[i64], trail: i64, has_chorded: bool) -> None:
        self.clicks = clicks
        self.marks = marks
        self.parts = parts
        self.trail = trail
        self.has_chorded = has_chorded


class Choice:
    def __init__(self, chords: list[int], is_best: bool) -> None:
        self.chords: Final = chords
        self.is_best: Final = is_best


def sweep(
    order: list[Candidate], width: i64, must_prove: bool, budget: Budget, progress: Callable[[], None]
) -> Choice | None:
    """Keeps the `width` cheapest states at most, and gives up sooner than drop one if it `must_prove`.

    None too if the budget runs out, or more is in play than a state can hold.
    """
    stages = Stages(order)
    states = [_State(0, 0, vec[i64](), -1, False)]
    # Each chord that a state has made, followed by the place here of the one before it.
    trails = vec[i64]()
    is_best = True
    for candidate in order:
        stage = stages.next(candidate)
        if stage is None or not budget.spend(STEPS_A_STAGE + 2 * STEPS_A_STATE * len(states)):
            return None
        states = _undominated(_successors(states, stage), stage, width + 1, budget)
        if len(states) > width:
            is_best = False
            states.pop()
        if budget.left < 0 or (must_prove and not is_best):
            return None
        for state in states:
            if state.has_chorded:
                trails = append(append(trails, stage.cell), state.trail)
                state.trail = len(trails) - 2
        progress()
    chords: list[int] = []
    trail = states[0].trail
    while trail >= 0:
        chords.append(trails[trail])
        trail = trails[trail + 1]
    return Choice(chords, is_best)


def _count(bits: i64) -> i64:
    count: i64 = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


def _successors(states: list[_State], stage: Stage) -> list[_State]:
    following = []
    for state in states:
        parts = state.parts
        if stage.new_hubs or stage.hub_ports:
            parts = _with_hubs(parts, stage)
        without, beside = vec[i64](capacity=len(parts)), vec[i64](capacity=len(parts) + 1)
        joined = stage.reaches
        cost = 2 + _count(stage.mines & ~state.marks)
        for part in parts:
            kept = part & stage.kept_ports
            if part & stage.joined_by:
                joined |= part
                cost -= 1
            elif kept:
                beside = append(beside, kept)
            if kept:
                without = append(without, kept)
        if joined & stage.kept_ports:
            beside = append(beside, joined & stage.kept_ports)
        unopened = _count(stage.closing_lone & ~state.marks)
        following.append(_State(state.clicks + unopened, state.marks, without, state.trail, False))
        marks = state.marks | stage.mines | stage.lone
        following.append(_State(state.clicks + cost, marks, beside, state.trail, True))
    for state in following:
        state.marks &= stage.kept_marks
        for alike in stage.alike:
            _standardize(state, alike & stage.mines_in_play, alike & ~stage.mines_in_play)
    return following


def _with_hubs(parts: vec[i64], stage: Stage) -> vec[i64]:
    parts = parts[:]
    for hub in stage.new_hubs:
        parts = append(parts, hub)
    for hub, ports in stage.hub_ports:
        for place in range(len(parts)):
            if parts[place] & hub:
                parts[place] |= ports
    return parts


def _standardize(state: _State, mines: i64, lone: i64) -> None:
    """Write marks that are alike in one way. A missing flag and a shut cell cost one click, come what may."""
    unflagged, shut = _count(mines & ~state.marks), _count(lone & ~state.marks)
    certain = min(unflagged, shut)
    state.clicks += certain
    state.marks &= ~(mines | lone)
    for _ in range(unflagged - certain):
        mines &= mines - 1
    for _ in range(shut - certain):
        lone &= lone - 1
    state.marks |= mines | lone


def _undominated(states: list[_State], stage: Stage, most: i64, budget: Budget) -> list[_State]:
    """The cheapest first, without any that an earlier one is sure to do as well as."""
    keys: list[int] = []
    for place in range(len(states)):
        state = states[place]
        ports: i64 = 0
        for part in state.parts:
            ports += _count(part)
        rank = ((state.clicks << 6) - _count(state.marks) << 10) - ports
        keys.append(rank << PLACE_BITS | place)
    keys.sort()
    kept: list[_State] = []
    # Beside each kept state, so that most comparisons read only these.
    clicks, lacks = vec[i64](), vec[i64]()
    for key in keys:
        state = states[key & (1 << PLACE_BITS) - 1]
        other = len(kept) - 1
        steps: i64 = 0
        marks, cost = state.marks, state.clicks
        while other >= 0:
            spare = cost - clicks[other]
            missing = marks & lacks[other]
            while missing and spare >= 0:
                missing &= missing - 1
                spare -= 1
            if spare >= 0:
                steps += STEPS_A_COMPARISON
                if _joins_as_well(kept[other], state, spare, stage):
                    break
            other -= 1
        if other < 0:
            kept.append(state)
            clicks, lacks = append(clicks, state.clicks), append(lacks, ~state.marks)
        if not budget.spend(steps + len(kept) - other) or len(kept) == most:
            break
    return kept


def _joins_as_well(rival: _State, state: _State, spare: i64, stage: Stage) -> bool:
    """Whether joining the state's parts later can save at most `spare` clicks more than the rival's.

    The rival loses at most one for each part of its own that must stand in for a second of the state's,
    and one for each group of touching ports that it lacks. A port is free if chording there makes up for
    it, by opening a cell that the rival was charged for or needing a flag that only the rival has placed.
    """
    offsets = (state.marks ^ rival.marks) & (state.marks ^ stage.mines_in_play)
    theirs = rival.parts
    used: i64 = 0
    for part in state.parts:
        for place in range(len(theirs)):
            if not part & ~theirs[place] and not used >> place & 1:
                used |= 1 << place
                part = 0
                break
        if not part:
            continue
        for place in range(len(theirs)):
            if part & theirs[place]:
                spare -= used >> place & 1
                used |= 1 << place
                part &= ~theirs[place]
        while part and spare >= 0:
            port = int(part).bit_length() - 1
            part ^= 1 << port
            offset = offsets & stage.marks_of[port]
            if offset:
                offsets ^= offset & -offset
                continue
            spare -= 1
            touching = part & stage.joins_of[port]
            while touching:
                port = int(touching).bit_length() - 1
                part ^= 1 << port
                touching &= stage.joins_of[port]
        if spare < 0:
            return False
    return True
