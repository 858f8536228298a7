"""Short names for a formula's operands, from their rows and columns."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from ..document.contents import without_footnote
from ..document.measures import is_only_measure, label_measure
from ..mentions import Extent
from ..problems.problem import Problem

Name = tuple[str, ...]
"""A cell's row labels and column headers, or a field's name."""
_LONGEST = 48
_ASIDE = re.compile(r" \([^()]*\)\Z")
_DIGIT = re.compile(r"\d")


def names_of(numbers: Iterable[Extent], problem: Problem) -> dict[Extent, Name]:
    """For those whose labels tell them from the others."""
    names = {number: name for number in numbers if (name := _name(number, problem))}
    uses = Counter(names.values())
    return {number: name for number, name in names.items() if uses[name] == 1}


def shared(names: Sequence[Name]) -> Name:
    """What several names all have, if each has more than that."""
    common = tuple(part for part in names[0] if all(part in name for name in names))
    return common if all(without(name, common) for name in names) else ()


def without(name: Name, common: Name) -> str:
    return " ".join(part for part in name if part not in common)


def clipped(words: str) -> str:
    words = " ".join(words.split())
    return words if len(words) <= _LONGEST else f"{words[:_LONGEST].rsplit(' ', 1)[0]}…"


def _name(number: Extent, problem: Problem) -> Name:
    text = problem.text
    cell = problem.document.cell_at(number.start) if problem.passage.holds(number) else None
    if cell is None:
        label = problem.label(number)
        return (clipped(label),) if label else ()
    beside = text[cell.start : number.start] + without_footnote(text[number.end : cell.end])
    if cell.header or not cell.row_labels or _DIGIT.search(beside):
        return ()
    labels = (_plain(label.of(text)) for label in (*cell.row_labels, *cell.column_labels))
    return tuple(clipped(label) for label in labels if label and not _is_scale(label))


def _is_scale(label: str) -> bool:
    """True of "£m", but not of "Acres", which names its column."""
    measure = label_measure(label)
    return bool(measure and measure.scale and is_only_measure(label))


def _plain(label: str) -> str:
    """Less its footnote, and its scale or unit, which the result has."""
    label = without_footnote(label).rstrip(":, ")
    aside = _ASIDE.search(label)
    return label[: aside.start()] if aside and label_measure(aside[0].strip()) else label
