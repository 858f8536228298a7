"""Other names for what a question asks about."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files

from ..text.words import stem, words

Name = tuple[str, ...]
"""The stems of its words, without hyphens and commas."""
_SKIPPED = frozenset("-,()")
_QUARTERS = {
    ("first", "1"): "march",
    ("second", "2"): "june",
    ("third", "3"): "september",
    ("fourth", "4"): "december",
}


def synonyms(asked: Sequence[str], told: Sequence[str]) -> Iterator[tuple[list[int], list[int]]]:
    """The places of a name among the question's words, and of another for it among the passage's.

    A name that the passage has itself needs no other.
    """
    (question, in_question), (passage, in_passage) = _stemmed(asked), _stemmed(told)
    starts = defaultdict(list)
    for at, word in enumerate(passage):
        starts[word].append(at)

    def uses(name: Name) -> list[int]:
        firsts = (at for at in starts.get(name[0], ()) if passage[at : at + len(name)] == name)
        return [place for at in firsts for place in in_passage[at : at + len(name)]]

    for at, name in _names_in(question):
        if not uses(name):
            others = [place for other in _others()[name] for place in uses(other)]
            yield in_question[at : at + len(name)], others


def _names_in(text: Name) -> Iterator[tuple[int, Name]]:
    """The longest one at each place, unless it lies within the one before."""
    end, longest = 0, max(map(len, _others()))
    for at in range(len(text)):
        names = (text[at : at + size] for size in range(longest, 0, -1))
        if (name := next((n for n in names if n in _others()), ())) and at + len(name) > end:
            end = at + len(name)
            yield at, name


def _stemmed(spelled: Sequence[str]) -> tuple[Name, list[int]]:
    places = [at for at, word in enumerate(spelled) if word not in _SKIPPED]
    return tuple(_stem(spelled[at]) for at in places), places


_stem = lru_cache(maxsize=1 << 16)(stem)


@cache
def _others() -> dict[Name, list[Name]]:
    lines = files(__package__).joinpath("synonyms.txt").read_text("utf8").splitlines()[1:]
    others: dict[Name, list[Name]] = defaultdict(list)
    for line in lines:
        names = [_name(name) for name in line.split(", ")]
        for name in names:
            others[name] += [other for other in names if other != name]
    for (ordinal, digit), month in _QUARTERS.items():
        for quarter in (f"Q{digit}", f"{digit}Q", f"{ordinal} quarter"):
            others[_name(quarter)] += [_name(f"{month} {day}") for day in (30, 31)]
    return dict(others)


def _name(text: str) -> Name:
    return _stemmed([word.of(text) for word in words(text)])[0]
