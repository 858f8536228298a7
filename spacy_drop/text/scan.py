"""Find a cleaned text's sentences, numbers and dates."""

from collections.abc import Iterable
from operator import attrgetter
from typing import TypeVar

from spacy_drop.mentions import Extent, Scan
from spacy_drop.text.dates import find_named_dates
from spacy_drop.text.implied import imply_years
from spacy_drop.text.numbers import find_numbers
from spacy_drop.text.numeric_dates import find_numeric_dates
from spacy_drop.text.scales import share_scales
from spacy_drop.text.sentences import find_sentences
from spacy_drop.text.years import find_years

ExtentT = TypeVar("ExtentT", bound=Extent)


def scan(text: str) -> Scan:
    """Scan a passage or a question that has been through `clean`."""
    # Dates go first: they settle that the hyphens of 2021-03-03 are neither signs nor ranges.
    found = {each.date: each.parts for each in (*find_numeric_dates(text), *find_named_dates(text))}
    dates = _in_order(found)
    parts = [part for date in dates for part in found[date]]
    numbers, years = find_years(text, _in_order([*parts, *find_numbers(text, dates)]))
    sentences = find_sentences(text)
    return Scan(
        sentences=sentences,
        numbers=tuple(share_scales(text, numbers, sentences)),
        dates=imply_years(text, _in_order([*dates, *years]), numbers),
    )


def _in_order(extents: Iterable[ExtentT]) -> list[ExtentT]:
    """Sorted, without any that overlaps an earlier one."""
    kept: list[ExtentT] = []
    for extent in sorted(extents, key=attrgetter("start")):
        if not kept or kept[-1].end <= extent.start:
            kept.append(extent)
    return kept
