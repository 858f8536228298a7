"""Makes long documents out of short cases, to measure answering on them."""

import random
from collections.abc import Sequence
from dataclasses import replace

from ..datasets import Item


def buried(items: Sequence[Item], others: Sequence[Item], length: int) -> list[Item]:
    """Each passage as one paragraph among those of `others`, in at most `length` characters."""
    filler = sorted({item.passage for item in others})
    if not filler:
        raise ValueError("There are no passages to hide the cases among.")
    found = []
    for item in items:
        rng, paragraphs, size = random.Random(item.id), [], len(item.passage)
        while (size := size + len(paragraph := rng.choice(filler)) + 2) <= length:
            paragraphs.append(paragraph)
        paragraphs.insert(rng.randint(0, len(paragraphs)), item.passage)
        found.append(replace(item, passage="\n\n".join(paragraphs)))
    return found
