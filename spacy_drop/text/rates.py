"""The measure that a price is for: "£12.90 an hour", "Hourly rate", "$/kg"."""

import re
from dataclasses import replace

from spacy_drop.mentions import NumberMention
from spacy_drop.text.unit_table import CURRENCIES
from spacy_drop.text.units import unit_at

_PER = re.compile(r"(?:[a-z]{1,2}| ?¢| [a-z]{1,20})?(?: ?/ ?| (?:per|an?) )")
_PER_IN_LABEL = re.compile(r"/ ?|\bper |_per_|(?P<hourly>\bhourly\b)", re.IGNORECASE)
_HOURLY = re.compile(r"\bhourly \w+(?: of| is| was|:)? \Z", re.IGNORECASE)
_REACH = 24


def with_rate(text: str, number: NumberMention) -> NumberMention:
    """The number, with the unit that the words around it say it is for."""
    if link := _PER.match(text, number.end):
        found = unit_at(text, link.end())
        return replace(number, per=found[0]) if found else number
    reach = max(0, number.start - _REACH)
    is_hourly = number.unit in CURRENCIES and _HOURLY.search(text, reach, number.start)
    return replace(number, per="hour") if is_hourly else number


def labelled_rate(label: str) -> str | None:
    """The unit that the numbers under this label are for."""
    link = _PER_IN_LABEL.search(label)
    if link is None or link["hourly"]:
        return "hour" if link else None
    found = unit_at(label, link.end())
    return found[0] if found else None
