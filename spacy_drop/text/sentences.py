"""Sentence boundaries, by punctuation and a short list of abbreviations."""

import re

from spacy_drop.mentions import Extent
from spacy_drop.text.words import STOP_WORDS, word_set

_NEVER_FINAL = word_set("mr mrs ms messrs dr prof v vs e.g i.e cf viz")
_ABBREVIATIONS = word_set("""
    adm al approx apr assn aug ave blvd brig bros ca capt cmdr co col corp cpl dec dept est etc feb
    fr ft gen gov govt hon inc jan jr jul jun lb lbs lt ltd maj mt nov oct oz ph.d pres pvt rd rep
    rev sen sep sept sgt sq sr st ste univ
""")
_BEFORE_NUMBERS = word_set("no nos art ch fig mar op pp rs vol")
_OPENERS = STOP_WORDS - {"may", "will", "us", "i"} | word_set(
    "according afterwards finally following later nevertheless question passage context q"
)
_BREAK = re.compile(
    # A table's row is one sentence, and an item's number belongs to the item.
    r"^(?P<row>(?:[^\n|]*+(?<= )|)\| [^\n]*+)|^(?P<item>[0-9]{1,2}(?:\.[0-9]{1,2})?\.(?= ))"
    r"|[.!?]++(?:[\"')\]]|\[\d{1,3}\])*+|\n",
    re.MULTILINE,
)
_WORD_BEFORE = re.compile(r"(?:[^\W_]+\.)*[^\W_]+\Z")
_WORD_AFTER = re.compile(r"(\s*)[\"'(\[]?([^\W_]*)(\.?)")
_INITIALS = re.compile(r"(?:[^\W\d]\.)*[^\W\d]")
_LONGEST_ABBREVIATION = 12


def find_sentences(text: str) -> tuple[Extent, ...]:
    """Sentences in order. Together they hold every character that is not white space."""
    ends: list[int] = []
    for mark in _BREAK.finditer(text):
        if mark["row"]:
            ends += mark.span()
        elif not mark["item"] and _ends_sentence(text, mark):
            ends.append(mark.end())
    pieces = (trim(text, *bounds) for bounds in zip([0, *ends], [*ends, len(text)], strict=True))
    return tuple(piece for piece in pieces if piece.start < piece.end)


def trim(text: str, start: int, end: int) -> Extent:
    """`start..end` without the white space at either end."""
    piece = text[start:end].lstrip()
    start = end - len(piece)
    return Extent(start, start + len(piece.rstrip()))


def _ends_sentence(text: str, mark: re.Match[str]) -> bool:
    before = _WORD_BEFORE.search(text[max(0, mark.start() - _LONGEST_ABBREVIATION) : mark.start()])
    previous = before[0] if before else ""
    after = _WORD_AFTER.match(text[mark.end() : mark.end() + 2 * _LONGEST_ABBREVIATION])
    space, following, dot = after.groups() if after else ("", "", "")
    if mark[0] == "\n":
        # A line that was wrapped to fit goes on with its sentence.
        unfinished = previous in STOP_WORDS or text[mark.start() - 1 : mark.start()] == ","
        return not (unfinished or following[:1].islower())
    opens = following.istitle() and following.lower() in _OPENERS and not dot
    if not space and not (opens or (following.istitle() and following[1:].islower())):
        return False
    if mark[0] != ".":
        return not following[:1].islower() or mark[0] == "?" or following == "how"
    word = previous.lower()
    if word in _NEVER_FINAL or (word in _BEFORE_NUMBERS and following[:1].isdigit()):
        return False
    if word in _ABBREVIATIONS or _INITIALS.fullmatch(word):
        return opens or (previous.islower() and following == "how")
    return True
