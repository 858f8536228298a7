"""Currencies that are written as one letter: R300 is rand, unless it is a room or a model."""

import re

from spacy_drop.text.unit_table import LETTER_SIGNS

_LETTER = r"[RKNP](?<![\w./].)"
_AMOUNT = re.compile(
    rf"{_LETTER}(?=[1-9]|0[.,]|(?<=R) \d)(?![\d.]+(?:[A-Z]|-[A-Za-z]|\.\d+\.\d))",
)
_SURE = re.compile(
    rf"{_LETTER}(?:(?:(?<=R) ?\d{{1,3}}[, ]\d{{3}}|\d{{1,3}}(?:,\d{{3}}| 000))\b"
    r"|[1-9]\d{0,8}[.,]\d\d\b(?!\.\d)|(?: ?[\d.]{1,8} ?(?:[mb]illion|bn)|[\d.]{1,8}m)\b"
    r"|\d{2,8} (?:each|per|an? (?:hour|day|night|week|month|year))\b)"
    r"|\b(?:costs?|paid|pays?|(?:fee|price|fine|charge|rent) (?:of|is|was)) (?P<after>[RKNP])\d\d"
    r"|(?P<name>\b(?:rand|[Kk]wacha|[Nn]aira|[Pp]ula)\b)"
)


def money_letters(text: str) -> set[str]:
    """The letters that the text surely uses for money, as in R1,850 and K4.0 million."""
    if not _AMOUNT.search(text):
        return set()
    return {(sure["after"] or sure[0])[0].upper() for sure in _SURE.finditer(text)}


def with_signs(text: str) -> str:
    """The text, at the same offsets, with a sign that cannot be mistaken for each such letter."""
    letters = money_letters(text)
    if not letters:
        return text
    return _AMOUNT.sub(lambda at: LETTER_SIGNS[at[0]] if at[0] in letters else at[0], text)
