"""A shared field in play: its world, kept in step with its file."""

import secrets
from collections.abc import Container

from demine.relatives.vines.ground import Ground
from demine.relatives.vines.world import Changes, World
from demine.storage.fields import Account
from demine.storage.store import Store

SECRET_BITS = 128


class OpenField:
    """After a StorageError it must be closed. Opening it again goes back to what was last saved."""

    def __init__(self, store: Store, seed: int | None = None) -> None:
        self.store = store.open_field(seed)
        self.accounts: dict[int, Account] = {}
        self._amended: set[int] = set()
        self._saved_turn: int | None = None
        try:
            origin = self.store.origin()
            self._seed, turn = origin or (secrets.randbits(SECRET_BITS) if seed is None else seed, 0)
            self.world = World(self._seed, Ground(self._seed, self.store.chunk), turn, self.store.errands())
            for errand in self.world.errands.values():
                self.account(errand.owner)
            if origin is None:
                self.world.begin()
            self.save()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.store.close()

    def account(self, player: int) -> Account:
        if player not in self.accounts:
            self.accounts[player] = self.store.account(player)
            self.world.players[player] = self.accounts[player].gardener
        return self.accounts[player]

    def amend(self, player: int) -> Account:
        """An account whose name or receipts are about to change."""
        self._amended.add(player)
        return self.account(player)

    def save(self) -> Changes:
        """Write all that has changed in one transaction, and give it."""
        changes, turn = self.world.take_changes(), self.world.turn
        changes.players |= self._amended
        self._amended.clear()
        if changes.players or changes.chunks or changes.errands:
            origin = None if turn == self._saved_turn else (self._seed, turn)
            self.store.save(origin, changes, [self.accounts[player] for player in changes.players])
            self._saved_turn = turn
        return changes

    def remove(self, player: int) -> Changes:
        """Save, and then take a player off the field for good. The holes that they dug stay."""
        self.world.recall_errands(self.account(player).gardener)
        changes = self.save()
        self.store.delete_account(player)
        del self.accounts[player], self.world.players[player]
        return changes

    def forget_all_but(self, present: Container[int]) -> None:
        """Straight after a save, let go of the players who have left and have nothing more to come."""
        owners = {errand.owner for errand in self.world.errands.values()}
        for player, gardener in list(self.world.players.items()):
            if not (player in present or player in owners or self.world.is_active(gardener)):
                del self.accounts[player], self.world.players[player]
