"""Numbers in brackets: the restated "thirty (30) days", and an accountant's negative "($500)"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from spacy_drop.mentions import NumberMention
from spacy_drop.text.affixes import SCALED_CODE, dress
from spacy_drop.text.nouns import counted_noun, known_unit
from spacy_drop.text.spelled import Spelled
from spacy_drop.text.unit_table import CURRENCIES, UNITS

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
_VALUE_DUE = re.compile(
    r"(?::|=|\b(?:was|were|is|are|of|to|from|and|at|by|versus|vs\.?|against|with|totall?ed|"
    r"reported|posted|recorded)|[0-9]\),) ?\Z"
)
_VALUE_AFTER = re.compile(r" ?%| (?:in|for|million|billion|thousand|basis|bps)\b|[.;]|\n|\Z")
_UNIT_OUTSIDE = re.compile(r"%| (?:million|billion|bps)\b")
_FIGURE_BEFORE = re.compile(r"[0-9] \(")
_PRICE_BEFORE = re.compile(rf"[0-9] ?{SCALED_CODE.pattern} \Z")
"""In "12 MSEK (11)", the currency is the first figure's."""
_CLOSING = re.compile(r"(?: (?:bps?|pp|ppt|%))?\)")
_TRAILING_MINUS = re.compile(r"-(?: \||\n|\Z)")
_YEAR = re.compile(r"(?:1[0-9]|20)[0-9]{2}")
_PHONE = re.compile(r"\([0-9]{3}\) ?[0-9]{3}")
_ROW_BEFORE = re.compile(r"(?:\A|\n)[^\n]{0,100}\Z")
_CELL = rf"(?: \(?-?[{_SYMBOLS}][0-9][0-9,.]{{0,20}}[a-z]{{0,2}}\)?)"
_ROW_AFTER = re.compile(rf"{_CELL}{{0,12}}(?:\n|\Z)")
_PRICE_FIELD = re.compile(
    r"(?!.*\b(?:income|profit|loss|earnings|eps|ebitda?|cash|change|result|balance)).*: \S+",
    re.IGNORECASE,
)
"""In "Day ticket: £9 (£8)", the brackets hold another price."""
_SCALED_PAIR = re.compile(
    rf"(?!.*\b(?:loss|deficit|change|variance))[^{_SYMBOLS}]*"
    rf"[{_SYMBOLS}][0-9,.]+(?:k|mn?|bn) \([{_SYMBOLS}][0-9,.]+(?:k|mn?|bn)\)",
    re.IGNORECASE,
)
"""In "EBITDA $7.5m ($6.2m)", they hold an earlier figure. Rows of accounts have no "m"."""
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
    """A number in brackets is negative where it cannot be an aside."""
    return [_negated(text, number) or number for number in numbers]


def _negated(text: str, number: NumberMention) -> NumberMention | None:
    start, closing = number.start - 1, _CLOSING.match(text, number.end)
    if number.value <= 0 or number.kind != "amount" or text[number.start].islower():
        return None
    if _TRAILING_MINUS.match(text, number.end) and text.endswith("| ", 0, number.start):
        return replace(number, end=number.end + 1, value=-number.value)
    if start < 0 or text[start] != "(" or closing is None:
        return None
    # In "9.1 (8.4) million" it has its unit from outside already, as an earlier period's figure.
    if _UNIT_OUTSIDE.match(text, closing.end()) and _FIGURE_BEFORE.match(text, max(0, start - 2)):
        return None
    reach = max(0, start - _REACH)
    if _PRICE_BEFORE.search(text, reach, start):
        return None
    # The currency, scale and unit may stand outside: "$(1.2) million", "(3.5)%".
    outside = dress(text, start, Spelled(number.value, closing.end()), reach, len(text)).number
    if outside.value < 0:
        return None
    has_currency = outside.start < start and text[number.start] not in _SYMBOLS
    if not (has_currency or _is_negative(text, number, start, closing.end())):
        return None
    unit = outside.unit if has_currency or not number.unit else number.unit
    return replace(outside, value=-outside.value, unit=unit)


def _is_negative(text: str, number: NumberMention, start: int, end: int) -> bool:
    reach, written = max(0, start - _REACH), number.of(text)
    if _YEAR.fullmatch(written):
        return False
    if text.endswith("| ", 0, start) or _UNIT_OUTSIDE.match(text, end):
        return True
    if number.unit in CURRENCIES and (
        _LOSS_AFTER.match(text, end) or _in_row(text, start, end, number)
    ):
        return True
    if _LOSS_BEFORE.search(text, reach, start):
        return True
    # An aside follows what it is about, so brackets where a value is due hold the value.
    is_due = _VALUE_DUE.search(text, reach, start) is not None
    may_be_mark = len(written) <= 2 and written.isdigit() and not _VALUE_AFTER.match(text, end)
    return is_due and not may_be_mark and not _PHONE.match(text, start)


def _in_row(text: str, start: int, end: int, number: NumberMention) -> bool:
    """Whether it is among amounts of one currency that close a short line with no full stop."""
    reach = max(0, start - _ROW_REACH)
    before, after = _ROW_BEFORE.search(text, reach, start), _ROW_AFTER.match(text, end)
    if not (before and after):
        return False
    line = before[0].strip()
    is_aside = _PRICE_FIELD.fullmatch(line) or _SCALED_PAIR.fullmatch(f"{line} {text[start:end]}")
    if is_aside and not after[0].strip():
        return False
    # "£5m ($8m)" is a conversion, and "Rent ($500)" a price.
    symbols = [character for character in before[0] + after[0] if character in _SYMBOLS]
    beside = after[0].strip() or before[0].rstrip(" )kmbn")[-1:].isdigit()
    return bool(beside) and set(symbols) == {number.unit}
