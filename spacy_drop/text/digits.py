"""A number in digits, with its fraction or exponent: 2½, 5/16, 1.2e6, 4 × 10^5."""

import re
import unicodedata
from decimal import Decimal

from spacy_drop.text.nouns import known_unit
from spacy_drop.text.spelled import Spelled, divided

MAX_DIGITS = 24
"""Longer runs are identifiers or noise, and would not stay exact in `Decimal` arithmetic."""
MAX_EXPONENT = 40

VULGAR = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_WHOLE = (
    r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])"
    r"|[0-9]{1,2}(?:,[0-9]{2}){1,4},[0-9]{3}(?![0-9])"
    # Spaces group digits only where the groups could not be numbers of their own.
    r"|[0-9]{1,3}(?= 0[0-9]{2}| [0-9]{3} 000)(?: [0-9]{3}(?![0-9]))+"
    r"|[0-9]+"
)
DIGITS = rf"(?:{_WHOLE})(?:\.[0-9]+)?|(?<![^\s(\[$€£=~<>−-])\.[0-9]+"
"""A pattern for a number's digits and separators."""

_FRACTION = re.compile(r"([1-9][0-9]?)[/⁄]([1-9][0-9]{0,2})(?![0-9/]|[.,][0-9])(?:ths?\b)?")
_MIXED_FRACTION = re.compile(
    rf" ?([{VULGAR}])|(?:[ +-]| and )([1-9][0-9]?)[/⁄]([2-8]|10|16|32|64)(?![0-9/])"
)
_OF = re.compile(r' of (?!(?:his|her|their) (?:pass|att|kick|field|shot))|"')
_TALLY_BEFORE = re.compile(r"\b(?:on|complet\w+|went|going|finished|scored|chunk|page) \Z")
_TALLY_AFTER = re.compile(r",? (?:for|pass\w*|on|with|and|att\w*|comp\w*|[0-9])|\)")
_ORDINAL_SUFFIX = re.compile(r"(?:st|nd|rd|th)\b", re.IGNORECASE)
_POWER = r"(?:\^|\*\*)[({]?[-−–+]?[0-9]+[)}]?|⁻?[⁰¹²³⁴-⁹]+"
_EXPONENT = re.compile(
    rf"[eE](?P<e>[-−+]?[0-9]+)\b"
    # Text taken from a PDF loses the raising: 2.5 × 10−4, 2.5 × 105.
    rf"| ?[×xX*·⋅] ?10(?P<times>{_POWER}|[-−–][0-9]{{1,2}}\b)"
    r"|(?<=\.[0-9]) ?× ?10(?P<flat>[1-9][0-9]?)\b|(?<=\.[0-9]{2}) ?× ?10(?P<flatter>[1-9][0-9]?)\b"
    rf"|(?<=\b10)(?<![.,]10)(?P<bare>{_POWER})"
)
_UNKNOWN_TAIL = re.compile(
    r"(?:[.,'^_][0-9]+)++|(?!(?:[ck]?m|mm|mi|ft|yd|in)[23]\b)[A-WYZa-wyz]{1,3}[0-9]\w*+"
)
_LIST = re.compile(r"[0-9]{1,2}(?:,[0-9]{1,2}){2}(?![0-9])|(?:1[0-9]|20)[0-9]{2},[0-9]")
_REACH = 12


def read_digits(text: str, start: int, end: int) -> Spelled | None:
    """Read on from `text[start:end]`, which is `DIGITS`. None if it is too large to be exact."""
    digits = text[start:end].replace(",", "").replace(" ", "")
    if len(digits) > MAX_DIGITS:
        return None
    value = Decimal(digits)
    if power := _EXPONENT.match(text, end):
        written = unicodedata.normalize("NFKC", power[power.lastgroup or 0]).strip("^*(){}+")
        size = written.lstrip("-−–")
        if len(size) > 3 or int(size) > MAX_EXPONENT:
            return None
        exponent = int(size) if size == written else -int(size)
        value = (Decimal(1) if power["bare"] else value).scaleb(exponent)
        return Spelled(Decimal(f"{value:f}"), power.end())
    if "." in digits:
        return Spelled(value, end)
    if suffix := _ORDINAL_SUFFIX.match(text, end):
        return Spelled(value, suffix.end(), ordinal=True)
    if (part := _FRACTION.match(text, start)) and _is_fraction(text, part):
        return Spelled(divided(value, part[2]), part.end())
    if part := _MIXED_FRACTION.match(text, end):
        fraction = read_vulgar(part[1]) if part[1] else divided(part[2], part[3])
        if fraction < 1:
            return Spelled(value + fraction, part.end())
    return Spelled(value, end)


def read_vulgar(character: str) -> Decimal:
    """The value of one of `VULGAR`."""
    numerator, denominator = unicodedata.normalize("NFKC", character).split("⁄")
    return divided(numerator, denominator)


def unknown_end(text: str, start: int, end: int) -> int | None:
    """If the number `text[start:end]` only opens a spelling that is unknown, where that ends."""
    # "1,2,3" is a list, and "in 1990,200 left" lacks a space.
    if text.startswith(",", end) and (_LIST.match(text, start) or text.endswith(",", 0, start)):
        return None
    tail = _UNKNOWN_TAIL.match(text, end)
    return tail.end() if tail else None


def _is_fraction(text: str, match: re.Match[str]) -> bool:
    """Not so a tally, as in "completed 20/31", or a day, as in "on 5/16"."""
    above, below, (start, end) = int(match[1]), int(match[2]), match.span()
    if above >= below:
        return False
    if below in (2, 3, 4, 8) or not match[0][-1].isdigit():
        return True
    if _TALLY_BEFORE.search(text, max(0, start - _REACH), start):
        return False
    if below in (16, 32, 64) and above % 2:
        return not _TALLY_AFTER.match(text, end)
    is_simple = below <= 10 or (above == 1 and below % 10 == 0)
    return is_simple and bool(_OF.match(text, end) or known_unit(text, end))
