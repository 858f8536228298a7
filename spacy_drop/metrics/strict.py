"""The strict metric: numbers by signed value, text as an unordered set of spans."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal

_Token = str | Decimal

_ARTICLES = frozenset({"a", "an", "the"})
# A dash is a minus sign only where nothing is attached to its left, so `24-17` has none.
_TOKEN = re.compile(
    r"""
      (?P<minus>(?<!\S)[-−–])?
      (?P<digits>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\w.])\.\d+)
    | (?P<word>[^\W\d_]+(?:['’.][^\W\d_]+)*)
    """,
    re.VERBOSE,
)


def strict_match(predicted: Sequence[str], gold: Sequence[str]) -> bool:
    """Whether two answers agree, ignoring order, case, articles and punctuation.

    No spans means declining, which matches only declining. A blank span matches nothing.
    """
    if isinstance(predicted, str) or isinstance(gold, str):
        raise TypeError("Expected a sequence of spans but got a str: wrap it in a list.")
    ours, theirs = set(map(_tokens, predicted)), set(map(_tokens, gold))
    return ours == theirs and () not in theirs


def _tokens(span: str) -> tuple[_Token, ...]:
    # Currency signs go first, since one may stand between the minus and the digits: `-$5`.
    text = "".join(
        char
        for char in unicodedata.normalize("NFC", span.casefold())
        if unicodedata.category(char) != "Sc"
    )
    tokens = tuple(map(_token, _TOKEN.finditer(text)))
    # An article can be the whole answer, as the grade `A` is.
    return tuple(token for token in tokens if token not in _ARTICLES) or tokens


def _token(match: re.Match[str]) -> _Token:
    if match["word"]:
        return "".join(filter(str.isalnum, match["word"]))
    sign = "-" if match["minus"] else ""
    return Decimal(sign + match["digits"].replace(",", ""))
