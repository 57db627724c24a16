"""The rules: what a move does, and what happens by itself each turn."""

from dataclasses import dataclass, field
from itertools import product

from demine.errors import RefusedMoveError
from demine.relatives.vines.folk import MOST_CARROTS, MOST_FLAGS, Errand, Event, Gardener, Secret, somewhere
from demine.relatives.vines.ground import (
    EMPTY,
    SEED,
    SPOILT,
    ZERO,
    Chunk,
    Ground,
    Spot,
    around,
    chance,
    chunk_of,
)

SEED_FINE = 10
FLAG_PRICE = 50
CARROT_PRICE = 5
DIGS_TO_A_CARROT = 12
FARMER_STEPS = range(4, 10)
RABBIT_STEPS = range(4, 13)
TIDYING_STEPS = range(3, 6)
LIFTING_TURNS = 3
INSPECTING_TURNS = 4
FINDING_TURNS = 30
NEIGHBOR_REACH = 12
ACTIVE_TURNS = 60
CLEARING = range(-4, 5)


@dataclass
class Changes:
    """What has happened since it was last asked."""

    chunks: dict[Chunk, bytearray] = field(default_factory=dict)
    errands: dict[Spot, Errand | None] = field(default_factory=dict)
    players: set[int] = field(default_factory=set)
    events: list[Event] = field(default_factory=list)


