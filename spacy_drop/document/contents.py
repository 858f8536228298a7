"""What a cell holds, by its spelling alone."""

import re
from functools import lru_cache
from typing import Literal

from spacy_drop.document.measures import CURRENCY
from spacy_drop.text.unit_table import RARE_SIGNS

Content = Literal["figure", "year", "nil", "text"]

FIGURE = re.compile(
    r"[-−–+~<>≈≤≥±▲▼(\s]*+(?:[A-Z]{0,3}[$€£¥₹]|[A-Z]{3}(?= ?[\d(])|R[sM]\.?|[KUT][Ss]hs?|Tk"
    rf"|[{RARE_SIGNS}]|[RKN](?= ?[1-9][\d,. ]\d)|P(?=\d+[,.]\d))?[-−–+(\s]*+"
    r"\.?\d[\d,.'’\s]*+(?:[^\W\d]{1,8}\.?|[%$€£¢])?[ )%]*+(?:[*†‡]{1,3}|[(\[⁽]\w{1,2}[)\]⁾])?"
)
"""One number, with its sign, currency, unit and footnote mark."""
NIL = re.compile(r"(?:[A-Z]{0,3}[$€£¥₹])? ?(?:[-–—−‒―]{1,3}|[Nn]il) ?%?")
YEAR = re.compile(r"(?:1[6-9]|20)\d\d(?: ?[AEFPaefp]|\*+| ?[(\[⁽]\w{1,2}[)\]⁾])?")
_MISSING = re.compile(r"n/?[am]|n\.[am]\.?|\.{2,3}|…|[x*?]|tb[acd]", re.IGNORECASE)
_NOT_FIGURE = re.compile(
    r"\D{0,5}000'?s?\)?|\d+(?:st|nd|rd|th|[QH])|\d{1,2} [A-Z][a-z]+\.?"
    r"|[0-3]?\d\.[01]?\d\.(?:19|20)?\d\d"
)
_FOOTNOTE = re.compile(
    r"(?<=\S)(?:,? ?(?:\((?:\d|[a-fi-k]|1\d)(?:, ?\w)*\)|\[\^?\w{1,2}\]|\^\d|⁽\w{1,2}⁾)"
    r"|[*†‡§]+|(?<=[a-z)]{3})[¹²³⁴-⁹]|(?<=,\d{3})[¹²³⁴-⁹]){1,4}:?\Z"
)
_TALLIED = re.compile(r"\b[A-Z][a-z]+ \(\d+\)(?:,|,? and) [A-Z]")
"""In "Ann (2), Bo (1) and Cy (2)", the last bracket is a count like the others."""
_FOOTNOTE_REACH = 24


@lru_cache(maxsize=1 << 14)
def content(text: str) -> Content:
    if FIGURE.fullmatch(text):
        if YEAR.fullmatch(text):
            return "year"
        return "text" if _NOT_FIGURE.fullmatch(text) else "figure"
    return "nil" if NIL.fullmatch(text) or _MISSING.fullmatch(text) else "text"


def without_footnote(text: str) -> str:
    """The cell less a closing mark such as "(1)", "[a]" or "*"."""
    mark = _FOOTNOTE.search(text, max(0, len(text) - _FOOTNOTE_REACH))
    if not mark or (mark[0][-2:-1].isdigit() and _TALLIED.search(text)):
        return text
    kept = text[: mark.start()]
    # In "$ (5)" the brackets are a sign.
    return text if re.fullmatch(rf"{CURRENCY}|[(*]*", kept) else kept
