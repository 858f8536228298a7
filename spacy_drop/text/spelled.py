"""Numbers written in words: "twenty-one", "two hundred and five", "a dozen", "third"."""

import re
from dataclasses import dataclass
from decimal import Context, Decimal

from spacy_drop.text.units import SCALES


def _numbered(listing: str, first: int, step: int = 1) -> dict[str, int]:
    return {word: first + step * index for index, word in enumerate(listing.split())}


CARDINALS = _numbered(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen",
    0,
) | _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
ORDINALS = _numbered(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth",
    1,
) | _numbered(
    "twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth", 20, 10
)
_SMALL = CARDINALS | ORDINALS
_DENOMINATORS = {"half": 2, "quarter": 4} | {w: n for w, n in ORDINALS.items() if 3 <= n <= 10}

_SCALE = "|".join(SCALES)
MEASURE = (
    r"(?:minute|hour|day|week|fortnight|month|year|decade|century|mile|inch|kilomet(?:re|er)|"
    r"lit(?:re|er)|gallon|acre|tonne|kilogram|kilo)\b"
)
"""A pattern for the units that may follow "a" or "an"."""
_A_PART = (
    rf"a(?= (?:{'|'.join(list(_DENOMINATORS)[1:])}) of\b(?! an? (?!(?:{_SCALE})\b|{MEASURE})))"
)
_PLACED = (
    *("first", "second", "1st", "2nd", "the", "latter", "last", "other", "one", "each", "a"),
    *("left", "right", "top", "bottom", "upper", "lower", "front", "back"),
)
"""Words after which a half is a period or a side, and no share."""
_HALF = "".join(rf"(?<!\b{word}[ -])" for word in _PLACED) + (
    r"half(?= of (?:the|all|its|their|them|these|those|that|this|his|her|our)\b"
    r"| (?:as (?:many|much|[a-z]+ as)|that of|(?:the|its|their) (?!game|team|ball|score\b))\b)"
)
_PART_OFF = rf"a(?=[ -](?:{'|'.join(_DENOMINATORS)}) (?:off|full)\b)"
_CLOSES = r"(?:[.,;:)?!]|\Z| (?:to|from|in|since|over|on|and|but|last|this|between|during|after)\b)"
_BY_A_PART = rf"(?<=\bby )(?:a(?=[ -](?:{'|'.join(_DENOMINATORS)}){_CLOSES})|half(?={_CLOSES}))"
"""The size of a change, as in "fell by a third", and unlike "by a third party"."""
FIRST_WORD = (
    rf"(?:{'|'.join(_SMALL)}|(?:half[ -]a|half|a)(?=[ -](?:{_SCALE})\b)|hundred|dozen"
    rf"|{_A_PART}|{_HALF}|{_BY_A_PART}|{_PART_OFF})\b"
)
"""A pattern for the word that opens a spelled number, in lower case."""

_NEXT_WORD = re.compile(r"[ -](and )?([A-Za-z]+)\b")
_AND_A_HALF = re.compile(rf"[ -]and[ -](?:a|one)[ -]half\b(?: ({_SCALE})\b)?")
_FRACTION = re.compile(rf"([ -])({'|'.join(_DENOMINATORS)})(s?)\b( (?:of|off|full)\b)?")
_OF_A_SCALE = re.compile(rf" of a ({_SCALE})\b")
_OF_A_MEASURE = re.compile(rf" of an?(?= {MEASURE})")
_DECIMALS = re.compile(rf" point((?: (?:{'|'.join(list(CARDINALS)[:10])})\b){{1,9}})")


@dataclass(frozen=True, slots=True)
class Spelled:
    """A spelled number's value, where it ends, and the scale word that closes it."""

    value: Decimal
    end: int
    ordinal: bool = False
    scale: int = 1


