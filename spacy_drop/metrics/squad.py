"""SQuAD's F1, which takes an answer as one bag of words."""

import string
from collections import Counter
from collections.abc import Iterable

_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLES = ("a", "an", "the")


def squad_f1(predicted: str, accepted: Iterable[str]) -> float:
    """Against the accepted answer that suits it best."""
    ours = _words(predicted)
    return max(
        2 * (ours & theirs).total() / max(ours.total() + theirs.total(), 1)
        for theirs in map(_words, accepted)
    )


def _words(text: str) -> Counter[str]:
    return Counter(w for w in text.lower().translate(_PUNCTUATION).split() if w not in _ARTICLES)
