"""Sends weights to other processes as plain bytes."""

import pickle
from typing import Any


class PickledWhole:
    """`multiprocessing` would give each tensor a file of its own in `/dev/shm`. That is more
    descriptors than a fork server takes, and more memory than Docker allows there.

    The object must not refer to itself, as a Thinc model does unless it is given an `init`.
    """

    def __getstate__(self) -> bytes:
        return pickle.dumps(super().__getstate__())

    def __setstate__(self, data: bytes) -> None:
        state: Any = pickle.loads(data)
        # A class with slots, such as Thinc's `Model`, has a dict of those too.
        for part in state if isinstance(state, tuple) else [state]:
            for name, value in part.items():
                setattr(self, name, value)
