"""Random numbers that are the same on every machine, build and Python version."""

import secrets
from hashlib import sha256
from typing import Final

from mypy_extensions import i64

MASK: Final = 0xFFFFFFFF
# As many as survive a trip through any JSON reader.
SEED_BITS: Final = 53


def fresh_seed() -> int:
    """The seed of a game for which none was given."""
    return secrets.randbits(SEED_BITS)


def _rotate(word: i64, bits: i64) -> i64:
    return (word << bits | word >> (32 - bits)) & MASK


class Rng:
    """Blackman and Vigna's xoshiro128**. Its 32-bit words keep every product below 2^63."""

    def __init__(self, seed: int) -> None:
        digest = sha256(hex(seed).encode()).digest()
        self.a: i64 = int.from_bytes(digest[0:4])
        self.b: i64 = int.from_bytes(digest[4:8])
        self.c: i64 = int.from_bytes(digest[8:12])
        self.d: i64 = int.from_bytes(digest[12:16])

    def word(self) -> i64:
        result = _rotate(self.b * 5 & MASK, 7) * 9 & MASK
        shifted = self.b << 9 & MASK
        self.c ^= self.a
        self.d ^= self.b
        self.b ^= self.c
        self.a ^= self.d
        self.c ^= shifted
        self.d = _rotate(self.d, 11)
        return result

    def below(self, bound: i64) -> i64:
        """A uniform whole number from 0 to bound - 1, for a bound below 2^31."""
        while True:
            product = self.word() * bound
            # Rejecting the lowest remainders leaves every result equally likely.
            if product & MASK >= bound or product & MASK >= (MASK + 1) % bound:
                return product >> 32

    def fraction(self) -> float:
        """A uniform number from 0 up to, but not including, 1."""
        return float(self.word() << 21 | self.word() >> 11) / 9007199254740992.0
