"""The action space."""

from typing import Any

import numpy as np
from gymnasium.spaces import Discrete
from numpy.typing import NDArray


class Cells(Discrete):
    """A Discrete with the same samples. Gymnasium's own takes as long over a mask as four steps do."""

    def sample(self, mask: NDArray[Any] | None = None, probability: NDArray[Any] | None = None) -> np.int64:
        is_plain = type(mask) is np.ndarray and mask.dtype == np.int8 and mask.shape == (self.n,)
        if (
            mask is not None
            and is_plain
            and probability is None
            and not mask.tobytes().translate(None, b"\0\1")
        ):
            allowed = mask.view(np.bool_).nonzero()[0]
            if len(allowed):
                return np.int64(allowed[self.np_random.integers(len(allowed))])
        return super().sample(mask, probability)
