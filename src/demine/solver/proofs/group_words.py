"""The words for a proof by groups."""

from collections.abc import Iterator

from demine.board.checks import plural
from demine.reason import GroupName, Reason, Words, joined, strung
from demine.solver.proofs.arguments import TOTAL, Bound
from demine.solver.proofs.phrases import Phrases
from demine.solver.steps import Group

ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"


class GroupWords:
    def __init__(self, say: Phrases, root: Bound) -> None:
        self.say, self.root = say, root
        *self.bounds, _ = root.walk()
        self.places = {bound.need.clue: place for place, bound in enumerate(self.bounds)}

    def groups(self) -> tuple[Group, ...]:
        return tuple(
            Group(
                _ordinal(self.places[bound.need.clue] + 1),
                tuple(sorted(bound.cells)),
                bound.amount if bound.at_least or bound.is_exact() else 0,
                bound.amount if not bound.at_least or bound.is_exact() else len(bound.cells),
            )
            for bound in self.bounds
        )

    def conclusion(self) -> Iterator[Words]:
        say, root = self.say, self.root
        yield from self._introductions()
        yield say.needs(root.need, and_where=root.at_least)
        yield self._takings(root, with_loose=False)
        if root.need.clue == TOTAL:
            verdict = say.all_others(root.loose, "outside the groups", root.at_least)
        else:
            verdict = say.are_mines(root.loose) if root.at_least else say.are_safe(root.loose)
        if root.at_least:
            rest = len(root.loose)
            yield f"that leaves {plural(rest, 'mine')} and only {plural(rest, 'other place')}, so " + verdict
        elif root.need.clue == TOTAL:
            yield "that leaves no mine for anywhere else, so " + verdict
        else:
            yield "that is all it needs, so " + verdict

    def contradiction(self) -> Iterator[Words]:
        say, root, need = self.say, self.root, self.root.need
        yield from self._introductions()
        if need.mines < 0 and need.clue == TOTAL:
            total = say.position.board.mines or 0
            yield f"but that makes {plural(total - need.mines, 'mine')}, and the board has only {total:,}"
        elif need.mines < 0:
            has = say.number(need.clue) + " has " + say.mines_at(need.found)
            yield "but then " + has + ", which is too many"
        elif not root.parts:
            room = "only " + say.cells(need.cells) + " can" if need.cells else "no place is left to"
            them = "it" if need.mines == 1 else "them"
            yield "but " + say.needs(need, and_where=True) + ", and " + room + f" hold {them}"
        else:
            yield "but " + say.needs(need, and_where=root.at_least)
            yield self._takings(root, root.at_least) + f", which is too {'few' if root.at_least else 'many'}"

    def _introductions(self) -> Iterator[Words]:
        say = self.say
        for bound in self.bounds:
            counts_places = bound.at_least or bound.is_exact()
            needs = say.needs(bound.need, and_where=counts_places)
            where = say.among(bound.amount, bound.cells) + " (the " + self._name(bound, " group") + ")"
            share = f"{_limit([bound])} {bound.amount} {'must' if counts_places else 'can'} be " + where
            if bound.parts or (bound.at_least and bound.loose):
                yield needs
                yield self._takings(bound, bound.at_least) + ", so " + share
            elif bound.need.clue == TOTAL:
                yield needs
                yield "so " + share
            else:
                yield needs + ", so " + share if bound.loose else needs + ", which must be " + where

    def _takings(self, bound: Bound, with_loose: bool) -> Reason:
        """How many of a need's mines lie in its groups and, if asked, in its other cells."""
        parts, loose = bound.parts, bound.loose if with_loose else ()
        shares: list[Words] = []
        if bound.need.clue != TOTAL:
            shares += [f"{_limit([part])} {part.amount} from " + self._called([part]) for part in parts]
            shares += [f"at most {len(loose)} from " + self.say.cells(loose)] if loose else []
            return "it gets " + joined(shares)
        got, limit = sum(part.amount for part in parts), _limit(list(parts))
        if len(parts) == 1:
            shares.append(self._called(list(parts)) + f" holds {limit} {got}")
        elif parts:
            total = f"{' + '.join(str(part.amount) for part in parts)} = {got:,}"
            shares.append(self._called(list(parts)) + f" share no cell, so they hold {limit} {total}")
        if loose:
            shares.append(f"the {plural(len(loose), 'other place')} can hold at most {len(loose):,}")
        return strung(shares, ", and ")

    def _called(self, parts: list[Bound]) -> Words:
        if len(parts) == 1:
            return "the " + self._name(parts[0], " group")
        if len(parts) == len(self.bounds):
            return f"the {len(parts):,} groups"
        return "the " + joined([self._name(part) for part in parts]) + " groups"

    def _name(self, bound: Bound, noun: str = "") -> Reason:
        place = self.places[bound.need.clue]
        return Reason.of(GroupName(_ordinal(place + 1) + noun, place, tuple(sorted(bound.cells))))


def _limit(bounds: list[Bound]) -> str:
    if all(bound.is_exact() for bound in bounds):
        return "exactly"
    return "at least" if bounds[0].at_least else "at most"


def _ordinal(number: int) -> str:
    if number <= len(ORDINALS):
        return ORDINALS[number - 1]
    ending = "th" if number // 10 % 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
