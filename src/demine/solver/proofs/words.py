"""Putting a deduction into words that can be checked against the board, sentence by sentence.

The functions here and in `group_words` yield sentences without their capital and full stop.
"""

from collections.abc import Iterator

from demine.board.checks import plural
from demine.board.position import Position
from demine.reason import Reason, Words, joined, sentences
from demine.solver.proofs.arguments import (
    TOTAL,
    Bound,
    Cells,
    Deduction,
    Link,
    Need,
    Pair,
    Refutation,
    Single,
    Split,
    Supposition,
)
from demine.solver.proofs.group_words import GroupWords
from demine.solver.proofs.phrases import MOST_OTHERS_NAMED, Phrases, is_or_are
from demine.solver.steps import Group, Step, Technique


def technique_of(deduction: Deduction) -> Technique:
    if deduction.uses_total():
        return Technique.MINE_TOTAL
    by_count = {1: Technique.ONE_NUMBER, 2: Technique.TWO_NUMBERS}
    return by_count.get(len(deduction.needs), Technique.SEVERAL_NUMBERS)


def step_of(position: Position, deduction: Deduction) -> Step:
    argument, say = deduction.argument, Phrases(position)
    pattern: str | None = None
    groups: tuple[Group, ...] = ()
    if isinstance(argument, Single):
        said = _single(say, argument.need, argument.need.cells)
    elif isinstance(argument, Pair):
        shared, count = argument.giver.cells & argument.taker.cells, argument.giver.mines
        said, pattern = _pair(say, argument), argument.pattern
        groups = (Group("", tuple(sorted(shared)), count, count),)
    elif isinstance(argument, Bound):
        words = GroupWords(say, argument)
        said, groups = words.conclusion(), words.groups()
    else:
        said = _supposition(say, argument)
    parts = sentences((*_walls(say, deduction.walled_in), *said))
    return Step(
        tuple(sorted(argument.safe)),
        tuple(sorted(argument.mines)),
        tuple(sorted(need.clue for need in deduction.needs if need.clue != TOTAL)),
        deduction.uses_total(),
        technique_of(deduction),
        parts.text,
        pattern,
        groups,
        parts,
    )


def given_step(position: Position) -> Step:
    mines = tuple(sorted(position.known_mines))
    parts = sentences(["the board already shows " + Phrases(position).mines_at(mines)])
    return Step((), mines, (), False, Technique.GIVEN, parts.text, parts=parts)


def _walls(say: Phrases, walled: Cells) -> Iterator[Words]:
    if walled:
        state = say.cells(walled) + f" {is_or_are(len(walled))} walled in by mines"
        yield state + f", so only the total can tell about {'it' if len(walled) == 1 else 'them'}"


def _single(say: Phrases, need: Need, cells: Cells) -> Iterator[Words]:
    if need.clue == TOTAL:
        yield say.needs(need, and_where=need.mines > 0)
        verdict = say.all_others(cells, "that remain", need.mines > 0)
        places = f"only {plural(need.mines, 'place')} {is_or_are(need.mines)} left for "
        yield (f"{places}{'it' if need.mines == 1 else 'them'}, so " if need.mines else "so ") + verdict
    elif need.mines and (need.found or need.cleared):
        yield say.needs(need, and_where=True)
        yield f"it has only {plural(need.mines, 'place')} left, so " + say.are_mines(need.cells)
    elif need.mines:
        room = plural(need.mines, "covered neighbour")
        yield say.needs(need) + f" and has only {room}, so " + say.are_mines(need.cells)
    elif need.found:
        its = "its mine" if len(need.found) == 1 else f"its {len(need.found)} mines"
        has = say.number(need.clue) + f" already has {its}, at " + say.cells(need.found)
        yield has + ", so " + say.are_safe(cells)
    else:
        yield say.number(need.clue) + " touches no mine, so " + say.are_safe(cells)


def _pair(say: Phrases, pair: Pair) -> Iterator[Words]:
    giver, taker = pair.giver, pair.taker
    shared, count = giver.cells & taker.cells, giver.mines
    there = say.among(count, shared)
    if not pair.mines:
        yield say.needs(taker, and_where=True) + ", which must be " + there
        yield say.needs(giver)
        those = "both of those cells" if len(shared) == 2 else "all of those cells"
        yield f"it touches {those} and gets all it needs there, so " + say.are_safe(pair.safe)
    else:
        if pair.safe:
            yield say.needs(giver) + f", so at most {count} can be " + there
        else:
            yield say.needs(giver, and_where=True) + ", which must be " + there
        yield say.needs(taker, and_where=True)
        room = f"has only {plural(len(pair.mines), 'other place')}"
        gets = f"gets {'at most' if pair.safe else 'only'} {count} from those cells"
        yield f"it {gets} and {room}, so " + say.are_mines(pair.mines)
        if pair.safe:
            yield f"the other {'mine' if count == 1 else f'{count} mines'} must then be " + there
            yield "that is all that " + say.number(giver.clue) + " needs, so " + say.are_safe(pair.safe)
    if pair.pattern:
        reduced = "counting only the mines still needed, " if any(need.found for need in pair.row) else ""
        places = say.cells([need.clue for need in pair.row])
        subject = "this is" if len(pair.row) == 2 else "the numbers at " + places + " make"
        yield reduced + subject + f" the {pair.pattern} pattern"


def _supposition(say: Phrases, proof: Supposition) -> Iterator[Words]:
    safe, mine = say.are_safe({proof.cell}), say.are_mines({proof.cell})
    yield "suppose " + (safe if proof.is_mine else mine)
    yield from _refutation(say, proof.refutation, "")
    start = "so " if isinstance(proof.refutation.end, Split) else "that cannot be, so "
    yield start + (mine if proof.is_mine else safe)
    if proof.twins:
        yield "the same reasoning works for " + say.cells(proof.twins, most=MOST_OTHERS_NAMED)


def _refutation(say: Phrases, refutation: Refutation, case: str) -> Iterator[Words]:
    for place, link in enumerate(refutation.links):
        first, *rest = _link(say, link)
        comma = "," if Reason.of(first).text.startswith("with") else ""
        yield f"{'now' if place % 2 else 'then'}{comma} " + first
        yield from rest
    end = refutation.end
    if isinstance(end, Bound):
        yield from GroupWords(say, end).contradiction()
    elif isinstance(end, Split):
        yield "try " + say.cells({end.cell}) + " both ways"
        yield f"case {case}1: " + say.are_mines({end.cell})
        yield from _refutation(say, end.if_mine, f"{case}1.")
        yield f"case {case}2: " + say.are_safe({end.cell})
        yield from _refutation(say, end.if_safe, f"{case}2.")
        yield f"cases {case}1 and {case}2 both fail"
    else:
        names = ["the total" if need.clue == TOTAL else say.number(need.clue) for need in end.needs]
        yield "from here the cases are too many to write out, and each breaks " + joined(names, "or")


def _link(say: Phrases, link: Link) -> Iterator[Words]:
    if isinstance(link.argument, Pair):
        return _pair(say, link.argument)
    return _single(say, link.argument.need, link.cells)
