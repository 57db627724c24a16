"""Which cells could tell two arrangements of mines apart."""

from librt.vecs import vec
from mypy_extensions import i64


def walls_of(steps: vec[vec[i64]], first: vec[i64], second: vec[i64]) -> vec[i64]:
    """The other cells whose number would change if the mines moved from `first` to as many in `second`."""
    change: dict[int, int] = {}
    for place in range(len(first)):
        for step in steps[first[place]]:
            change[first[place] + step] = change.get(first[place] + step, 0) + 1
        for step in steps[second[place]]:
            change[second[place] + step] = change.get(second[place] + step, 0) - 1
    for place in range(len(first)):
        change[first[place]] = change[second[place]] = 0
    return vec[i64]([cell for cell in change if change[cell]])
