"""Find a cleaned text's sentences, numbers, dates and clock times."""

from collections.abc import Iterable
from operator import attrgetter
from typing import TypeVar

from spacy_drop.mentions import Extent, NumberMention, Scan
from spacy_drop.text.brackets import merge_restated, negate_bracketed
from spacy_drop.text.clock import find_times
from spacy_drop.text.colons import find_elapsed, is_game_report
from spacy_drop.text.dates import find_named_dates
from spacy_drop.text.feasts import find_feasts
from spacy_drop.text.grouping import join_digit_groups
from spacy_drop.text.implied import imply_years
from spacy_drop.text.numbers import find_numbers
from spacy_drop.text.numeric_dates import find_numeric_dates
from spacy_drop.text.numeric_months import find_numeric_months
from spacy_drop.text.occurrences import find_occurrences
from spacy_drop.text.scales import share_scales
from spacy_drop.text.sentences import find_sentences
from spacy_drop.text.timestamps import date_times
from spacy_drop.text.years import find_years

ExtentT = TypeVar("ExtentT", bound=Extent)


def scan(text: str) -> Scan:
    """Scan a passage or a question that has been through `clean`."""
    sentences = find_sentences(text)
    is_game = is_game_report(text)
    times = find_times(text, is_game)
    text = _without(text, times)
    elapsed = list(find_elapsed(text, is_game))
    text = join_digit_groups(_without(text, elapsed))
    durations = [each for each in elapsed if isinstance(each, NumberMention)]
    # Dates go first: they settle that the hyphens of 2021-03-03 are neither signs nor ranges.
    named = list(find_named_dates(text))
    written = (*find_numeric_dates(text), *named, *find_numeric_months(text))
    found = {each.date: each.parts for each in (*written, *find_feasts(text, named))}
    dates = _in_order(found)
    parts = [part for date in dates for part in found[date]]
    amounts = negate_bracketed(text, merge_restated(text, find_numbers(text, dates)))
    numbers, years = find_years(
        text, _in_order([*parts, *amounts, *durations, *find_occurrences(text)])
    )
    days = imply_years(text, _in_order([*dates, *years]), numbers, sentences)
    return Scan(
        sentences=sentences,
        numbers=tuple(share_scales(text, numbers, sentences)),
        dates=date_times(text, _in_order([*days, *times])),
    )


def _without(text: str, extents: Iterable[Extent]) -> str:
    """The text, at the same offsets, with the extents blotted out so that nothing rereads them."""
    pieces, end = [], 0
    for extent in _in_order(extents):
        pieces += [text[end : extent.start], "\0" * (extent.end - extent.start)]
        end = extent.end
    return "".join([*pieces, text[end:]])


def _in_order(extents: Iterable[ExtentT]) -> list[ExtentT]:
    """Sorted, without any that overlaps an earlier one."""
    kept: list[ExtentT] = []
    for extent in sorted(extents, key=attrgetter("start")):
        if not kept or kept[-1].end <= extent.start:
            kept.append(extent)
    return kept
