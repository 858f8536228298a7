"""Whether the hyphen at a line's end belongs to the word."""

import re
from functools import cache, cached_property

from spellchecker import SpellChecker

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LEFT = re.compile(r"(?<![\w-])([^\W\d_]{2,})-\Z")
_RIGHT = re.compile(r"[^\W\d_]{2,}(-)?")
_PARTICLES, _PREFIXES = ("up", "off", "out"), ("co", "re", "pre")
_LONGEST_WORD = 40
_COMMON = 1500
"""A count in the dictionary that "shareholders" passes, and "halftime" does not."""


@cache
def _dictionary() -> SpellChecker:
    return SpellChecker()


class Hyphens:
    """Judges by the document's own spelling first, and then by an English dictionary."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(self._text.lower()))

    def splits_word(self, before: str, after: str) -> bool:
        """True of "mil-" and "lion", but not of "twenty-" and "five"."""
        first, second = _LEFT.search(before[-_LONGEST_WORD:]), _RIGHT.match(after)
        if not (first and second) or (second[0][0].isupper() and not first[1].isupper()):
            return False
        left, right = first[1].lower(), second[0].rstrip("-").lower()
        if f"{left}-{right}" in self._words:
            return False
        if left + right in self._words:
            return True
        counts = _dictionary()
        # "cut-off" and "re-enter" are written either way, so the hyphen does no harm.
        if (right in _PARTICLES and left != "with") or (left in _PREFIXES and right[0] == left[-1]):
            return False
        if left in counts and right in counts and len(right) > 3:
            return bool(counts[left + right] >= _COMMON)
        return left + right in counts or not (right in counts or left in counts)