class World:
    """`players` must hold everyone who has an errand under way. A refused move changes nothing.

    A move that another player has made pointless does nothing, and is not refused.
    """

    def __init__(self, seed: int, ground: Ground, turn: int = 0, errands: tuple[Errand, ...] = ()) -> None:
        self.ground = ground
        self.turn = turn
        self.players: dict[int, Gardener] = {}
        self.errands: dict[Spot, Errand] = {}
        self._seed = seed
        self._errands_by_chunk: dict[Chunk, dict[Spot, Errand]] = {}
        # Until which turn nothing is planted in a cell that has been found empty.
        self._vouched: dict[Spot, int] = {}
        self._changes = Changes()
        for errand in errands:
            self._send(errand)

    def begin(self) -> None:
        """Give a new field a clearing to start from."""
        for x, y in product(CLEARING, CLEARING):
            if self.ground[x, y] == EMPTY and not self.ground.number((x, y)):
                self.ground.open((x, y), ())

    def take_changes(self) -> Changes:
        changes, self._changes = self._changes, Changes()
        changes.chunks = self.ground.take_changes()
        return changes

    def errands_in(self, chunk: Chunk) -> list[Errand]:
        return list(self._errands_by_chunk.get(chunk, {}).values())

    def dig(self, player: Gardener, spot: Spot) -> None:
        self._work(player, spot)
        self._dig(player, spot, [spot])

    def chord(self, player: Gardener, spot: Spot) -> None:
        """Dig around a number whose seeds are all flagged or dug up."""
        self._work(player, spot)
        if self.ground[spot] - ZERO == sum(near in self.errands for near in around(spot)):
            self._dig(player, spot, around(spot))

    def flag(self, player: Gardener, spot: Spot) -> None:
        """Plant a flag, or take back one's own that has only just been planted."""
        errand = self.errands.get(spot)
        if errand and errand.is_flag and errand.owner == player.id:
            if self.turn >= errand.started + LIFTING_TURNS:
                raise RefusedMoveError("it is too late to take that flag back: the farmer is on the way")
            player.flags += 1
            self._end(errand)
            self._tell(Event("lifted", spot, player.id))
        elif self._is_workable(spot):
            if not player.flags:
                raise RefusedMoveError(f"you have no flag left; a new one costs {FLAG_PRICE} points")
            player.flags -= 1
            # Planting again at once brings the same race, so a rabbit cannot be shaken off that way.
            rng = chance(self._seed, "race", *spot, player.id, player.races)
            farmer, rabbit = somewhere(rng, FARMER_STEPS), somewhere(rng, RABBIT_STEPS)
            self._send(Errand(spot, player.id, True, self.turn, farmer, rabbit))
            self._tell(Event("planted", spot, player.id))
        self._work(player, spot)

    def inspect(self, player: Gardener, spot: Spot) -> None:
        """The answer comes some turns later, unless the player works at another cell first."""
        self._work(player, spot)
        if self._is_workable(spot):
            player.inspecting_until = self.turn + INSPECTING_TURNS

    def throw_carrot(self, player: Gardener, spot: Spot | None) -> None:
        """At the rabbit that makes for anyone's flag, or else at the first that would take one of theirs."""
        if spot is None:
            threatened = (
                each for each in self.errands.values() if each.owner == player.id and each.rabbit_wins
            )
            errand = min(threatened, key=lambda each: (each.due, each.spot), default=None)
        else:
            errand = self.errands.get(spot)
        if errand is None or not errand.rabbit_wins:
            flag = "a flag of yours" if spot is None else "that flag"
            raise RefusedMoveError(f"no rabbit will reach {flag} before the farmer")
        if not player.roots:
            raise RefusedMoveError(f"you have no carrot; dig one up, or buy one for {CARROT_PRICE} points")
        player.roots -= 1
        errand.rabbit = None
        self._send(errand)
        self._tell(Event("fed", errand.spot, player.id))
        self._count_move(player)

    def buy_flag(self, player: Gardener) -> None:
        planted = sum(each.is_flag and each.owner == player.id for each in self.errands.values())
        if player.flags + planted >= MOST_FLAGS:
            raise RefusedMoveError(f"you have all {MOST_FLAGS} flags")
        self._charge(player, "a flag", FLAG_PRICE)
        player.flags += 1

    def buy_carrot(self, player: Gardener) -> None:
        if player.roots >= MOST_CARROTS:
            raise RefusedMoveError(f"you cannot carry more than {MOST_CARROTS} carrots")
        self._charge(player, "a carrot", CARROT_PRICE)
        player.roots += 1

    def recall_errands(self, player: Gardener) -> None:
        """Take up their flags, and tidy their spoilt seeds at once, so that nothing waits on them."""
        for errand in [each for each in self.errands.values() if each.owner == player.id]:
            if errand.is_flag:
                self._end(errand)
            else:
                self._arrive(errand)

    def advance(self) -> None:
        """One turn: every farmer and rabbit takes a step."""
        self.turn += 1
        self._vouched = {spot: until for spot, until in self._vouched.items() if until > self.turn}
        for spot in sorted(spot for spot, errand in self.errands.items() if errand.due <= self.turn):
            self._arrive(self.errands[spot])
        for player in self.players.values():
            if player.inspecting_until is not None and player.inspecting_until <= self.turn:
                self._report(player)

    def _is_workable(self, spot: Spot) -> bool:
        return spot not in self.errands and self.ground[spot] in (EMPTY, SEED)

    def _count_move(self, player: Gardener) -> None:
        player.moves += 1
        self._changes.players.add(player.id)

    def _work(self, player: Gardener, spot: Spot) -> None:
        player.x, player.y = spot
        player.worked, player.inspecting_until = self.turn, None
        self._count_move(player)

    def _charge(self, player: Gardener, ware: str, price: int) -> None:
        if player.points < price:
            raise RefusedMoveError(f"{ware} costs {price} points, and you have {player.points}")
        player.earn(-price)
        self._count_move(player)

    def _dig(self, player: Gardener, origin: Spot, spots: list[Spot]) -> None:
        holes = 0
        for spot in filter(self._is_workable, spots):
            if self.ground[spot] == EMPTY:
                # What a zero clears is not paid for, or digging blind would beat thinking.
                self.ground.open(spot, self.errands)
                holes += 1
                continue
            self.ground[spot] = SPOILT
            farmer = somewhere(chance(self._seed, "tidy", *spot, self.turn), TIDYING_STEPS)
            self._send(Errand(spot, player.id, False, self.turn, farmer, None))
            self._tell(Event("spoilt", spot, player.id, player.earn(-SEED_FINE)))
        if not holes:
            return
        self._tell(Event("dug", origin, player.id, player.earn(holes), is_private=True))
        luck = chance(self._seed, "root", player.id, player.moves)
        if player.roots < MOST_CARROTS and not luck.below(DIGS_TO_A_CARROT):
            player.roots += 1
            self._tell(Event("carrot", origin, player.id, is_private=True))

    def _arrive(self, errand: Errand) -> None:
        spot, owner = errand.spot, self.players[errand.owner]
        self._end(errand)
        owner.races += errand.is_flag
        if errand.rabbit_wins or self.ground[spot] == EMPTY:
            self._tell(Event("eaten" if errand.rabbit_wins else "bare", spot, owner.id))
            return
        rng = chance(self._seed, "arrival", *spot, self.turn)
        if errand.is_flag:
            self._pay(owner, spot, owner.level + rng.below(3 * owner.level + 1))
        else:
            self._tell(Event("tidied", spot, owner.id))
        self.ground.replant(spot, rng, lambda bed: bed in self.errands or bed in self._vouched)

    def _pay(self, owner: Gardener, spot: Spot, pay: int) -> None:
        level = owner.level
        owner.flags += 1
        owner.harvests += 1
        self._tell(Event("harvested", spot, owner.id, owner.earn(pay)))
        if owner.level > level:
            self._tell(Event("level", spot, owner.id, owner.level, is_private=True))
        for other in self.players.values() if pay // 2 else ():
            is_near = abs(other.x - spot[0]) <= NEIGHBOR_REACH and abs(other.y - spot[1]) <= NEIGHBOR_REACH
            if is_near and other is not owner and self.is_active(other):
                self._tell(Event("shared", spot, other.id, other.earn(pay // 2), is_private=True))

    def is_active(self, player: Gardener) -> bool:
        return player.worked is not None and self.turn - player.worked <= ACTIVE_TURNS

    def _report(self, player: Gardener) -> None:
        player.inspecting_until = None
        finding: Secret = "unsure"
        if chance(self._seed, "inspection", player.id, player.moves).below(2):
            finding = "seed" if self.ground[player.spot] in (SEED, SPOILT) else "empty"
            self._vouched[player.spot] = self.turn + FINDING_TURNS
        self._tell(Event(finding, player.spot, player.id, is_private=True))

    def _send(self, errand: Errand) -> None:
        self.errands[errand.spot] = self._changes.errands[errand.spot] = errand
        self._errands_by_chunk.setdefault(chunk_of(errand.spot), {})[errand.spot] = errand

    def _end(self, errand: Errand) -> None:
        chunk = chunk_of(errand.spot)
        del self.errands[errand.spot], self._errands_by_chunk[chunk][errand.spot]
        if not self._errands_by_chunk[chunk]:
            del self._errands_by_chunk[chunk]
        self._changes.errands[errand.spot] = None

    def _tell(self, event: Event) -> None:
        self._changes.players.add(event.player)
        self._changes.events.append(event)