def divided(numerator: Decimal | str, denominator: int | str) -> Decimal:
    """To so many digits that a third counts as endless, and two thirds of 90 is shown as 60."""
    return Context(prec=110).divide(Decimal(numerator), Decimal(denominator))


def read_spelled(text: str, start: int, end: int) -> Spelled:
    """Read on from `text[start:end]`, which is a `FIRST_WORD`."""
    word = text[start:end].lower()
    if word in ORDINALS:
        return Spelled(Decimal(ORDINALS[word]), end, ordinal=True)
    first = Decimal("0.5" if word.startswith("half") else _SMALL.get(word, SCALES.get(word, 1)))
    if word == "a" and (named := _FRACTION.match(text, end)):
        return _of_a_scale(text, Spelled(divided(first, _DENOMINATORS[named[2]]), named.end(2)))
    if word in CARDINALS and (part := _fraction(text, first, end)):
        return _of_a_scale(text, part)
    whole = _whole(text, first, end, SCALES.get(word, 1))
    if whole.ordinal:
        return whole
    if half := _AND_A_HALF.match(text, whole.end):
        scale = SCALES.get(half[1], 1)
        return Spelled((whole.value + Decimal(whole.scale) / 2) * scale, half.end(), scale=scale)
    return whole


def _of_a_scale(text: str, part: Spelled) -> Spelled:
    """As in "three quarters of a million" and "a quarter of an hour"."""
    if match := _OF_A_MEASURE.match(text, part.end):
        return Spelled(part.value, match.end())
    if not (match := _OF_A_SCALE.match(text, part.end)):
        return part
    scale = SCALES[match[1]]
    return Spelled(Decimal(round(part.value * scale)), match.end(), scale=scale)


def _fraction(text: str, numerator: Decimal, end: int) -> Spelled | None:
    if decimals := _DECIMALS.match(text, end):
        digits = "".join(str(CARDINALS[word]) for word in decimals[1].split())
        return _whole(text, Decimal(f"{numerator}.{digits}"), decimals.end(), 1)
    match = _FRACTION.match(text, end)
    if match is None or not 0 < numerator < _DENOMINATORS[match[2]]:
        return None
    # "three quarters" are as often periods of a game, and "two third-down passes" is no fraction.
    marked = match[1] == "-" or match[4] or (match[3] and match[2] != "quarter")
    if marked and bool(match[3]) == (numerator > 1):
        return Spelled(divided(numerator, _DENOMINATORS[match[2]]), match.end(3))
    return None


def _whole(text: str, group: Decimal, end: int, scale: int) -> Spelled:
    """Take words for as long as each fits in the places that those before it left empty."""
    total, largest = Decimal(0), 10 * max(SCALES.values())
    room = scale if scale >= 100 else _room_after(group)
    before_and: Spelled | None = None
    while match := _NEXT_WORD.match(text, end):
        word = match[2].lower()
        if word in _SMALL and 0 < _SMALL[word] < room and (not match[1] or room >= 100):
            if word in ORDINALS and room >= 100 and not match[1]:
                break
            if match[1]:
                before_and = Spelled(total + group, end, scale=scale)
            group, room, scale = group + _SMALL[word], _room_after(_SMALL[word]), 1
            if word in ORDINALS:
                return Spelled(total + group, match.end(), ordinal=True)
        elif word in SCALES and not match[1]:
            size = SCALES[word]
            if size >= largest or not 0 < group < max(size, 1000):
                # "two hundred and three hundred" is two numbers.
                return before_and or Spelled(total + group, end, scale=scale)
            if size > 100:
                total, group, largest, before_and = total + group * size, Decimal(0), size, None
            elif group >= 100:
                return before_and or Spelled(total + group, end, scale=scale)
            else:
                group *= size
            room, scale = (100 if size >= 100 else 0), size
        else:
            break
        end = match.end()
    return Spelled(total + group, end, scale=scale)


def _room_after(value: Decimal | int) -> int:
    return 10 if value >= 20 and value % 10 == 0 else 0
