"""Show a spreadsheet's value as its number format (ECMA-376, 18.8.31) does."""

import operator
import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import lru_cache
from itertools import compress

_TOKEN = re.compile(
    r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|am/pm|a/p|e[+-]0+|y+|m+|d+|h+|s+|.', re.IGNORECASE
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?[\d.]+)\]")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_COMPARISONS |= {"=": operator.eq, "<>": operator.ne}
_DIGITS = ("0", "#", "?")
_DATE_FIELDS = {"mm": "%m", "mmm": "%b", "mmmm": "%B", "dd": "%d", "ddd": "%a", "dddd": "%A"}


def display(value: object, code: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return " ".join(_number(Decimal(f"{value:.15g}"), _sections(code)).split())
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        text = f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}"
        return f"{text}:{seconds:02}" if "s" in code.lower() else text
    if isinstance(value, date | time):
        return _moment(value, _sections(code)[0])
    return str(value)


@lru_cache(maxsize=256)
def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _literal(token: str) -> str:
    if token.startswith("[$"):  # a currency and its locale
        return token[2:-1].partition("-")[0]
    return {'"': token[1:-1], "\\": token[1:], "[": "", "_": "", "*": ""}.get(token[0], token)


def _number(value: Decimal, sections: list[list[str]]) -> str:
    tokens, signed = _section(value, sections)
    places = [at for at, token in enumerate(tokens) if token in _DIGITS]
    sign = "-" if signed else ""
    if not places:
        general = f"{abs(value):f}"
        shown = (
            general if token.lower() in ("general", "@") else _literal(token) for token in tokens
        )
        return sign + "".join(shown)
    start, end = places[0], places[-1] + 1
    start -= tokens[start - 1 : start] == ["."]
    while tokens[end : end + 1] in ([","], ["."]):
        end += 1
    pattern = tokens[start:end]
    if "/" in pattern or any(token.lower().startswith(("e+", "e-")) for token in tokens):
        return f"{value:f}"  # A decimal is easier to compute with than a fraction or a power.
    digits = _digits(abs(value) * 100 ** tokens.count("%"), pattern)
    before, after = ("".join(map(_literal, part)) for part in (tokens[:start], tokens[end:]))
    after = after.removesuffix(sign)
    return (sign if digits.strip("0.,") else "") + before + digits + after


def _section(value: Decimal, sections: list[list[str]]) -> tuple[list[str], bool]:
    """The part of the format for this value, and whether to put a minus sign before it."""
    conditions = [_CONDITION.search("".join(tokens)) for tokens in sections]
    if any(conditions):
        met = (not test or _COMPARISONS[test[1]](value, Decimal(test[2])) for test in conditions)
        tokens = next(compress(sections, met), sections[-1])
    else:
        wanted = 1 if value < 0 else 2 if value == 0 else 0
        tokens = sections[wanted if sections[wanted:] and "@" not in sections[wanted] else 0]
    # A loss that only its colour marks needs its sign.
    before_digits = "".join(map(_literal, tokens)).partition("0")[0]
    return tokens, value < 0 and bool(tokens) and not set(before_digits) & set("-−(")


def _digits(value: Decimal, pattern: list[str]) -> str:
    while pattern[-1] == ",":
        value, pattern = value / 1000, pattern[:-1]
    point = pattern.index(".") if "." in pattern else len(pattern)
    whole, fraction = pattern[:point], [token for token in pattern[point:] if token in _DIGITS]
    with localcontext(rounding=ROUND_HALF_UP):
        left, _, right = f"{value:.{len(fraction)}f}".partition(".")
    right = right.rstrip("0").ljust(fraction.count("0"), "0")
    if left == "0" and "0" not in whole and not right:
        left = ""
    elif "," in whole:
        left = f"{int(left):,}"
    else:  # Digits fill the places from the right, around any dashes, as in a telephone number.
        rest, left = left.zfill(whole.count("0")), ""
        for token in reversed(whole):
            shown, rest = (rest[-1:], rest[:-1]) if token in _DIGITS else (_literal(token), rest)
            left = shown + left
        left = rest + left
    return f"{left}.{right}" if right else left


def _moment(value: date | time, tokens: list[str]) -> str:
    """A date in digits alone is written 2025-03-04, as 03/04/25 would lose which is the month."""
    codes = [token.lower() for token in tokens]
    clock = next((at for at, code in enumerate(codes) if code[0] in "hs"), len(codes))
    if not any(code[0] in "ydh" for code in codes) and clock < len(codes):
        return f"{value:%M:%S}"
    parts = []
    if isinstance(value, date) and (fields := [c for c in codes[:clock] if c[0] in "ymd"]):
        if any(code.startswith("mmm") for code in fields) or fields[0].startswith("ddd"):
            parts.append("".join(_date_field(value, token) for token in tokens[:clock]).strip())
        elif any(code[0] == "d" for code in fields):
            parts.append(f"{value:%Y-%m-%d}")
        else:
            parts.append(f"{value:%B %Y}" if len(fields) > 1 else _date_field(value, fields[0]))
    if isinstance(value, datetime | time) and clock < len(codes):
        twelve = "am/pm" in codes or "a/p" in codes
        seconds = ":%S" if any(code[0] == "s" for code in codes) else ""
        text = value.strftime(f"%I:%M{seconds} %p" if twelve else f"%H:%M{seconds}")
        parts.append(text if "hh" in codes else text.removeprefix("0"))
    return " ".join(parts) or value.isoformat()


def _date_field(value: date, token: str) -> str:
    code = token.lower()
    if code[0] == "y":  # in full, or Mar-25 would read as a day
        return str(value.year)
    if code in ("d", "m"):
        return str(value.day if code == "d" else value.month)
    return value.strftime(_DATE_FIELDS[code[:4]]) if code[0] in "dm" else _literal(token)
