from demine.board.rng import Rng


def test_it_is_xoshiro128_star_star():
    """The reference implementation's first outputs from the state 1, 2, 3, 4."""
    rng = Rng(0)
    rng.a, rng.b, rng.c, rng.d = 1, 2, 3, 4
    assert [rng.word() for _ in range(6)] == [11520, 0, 5927040, 70819200, 2031721883, 1637235492]
