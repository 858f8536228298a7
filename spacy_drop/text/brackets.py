"""Numbers in brackets: the restated "thirty (30) days", and an accountant's negative "($500)"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from spacy_drop.mentions import NumberMention
from spacy_drop.text.nouns import counted_noun, known_unit
from spacy_drop.text.units import UNITS

_UNIT_WORDS = r"(?: [A-Za-z.]{1,20}){0,3}"
_OPENS = re.compile(rf"{_UNIT_WORDS} ?\(")
_CLOSES = re.compile(rf"{_UNIT_WORDS}\)")
_DIGIT = re.compile(r"[0-9]")

_SYMBOLS = "$€£¥₹"
_LOSS_BEFORE = re.compile(
    r"\b(?:(?:loss|losses|deficit) (?:of|was|were|is)|(?:net|operating) (?:loss|deficit)) \Z",
    re.IGNORECASE,
)
_LOSS_AFTER = re.compile(r" (?:net |operating )?(?:loss|deficit)\b")
_CELL_BEFORE = re.compile(r"[|:] ?\Z")
_ROW_BEFORE = re.compile(r"(?:\A|\n)[^\n]{0,100}\Z")
_CELL = rf"(?: \(?-?[{_SYMBOLS}][0-9][0-9,.]{{0,20}}[a-z]{{0,2}}\)?)"
_ROW_AFTER = re.compile(rf"{_CELL}{{0,12}}(?:\n|\Z)")
_REACH, _ROW_REACH = 24, 101


def merge_restated(text: str, numbers: Sequence[NumberMention]) -> list[NumberMention]:
    """One mention for a number and its restatement, so that a sum does not double it."""
    merged: list[NumberMention] = []
    for number in numbers:
        if merged and (both := _restated(text, merged[-1], number)):
            merged[-1] = both
        else:
            merged.append(number)
    return merged


def _restated(text: str, first: NumberMention, second: NumberMention) -> NumberMention | None:
    if (first.value, first.kind) != (second.value, second.kind):
        return None
    closes = _CLOSES.match(text, second.end)
    if not (closes and _OPENS.fullmatch(text, first.end, second.start)):
        return None
    after = known_unit(text, closes.end())
    unit = first.unit or (after[0] if after else None)
    # "five (5%)" of a hundred patients is a count and a share.
    if (unit == "%") != (second.unit == "%") and second.unit is not None:
        return None
    units = {unit, second.unit}
    if len(units & UNITS.keys()) == 2 and units != {"pound", "£"}:
        return None
    # The same spelling twice, as in "3 (3)" or "two wins (two at home)", is two facts.
    spelled = [not _DIGIT.search(text, n.start, n.end) for n in (first, second)]
    scaled = unit in UNITS and text[first.end - 1].isalpha() != text[second.end - 1].isalpha()
    if spelled[0] == spelled[1] and not scaled:
        return None
    if closes[0] != ")" and not (second.unit in UNITS or (unit and second.unit == unit)):
        return None  # "two goals (2 in extra time)"
    unit = second.unit or unit or counted_noun(text, closes.end())
    return replace(first, end=closes.end(), unit=unit)


def negate_bracketed(text: str, numbers: Sequence[NumberMention]) -> list[NumberMention]:
    """Money in brackets is negative where it cannot be an aside."""
    return [_negated(text, number) or number for number in numbers]


def _negated(text: str, number: NumberMention) -> NumberMention | None:
    start, end = number.start - 1, number.end + 1
    if start < 0 or text[start] != "(" or text[end - 1 : end] != ")" or number.value <= 0:
        return None
    if start and text[start - 1] in _SYMBOLS:  # "$(500)"
        return NumberMention(start - 1, end, -number.value, text[start - 1])
    if number.unit not in tuple(_SYMBOLS):
        return None
    reach = max(0, start - _REACH)
    is_loss = _LOSS_BEFORE.search(text, reach, start) or _LOSS_AFTER.match(text, end)
    if is_loss or _CELL_BEFORE.search(text, reach, start) or _in_row(text, start, end, number):
        return replace(number, start=start, end=end, value=-number.value)
    return None


def _in_row(text: str, start: int, end: int, number: NumberMention) -> bool:
    """Whether it is among amounts of one currency that close a short line with no full stop."""
    reach = max(0, start - _ROW_REACH)
    before, after = _ROW_BEFORE.search(text, reach, start), _ROW_AFTER.match(text, end)
    if not (before and after):
        return False
    # "£5m ($8m)" is a conversion, and "Rent ($500)" a price.
    symbols = [character for character in before[0] + after[0] if character in _SYMBOLS]
    beside = after[0].strip() or before[0].rstrip(" )kmbn")[-1:].isdigit()
    return bool(beside) and set(symbols) == {number.unit}
