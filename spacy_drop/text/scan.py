"""Find a cleaned text's sentences, numbers, dates and clock times."""

from collections.abc import Iterable
from operator import attrgetter
from typing import TypeVar

from spacy_drop.mentions import DateMention, Extent, NumberMention, Scan
from spacy_drop.text.brackets import merge_restated, negate_bracketed
from spacy_drop.text.clock import find_times
from spacy_drop.text.colons import find_elapsed, is_game_report
from spacy_drop.text.comparatives import share_with_comparatives
from spacy_drop.text.dates import find_named_dates
from spacy_drop.text.feasts import find_feasts
from spacy_drop.text.fiscal import find_fiscal_periods
from spacy_drop.text.grouping import join_digit_groups
from spacy_drop.text.identifiers import find_identifiers
from spacy_drop.text.implied import imply_years
from spacy_drop.text.letters import with_signs
from spacy_drop.text.numbers import find_numbers
from spacy_drop.text.numeric_dates import find_numeric_dates
from spacy_drop.text.numeric_months import find_numeric_months
from spacy_drop.text.occurrences import find_occurrences
from spacy_drop.text.rates import with_rate
from spacy_drop.text.scales import share_scales
from spacy_drop.text.sentences import find_sentences
from spacy_drop.text.timestamps import date_times
from spacy_drop.text.years import find_years

ExtentT = TypeVar("ExtentT", bound=Extent)


def scan(text: str) -> Scan:
    """Scan a passage or a question that has been through `clean`."""
    sentences, text = find_sentences(text), with_signs(text)
    # Each step blots out what it has read: no later one sees a sign or a range in 2021-03-03.
    is_game = is_game_report(text)
    times = find_times(text, is_game)
    text = _without(text, times)
    elapsed = list(find_elapsed(text, is_game))
    text = join_digit_groups(_without(text, elapsed))
    dates, parts = _written_dates(text, is_game)
    text = _without(text, find_identifiers(_without(text, dates)))
    amounts = merge_restated(text, find_numbers(text, dates))
    amounts = negate_bracketed(text, share_with_comparatives(text, amounts))
    durations = [each for each in elapsed if isinstance(each, NumberMention)]
    found = _in_order([*parts, *amounts, *durations, *find_occurrences(text)])
    numbers, years = find_years(text, found)
    days = imply_years(text, _in_order([*dates, *years]), numbers, sentences)
    return Scan(
        sentences=sentences,
        numbers=tuple(with_rate(text, n) for n in share_scales(text, numbers, sentences)),
        dates=date_times(text, _in_order([*days, *times])),
    )


def _written_dates(text: str, is_game: bool) -> tuple[list[DateMention], list[NumberMention]]:
    """The dates that are more than a bare year, and the numbers that write their days and years."""
    named = list(find_named_dates(text))
    written = (
        *find_numeric_dates(text),
        *named,
        *find_numeric_months(text),
        *find_feasts(text, named),
        *find_fiscal_periods(text, is_game),
    )
    parts = {each.date: each.parts for each in written}
    dates = _in_order(parts)
    return dates, [part for date in dates for part in parts[date]]


def _without(text: str, extents: Iterable[Extent]) -> str:
    """The text, at the same offsets, with the extents blotted out so that nothing rereads them."""
    pieces, end = [], 0
    for extent in sorted(extents, key=attrgetter("start")):
        if extent.end > end:
            pieces += [text[end : extent.start], "\0" * (extent.end - max(end, extent.start))]
            end = extent.end
    return "".join([*pieces, text[end:]])


def _in_order(extents: Iterable[ExtentT]) -> list[ExtentT]:
    """Sorted, without any that overlaps an earlier one."""
    kept: list[ExtentT] = []
    for extent in sorted(extents, key=attrgetter("start")):
        if not kept or kept[-1].end <= extent.start:
            kept.append(extent)
    return kept
