"""What a number measures or counts, from the words just after it."""

import re

from spacy_drop.text.unit_table import CURRENCIES
from spacy_drop.text.units import unit_at
from spacy_drop.text.words import STOP_WORDS, is_plural, word_set

_PHRASE = re.compile(r"(?: (?:more|fewer|other))?[ -]((?:[^\W\d_]{1,30}\b[ -]?){1,3})")
_INCHES = re.compile(
    r" ?(?:in(?=\)| \(\d|\.(?! [A-Z])| (?:wide|long|tall|thick)\b| [x×] )|IN(?=[.,;)]|\Z))"
    r"|(?<=[0-9])in\b|″|(?:(?<=/[248])|(?<=/16|/32|/64)|(?<=[½¼¾⅛⅜⅝⅞]))\""
)
_BEFORE_UNIT = re.compile(
    r"\+?(?: (?:more|full|whole|further|additional|consecutive|clear) |[ -])?"
)
_OPENS_AMOUNT = re.compile(r" ?[-−(']?[0-9]")
# Not "720p", "5p.m." or "section 12c".
_COIN = re.compile(r"(?:(?<![0-9]{4})(?<!240|360|480|720)p|(?<![0-9]{3})c)(?![\w-]|\.\w)")
_NOT_MONEY = re.compile(
    r"\b(?:section|article|rule|clause|form|fig|figure|table|room|flat|seat|gate|route|page|"
    r"chromosome|no)\.? [0-9]+[pc]\Z|\b(?:temperatures?|heat|oven|degrees|highs?|lows?)\b[^.]*c\Z",
    re.IGNORECASE,
)
_TIME_LETTERS = {"s": "second", "m": "minute", "d": "day"}
_TIME_LETTER = re.compile(r"(?<=[0-9])[smd](?![\w/²³])")
_TIMED = re.compile(
    r"\b(?:took|takes|last(?:s|ed)|waited|delay(?:ed)?|timeout|duration|downtime|latency|elapsed|"
    r"finished in|completed in)(?: of| is| was| by|:)? [0-9.]+\Z",
    re.IGNORECASE,
)
_COIN_REACH = 40
_NOT_NOUNS = word_set("""
    ahead alone apart away back became began came compared earlier fell fewer gave got grew later
    led left less lost made minus next old older plus prior ran rose said saw sold took went won
    younger higher lower last today yesterday onward onwards
""")


def known_unit(text: str, end: int) -> tuple[str, int] | None:
    """The key of the unit attached to the number that stops at `end`, and where the unit ends."""
    if inches := _INCHES.match(text, end):
        return "inch", inches.end()
    if _COIN.match(text, end) and not _NOT_MONEY.search(text, max(0, end - _COIN_REACH), end + 1):
        return "penny" if text[end] == "p" else "cent", end + 1
    if letter := _TIME_LETTER.match(text, end):
        reach = max(0, end - _COIN_REACH)
        if _TIMED.search(text, reach, end):
            return _TIME_LETTERS[letter[0]], letter.end()
    lead = _BEFORE_UNIT.match(text, end)
    gap, start = (lead[0], lead.end()) if lead else ("", end)
    found = unit_at(text, start)
    if found is None:
        return None
    is_symbol = found[0] in CURRENCIES and not text[found[1] - 1].islower()
    if is_symbol and _OPENS_AMOUNT.match(text, found[1]):
        return None  # "in 2024 EUR 105 million"
    spelling, after = text[start : found[1]], text[found[1] : found[1] + 2]
    if spelling == "second" and gap == " " and counted_noun(text, found[1]):
        return None  # "2 second-half goals"
    # "5G", "3M" and "in 2009 Miles Austin" are names.
    named = gap == " " and len(spelling) > 3 and spelling.istitle() and after[1:].isupper()
    named = named and " " not in spelling
    return None if named or spelling in ("G", "H", "M", "Ms") else found


def counted_noun(text: str, end: int) -> str | None:
    """The head of the noun phrase after a number: "pallets" in "412 wooden pallets"."""
    match = _PHRASE.match(text, end)
    phrase: list[str] = []
    for word in match[1].lower().replace("-", " ").split() if match else ():
        if word in STOP_WORDS or word in _NOT_NOUNS or len(word) == 1:
            break
        if is_plural(word) and not word.endswith("ed"):
            return word
        if word.endswith("ed") and len(word) > 4 and phrase:
            break
        phrase.append(word)
    if not phrase or (phrase[0].endswith(("ed", "ly")) and len(phrase[0]) > 4):
        return None
    return phrase[0]


def counts_things(text: str, end: int) -> bool:
    """Whether a unit or a plural comes straight after the number that stops at `end`."""
    if known_unit(text, end):
        return True
    match = _PHRASE.match(text, end)
    return match is not None and is_plural(match[1].lower().replace("-", " ").split()[0])
