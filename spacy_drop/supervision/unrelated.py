"""Puts questions on passages about something else, to be declined."""

import random
from collections.abc import Iterator, Sequence

from ..examples import Grounding, TrainingExample
from ..text.sentences import find_sentences
from ..text.words import STOP_WORDS, stem, words

_MOST_SENTENCES = (3, 16, 16)


def unrelated(
    questions: Sequence[str], passages: Sequence[str], rng: random.Random
) -> Iterator[TrainingExample]:
    """Each question on a passage that has under a third of its content words."""
    for question in questions if passages else ():
        size = rng.randint(2, rng.choice(_MOST_SENTENCES))
        passage, wanted = _excerpt(rng.choice(passages), size, rng), content_stems(question)
        if len(wanted) > 2 and 3 * len(wanted & content_stems(passage)) < len(wanted):
            yield TrainingExample(question, passage, (Grounding("unanswerable", ()),))


def content_stems(text: str) -> set[str]:
    found = (word.of(text).lower() for word in words(text))
    return {stem(word) for word in found if word[0].isalnum() and word not in STOP_WORDS}


def _excerpt(passage: str, size: int, rng: random.Random) -> str:
    """A passage of several lines stays whole, and so keeps its tables and lists."""
    sentences = find_sentences(passage)
    if "\n" in passage or not sentences:
        return passage
    first = rng.randint(0, max(len(sentences) - size, 0))
    return passage[sentences[first].start : sentences[first : first + size][-1].end]
