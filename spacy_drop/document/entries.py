"""Fields and list items that give a name an amount, which takes its scale as a cell does."""

import re
from collections.abc import Sequence

from spacy_drop.document.cells import Mentions, read_value, within
from spacy_drop.document.contents import content, without_footnote
from spacy_drop.document.lines import VERB, field_name, is_dangling
from spacy_drop.document.measures import Measure, label_measure
from spacy_drop.document.scaling import Place, measured
from spacy_drop.mentions import Extent
from spacy_drop.text.scan import scan

_LISTED = re.compile(
    r"(?P<name>\S+(?: \S+){0,6}?)(?: [=–—-])? (?P<value>[^\s\w]*\d[\d,.]*?\)?)[.;,]?"
)
_WORDS = re.compile(
    r"\b(?!(?:up|down|from|to|vs|versus|against|prior|last|year|budget|and)\b)[a-z]{3}"
)
_LONGEST_ENTRY = 100
_LIKE_RATIO = 2


def find_field(text: str, line: Extent) -> tuple[Extent, Extent] | None:
    """The name and the value of "name: value"."""
    match = field_name(line.of(text))
    if match is None:
        return None
    return Extent(line.start, line.start + match.end("name")), Extent(
        line.start + match.end(), line.end
    )


def find_entry(text: str, line: Extent) -> tuple[Extent, Extent] | None:
    """A field, or an item that ends in its one amount, as "Rent 500" does."""
    if field := find_field(text, line):
        return field
    match = line.end - line.start <= _LONGEST_ENTRY and _LISTED.fullmatch(
        text, line.start, line.end
    )
    if not match or is_dangling(match["name"]) or VERB.search(match["name"]):
        return None
    # In "Pasture £19 an acre (£18)", the brackets hold an earlier figure.
    if match["value"][0] == "(" and _has_like_amount(match["name"], match["value"]):
        return None
    return Extent(*match.span("name")), Extent(*match.span("value"))


def _has_like_amount(name: str, value: str) -> bool:
    if not (bracketed := read_value(value, 0)):
        return False
    sizes = (n.value for n in scan(name).numbers if n.kind == "amount" and n.start)
    return any(size / _LIKE_RATIO <= -bracketed.value <= size * _LIKE_RATIO for size in sizes)


def measure_entry(
    text: str, name: Extent, value: Extent, general: Sequence[Measure], found: Mentions
) -> None:
    """Put right, in `found`, the numbers that the scanner read in the value."""
    numbers, dates = found
    place, inside = Place(name.of(text), general=general), within(numbers, value)
    words, own = without_footnote(value.of(text).rstrip(".;,")), label_measure(name.of(text))
    # Other digits are left to the scanner, which knows an invoice number from an amount.
    is_amount = "(" in words or (content(words) == "year" and own)
    if is_amount and (amount := read_value(words, value.start)):
        numbers[inside] = [measured(amount, words, place)]
        del dates[within(dates, value)]
    elif not _WORDS.search(words):
        kept = (number for number in numbers[inside] if number.start < value.start + len(words))
        numbers[inside] = [measured(number, number.of(text), place) for number in kept]
    elif own and numbers[inside] and numbers[inside.start].start == value.start:
        first = numbers[inside.start]
        numbers[inside.start] = measured(first, first.of(text), place)
