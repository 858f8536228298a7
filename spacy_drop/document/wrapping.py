"""Undo line wrapping: tell a break that only made a line fit from one that the writer meant."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from spacy_drop.document.lines import (
    BULLET,
    HASHES,
    RULE,
    STAMP,
    VERB,
    Line,
    clause_number,
    field_name,
    is_dangling,
    is_finished,
)
from spacy_drop.text.words import STOP_WORDS

_NARROWEST, _WIDEST = 28, 160
_RAGGED = 0.82
"""In proportional type, a full line may hold this share of the usual number of characters."""
_SENTENCE_REACH = 12
_FIRST_WORD = re.compile(r"\S{1,200}")
_LOWER_WORD = re.compile(r"[a-z][a-z'’-]*[,.;]?(?: |\Z)")
_SENTENCE_END = re.compile(r"[a-z0-9%)][.!?][\"”')]?(?: [A-Z]|\Z)")
_OPENER = re.compile(r"[A-Z][a-z]*(?= [a-z0-9$€£]| [A-Z][a-z]+ [a-z])")
_BROKEN = re.compile(r"\w[-\xad]\Z")
_TELLS = re.compile(rf"{VERB.pattern}|[a-z] [a-z]+ed (?:on|in|at|by|to|the|a|[$€£\d])")
_BROKEN_VALUE = re.compile(
    r"\d\n(?:(?:thousand|[mb]illion|trillion|percent|per cent)\b"
    r"|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]* \d{4}[ ,.])"
)


@dataclass(frozen=True, slots=True)
class Margin:
    """A line is full if the next word would end past `least`, and it ends by `most` itself."""

    least: int
    most: int

    def fills(self, line: Line, following: Line) -> bool:
        length, reach = _lengths(line, following)
        return length <= self.most and reach > self.least


def find_margin(runs: Sequence[Sequence[Line]]) -> Margin:
    """The width that explains most of the breaks that are surely inside a sentence."""
    sure = [
        _lengths(line, following)
        for run in runs
        for line, following in pairwise(run)
        if not following.spaced
        and _NARROWEST - 10 <= len(line.text) <= _WIDEST
        and (_LOWER_WORD.match(following.text) or is_dangling(line.text))
        and not (line.text[0].islower() and line.text[-1].isdigit() and line.text.count(" ") < 5)
    ]
    votes = Counter(
        width for length, reach in sure for width in range(max(length, _NARROWEST), reach)
    )
    if not votes:
        return Margin(0, 0)
    best = max(votes.values())
    widths = [width for width, count in votes.items() if count == best]
    if best < 0.8 * len(sure):
        return Margin(int(_RAGGED * min(widths)), int(max(widths) / _RAGGED))
    lengths = {line.indent + len(line.text) for run in runs for line in run}
    return Margin(max(lengths.intersection(widths), default=min(widths)), max(widths))


def unwrap(lines: Sequence[Line], margin: Margin) -> Iterator[list[Line]]:
    """The lines in groups, each of which was one line before it was wrapped."""
    group: list[Line] = []
    for index, line in enumerate(lines):
        if group and (line.spaced or not _continues(group, lines, index, margin)):
            yield group
            group = []
        group.append(line)
    if group:
        yield group


def _lengths(line: Line, following: Line) -> tuple[int, int]:
    word = _FIRST_WORD.match(following.text)
    length = line.indent + len(line.text)
    return length, length + 1 + (word.end() if word else 0)


def _continues(group: list[Line], lines: Sequence[Line], index: int, margin: Margin) -> bool:
    first, last, line = group[0], group[-1], lines[index]
    before, text = last.text, line.text
    if HASHES.match(text) or RULE.fullmatch(text) or RULE.fullmatch(before):
        return False
    full, dangling = margin.fills(last, line), is_dangling(before)
    closed = is_finished(before) or before[-1] in ":;"
    listed = BULLET.match(first.text) or clause_number(first.text)
    if BULLET.match(text):
        # A dash in a sentence may come to open a line, but then the next line has none.
        alone = index + 1 == len(lines) or not BULLET.match(lines[index + 1].text)
        return full and alone and text[0] in "-–—+" and not (listed or closed)
    if number := clause_number(text):
        return full and not closed and _is_in_sentence(group, number[0], bool(listed))
    if _BROKEN.search(before[-2:]) or _BROKEN_VALUE.match(f"{before[-1]}\n{text[:20]}"):
        return True
    if HASHES.match(first.text):
        ends_title = text[0].islower() or dangling or not _reaches_stop(lines, index, margin)
        return full and ends_title and not field_name(text)
    if STAMP.match(text):
        return full and (dangling or not (closed or STAMP.match(first.text) or _is_title(group)))
    if name := field_name(text):
        if field_name(first.text) and (text[0].isupper() or first.text[0].islower()):
            return full and dangling
        if text[0].isupper():
            return full and (dangling or not (_is_title(group) or name["name"].isupper()))
    if listed and line.indent > first.indent and not closed:
        return True
    if text[0].islower():
        return full or dangling or _reaches_stop(lines, index, None)
    if dangling:
        return full or before[-1] != "," or (before.count(" ") > 3 and bool(_TELLS.search(before)))
    if closed:
        return full
    opener = _OPENER.match(text)
    if opener and opener[0].lower() in STOP_WORDS - {"may", "i", "us"} and len(group) == 1:
        return False
    if full:
        return not (len(group) == 1 and before.isupper() and not text.isupper())
    plain = not (listed or field_name(first.text) or STAMP.match(first.text))
    return plain and bool(_TELLS.search(before)) and _reaches_stop(lines, index, margin)


def _is_title(group: list[Line]) -> bool:
    text = group[0].text
    capitals = sum(not word[0].islower() for word in text.split())
    return len(group) == 1 and not _TELLS.search(text) and capitals > text.count(" ") / 2


def _is_in_sentence(group: list[Line], number: str, listed: bool) -> bool:
    """Whether a number that could open a clause rather goes on with the line above."""
    before = group[-1].text
    if listed:
        opening = clause_number(group[0].text)
        sibling = opening and re.sub(r"\w+", "", opening[0]) == re.sub(r"\w+", "", number)
        if (sibling and not is_dangling(before)) or before.endswith(("; and", "; or", ", and")):
            return False
        return is_dangling(before) or (number.startswith("(") and number[1].isdigit())
    return is_dangling(before) or not (_is_title(group) or number in ("1.", "1)", "(a)", "a)"))


def _reaches_stop(lines: Sequence[Line], index: int, margin: Margin | None) -> bool:
    """Whether a sentence ends in this line, or in one that it runs on into."""
    for at in range(index, min(len(lines), index + _SENTENCE_REACH)):
        line = lines[at]
        if _SENTENCE_END.search(line.text):
            return True
        if at + 1 == len(lines) or lines[at + 1].spaced:
            return False
        if margin and not (margin.fills(line, lines[at + 1]) or lines[at + 1].text[0].islower()):
            return False
    return False
