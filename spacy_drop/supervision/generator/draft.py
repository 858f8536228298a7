"""A passage being written: its random choices, its marks and its patterns.

In a pattern, `[a|b|]` is a random choice and `<name>` is a slot. Marks are numbered, as in
`{#3 June}`, until the finished block names the ones that its questions use.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from random import Random
from typing import TypeVar

T = TypeVar("T")

_CHOICE = re.compile(r"\[([^\[\]]*)\]")
_SLOT = re.compile(r"<(\w+)>")
_FIRST_LETTER = re.compile(r"^((?:\{\S+ )*)([a-z])")


@dataclass(frozen=True, slots=True)
class Mark:
    """Text that a program can point to."""

    ref: str
    text: str

    def __str__(self) -> str:
        return f"{{{self.ref} {self.text}}}"


@dataclass(frozen=True, slots=True)
class Amount(Mark):
    """A marked number."""

    value: Decimal

    @property
    def leaf(self) -> str:
        return f"number({self.ref})"


MISSING = Amount("?", "", Decimal(1))
"""Stands for an operand that the passage lacks; a question that uses it is to be declined."""


class Draft(Random):
    """The source of randomness and of marks for one passage."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.passage = ""
        self.taken: set[object] = set()
        self._marks = 0

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        self.shuffle(result)
        return result

    def is_new(self, item: object) -> bool:
        """Claim a name or value, so that the passage has no ties and no namesakes."""
        new = item not in self.taken
        self.taken.add(item)
        return new

    def mark(self, text: str) -> Mark:
        self._marks += 1
        return Mark(f"#{self._marks}", text)

    def amount(self, value: Decimal | int, text: str) -> Amount:
        return Amount(self.mark(text).ref, text, Decimal(value))

    def say(self, patterns: str | Sequence[str], /, **slots: object) -> str:
        """Fill a pattern, or one of several. A slot's value may be a pattern too."""
        text = patterns if isinstance(patterns, str) else self.choice(patterns)
        while "[" in text or "<" in text:
            while "[" in text:
                text = _CHOICE.sub(lambda found: self.choice(found[1].split("|")), text)
            text = _SLOT.sub(lambda found: str(slots[found[1]]), text)
        return " ".join(text.split()).replace(" ,", ",").replace(" }", "}")

    def write(self, sentences: Iterable[str]) -> None:
        separator = r"\n" if self.chance(0.04) else " "
        self.passage = separator.join(f"{capitalised(s)}." for s in sentences if s)

    def in_passage_order(self, *marks: Mark) -> list[Mark]:
        return sorted(marks, key=lambda mark: self.passage.find(f"{{{mark.ref} "))


def capitalised(text: str) -> str:
    return _FIRST_LETTER.sub(lambda found: found[1] + found[2].upper(), text)


def listed(items: Iterable[object]) -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last
