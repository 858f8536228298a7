"""The measure that a sentence or a heading states for a table or a list beside it."""

import re
from dataclasses import replace

from spacy_drop.document.lines import VERB
from spacy_drop.document.measures import (
    CURRENCY,
    CURRENCY_NAMES,
    LONGEST_LABEL,
    MONEY,
    SCALE_WORDS,
    Measure,
    as_zeros,
    is_only_measure,
    label_measure,
    scale_last,
)

_STATEMENT = re.compile(
    r"\b(?:figures|amounts|values|numbers|levels|sums|prices|dollars|stated|expressed|reported|shown|"
    r"presented|given|are|follows?|following|table|below)\b",
    re.IGNORECASE,
)
_MAY_STATE = re.compile(r"\(|\b(?:[Ii]n|IN) ")
_UNIT_FIELD = re.compile(r"\(?(?:units?|currency|scale): ?(.{1,40}?)[.)]*", re.IGNORECASE)
_IN_UNITS = re.compile(
    rf"(?:(?:{CURRENCY}|\b[Dd]ollars) )?\b(?i:in) (?:(?i:(?:{SCALE_WORDS})s?\b|'?000|"
    r"percent|per cent|%|"
    rf"(?:\S+ )?(?:dollars|{CURRENCY_NAMES})\b)|(?:{CURRENCY})(?! ?[1-9])|\w+[.:]?\Z)"
)
_BRACKETS = re.compile(r"(?<!\b40[13])\([^()]{1,160}\)(?! (?i:ltd|limited)\b)")
_OPENS_WITH_SCALE = re.compile(rf"(?:{SCALE_WORDS})(?:s?\Z|s of | )")
_CLOSES_WITH_SCALE = re.compile(rf", in (?:{SCALE_WORDS})s of (?:{CURRENCY_NAMES})\.?\Z", re.I)
_SUBJECT = re.compile(r"([^,;:.]+?) (?:is|are) (?:\w+ )?\Z")
_ITEM_END = re.compile(r"[,:] | [-–—/] ")
_AMOUNT = re.compile(r"[1-9]")
_SHORT_SENTENCE, _LONGEST_LIST = 8, 16


def stated_measure(sentence: str) -> Measure | None:
    sentence = scale_last(as_zeros(sentence[-LONGEST_LABEL:]))
    if field := _UNIT_FIELD.fullmatch(sentence):
        return label_measure(f"in {field[1]}" if _AMOUNT.search(field[1]) else field[1])
    return _in_words(sentence) or _in_list(sentence.rstrip(".:"))


def _in_list(caption: str) -> Measure | None:
    """The scale that is one item of a caption such as "Sales by region, £m, 2024"."""
    if caption.count(" ") >= _LONGEST_LIST or VERB.search(caption) or "hundreds" in caption:
        return None
    items = (item for item in _ITEM_END.split(caption) if not _AMOUNT.search(item))
    stated = (label_measure(item) for item in items if is_only_measure(item))
    return next((m for m in stated if m and m.scale and (m.unit or ", " in caption)), None)


def _in_words(sentence: str) -> Measure | None:
    if not _MAY_STATE.search(sentence):
        return None
    for aside in reversed(_BRACKETS.findall(sentence)):
        measure = label_measure(aside)
        if measure and (measure.scale or not any(map(str.isdigit, aside))):
            return measure
    if not (opening := _IN_UNITS.search(sentence)):
        return None
    if (whole := label_measure(sentence.rstrip(".:"))) and whole.parts:
        return whole
    short = sentence.count(" ") < _SHORT_SENTENCE
    money = MONEY.match(sentence, opening.start() + len("in "))
    if (
        short
        or (money and money["scale"])
        or sentence[-1] == ":"
        or _CLOSES_WITH_SCALE.search(sentence)
        or _STATEMENT.search(sentence, 0, opening.start())
    ):
        measure = label_measure(sentence[opening.start() :].rstrip(".:"))
        subject = _SUBJECT.search(sentence, 0, opening.start())
        rate = sentence.startswith(" per ", opening.end())
        return replace(measure, subject=subject[1], rate=rate) if measure and subject else measure
    return None


def heading_measure(heading: str) -> Measure | None:
    """As for a sentence, and also "Sales by region, £m", but not "Thousands flee"."""
    if stated := stated_measure(heading):
        return stated
    parts = _ITEM_END.split(heading.rstrip(":"))
    if scaled := next(filter(_OPENS_WITH_SCALE.match, parts[1:]), None):
        return label_measure(scaled)
    last = parts[-1]
    if is_only_measure(last) and (last != heading or not last.isalpha()):
        return label_measure(last)
    return next((label_measure(m[0]) for m in MONEY.finditer(heading) if m["scale"]), None)
