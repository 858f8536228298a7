"""Puts examples among unrelated sentences, as a long document does, or on a wrong passage."""

import random
from collections.abc import Iterator, Sequence

from ..examples import Grounding, TrainingExample
from ..text.sentences import find_sentences
from ..text.words import STOP_WORDS, stem, words
from .written import Written, parse_written

FEW, MANY = 3, 8
"""The most sentences on each side, as a long document's second pass sees them, and its first."""
_BREAKS = ("\\n\\n", "\\n", " ")


def padded(text: str, real: Sequence[str], most: int, rng: random.Random) -> str:
    """The same examples, each among sentences of the others or of `real` passages."""
    written = sorted({w.passage for w in parse_written(text) if isinstance(w, Written)})
    sources = (written, real) if most <= FEW else (real,)
    pools = [[p for p in pool if not set(p) & set("\n{}")] for pool in sources]
    pools = [pool for pool in pools if pool]

    def surrounded(passage: str) -> str:
        sizes = (rng.randint(0, most) for _ in range(2))
        before, after = (_excerpt(rng.choice(rng.choice(pools)), size, rng) for size in sizes)
        return rng.choice(_BREAKS).join(filter(None, (before, passage, after)))

    return "\n".join(
        f"P {surrounded(line[2:])}" if line.startswith("P ") and pools else line
        for line in text.splitlines()
    )


def unrelated(
    questions: Sequence[str], passages: Sequence[str], rng: random.Random
) -> Iterator[TrainingExample]:
    """Questions to decline: each on a passage that has under a third of its content words."""
    for question in questions if passages else ():
        size = rng.randint(2, rng.choice((FEW, 2 * MANY, 2 * MANY)))
        passage, wanted = _excerpt(rng.choice(passages), size, rng), _stems(question)
        if len(wanted) > 2 and 3 * len(wanted & _stems(passage)) < len(wanted):
            yield TrainingExample(question, passage, (Grounding("unanswerable", ()),))


def _excerpt(passage: str, size: int, rng: random.Random) -> str:
    sentences = find_sentences(passage)
    first = rng.randint(0, max(len(sentences) - size, 0))
    return " ".join(sentence.of(passage) for sentence in sentences[first : first + size])


def _stems(text: str) -> set[str]:
    found = (word.of(text).lower() for word in words(text))
    return {stem(word) for word in found if word[0].isalnum() and word not in STOP_WORDS}
