"""Puts written examples among unrelated sentences, as a long document's second pass sees them."""

import random

from ..text.sentences import find_sentences
from .written import Written, parse_written

_MOST = 3
"""Sentences on each side."""


def padded(text: str, rng: random.Random) -> str:
    """The same examples, with sentences from the others before and after each passage."""
    passages = {w.passage for w in parse_written(text) if isinstance(w, Written)}
    prose = sorted(passage for passage in passages if "\n" not in passage)
    sentences = [sentence.of(passage) for passage in prose for sentence in find_sentences(passage)]

    def surrounded(passage: str) -> str:
        before, after = (rng.choices(sentences, k=rng.randint(0, _MOST)) for _ in range(2))
        return "\\n".join(filter(None, (" ".join(before), passage, " ".join(after))))

    return "\n".join(
        f"P {surrounded(line[2:])}" if line.startswith("P ") and sentences else line
        for line in text.splitlines()
    )
