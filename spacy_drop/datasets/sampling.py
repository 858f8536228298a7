"""A fixed sample of a data set."""

import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, islice

from .items import Item


def sample(items: Sequence[Item], size: int) -> list[Item]:
    """The questions of a fixed choice of passages. Only the last one drawn can lose some.

    A size of 0 is all of them.
    """
    passages = defaultdict(list)
    for at, item in enumerate(items):
        passages[item.passage].append(at)
    drawn = random.Random(0).sample(list(passages.values()), len(passages))
    return [items[at] for at in sorted(islice(chain.from_iterable(drawn), size or None))]
