"""Undo line wrapping: tell a break that only made a line fit from one that the writer meant."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from spacy_drop.document.lines import (
    BULLET,
    CAPTION,
    HASHES,
    MONTH,
    RULE,
    SOURCE,
    STAMP,
    VERB,
    Line,
    clause_number,
    field_name,
    is_dangling,
    is_finished,
    marker_style,
)
from spacy_drop.text.words import STOP_WORDS

_NARROWEST, _WIDEST = 28, 160
_RAGGED = 0.82
"""In proportional type, a full line may hold this share of the usual number of characters."""
_SENTENCE_REACH, _MOST_TITLE_LINES = 12, 4
_FIRST_WORD = re.compile(r"\S{1,200}")
_LOWER_WORD = re.compile(r"[a-z][a-z'’-]*(?:[,.;]?(?: |\Z)|\))")
_SENTENCE_END = re.compile(r"[a-z0-9%)][.!?][\"”')]?(?: [A-Z]|\Z)|[a-z)]:\Z")
_SECOND_SENTENCE = re.compile(r"[a-z)]\. [A-Z0-9]")
_OPENER = re.compile(r"[A-Z][a-z]*\b(?=( [a-z$€£])| )")
_TWO_PARTS = re.compile(r" [-–—|] |\A\[\w+\] |: .*\)\Z")
_BEFORE_TIME = re.compile(r" (?:at|by|from|to|until|on|and|since|before|after)\Z")
_TIME_IN_SENTENCE = re.compile(r"[\d:/-]+(?:[,.;)] |[.)]?\Z)")
_BROKEN = re.compile(r"\w[-\xad]\Z")
_TELLS = re.compile(rf"{VERB.pattern}|[a-z] [a-z]+ed (?:on|in|at|by|to|the|a|[$€£\d])")
_BROKEN_VALUE = re.compile(
    r"\d\n(?:(?:thousand|[mb]illion|trillion|percent|per cent)\b"
    rf"|{MONTH} \d{{4}}(?:[ ,.;)]|\Z)(?![-–—] ))"
    rf"|\b(?:\d\d? {MONTH}|{MONTH} \d\d?,)\n\d{{4}}(?:[,.;)]|\Z| [a-z])"
    rf"|\b{MONTH}\n\d\d?, \d{{4}}"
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
    # A title that runs on in lower case is no sign of wrapping, if more lines are far longer.
    if sum(len(line.text) > max(widths) / _RAGGED for run in runs for line in run) > best:
        return Margin(0, 0)
    if best < 0.8 * len(sure):
        return Margin(int(_RAGGED * min(widths)), int(max(widths) / _RAGGED))
    lengths = {line.indent + len(line.text) + line.lost for run in runs for line in run}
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
    length = line.indent + len(line.text) + line.lost
    return length, length + 1 + (word.end() if word else 0) + following.lost


def _continues(group: list[Line], lines: Sequence[Line], index: int, margin: Margin) -> bool:
    first, last, line = group[0], group[-1], lines[index]
    before, text = last.text, line.text
    if HASHES.match(text) or RULE.fullmatch(text) or RULE.fullmatch(before):
        return False
    full = margin.fills(last, line)
    if SOURCE.match(text) and not text[0].islower() and not is_dangling(before):
        return False
    dangling = is_dangling(before) or (
        before.rfind("(") > before.rfind(")") and (full or ")" in text)
    )
    closed = is_finished(before) or before[-1] in ":;"
    listed = bool(BULLET.match(first.text) or clause_number(first.text))
    if BULLET.match(text):
        return full and not closed and _is_dash(first, lines, index)
    if number := clause_number(text):
        return full and not closed and _is_in_sentence(group, number[0], lines, index)
    if _BROKEN.search(before[-2:]) or _breaks_value(before, text):
        return True
    if HASHES.match(first.text) or (SOURCE.match(first.text) and _is_label(group)):
        aside = text[0] == "(" and text.find(")") == len(text) - 1
        ends_title = (
            (text[0].islower() and before[-1] not in ")]-=")
            or dangling
            or aside
            or not _reaches_stop(lines, index, margin)
        )
        return full and ends_title and not field_name(text)
    if not (dangling or closed) and index == len(group) and _follows_title(group, text):
        return False
    if STAMP.match(text):
        if STAMP.match(first.text):
            return full and bool(_BEFORE_TIME.search(before[-8:]) or _TIME_IN_SENTENCE.match(text))
        inside = _TIME_IN_SENTENCE.match(text) or not _is_title(group)
        return full and (dangling or (not closed and bool(inside)))
    if name := field_name(text):
        if field_name(first.text) and (text[0].isupper() or first.text[0].islower()):
            return full and (dangling or (not closed and _is_phrase(name["name"])))
        if text[0].isupper():
            apart = _is_title(group) or (name["name"].isupper() and name["name"].isalpha())
            return full and (dangling or not apart)
    if listed and line.indent > first.indent and not (closed or _is_title(group)):
        return True
    if text[0].islower():
        return full or dangling or _reaches_stop(lines, index, None)
    if dangling:
        return full or before[-1] != "," or (before.count(" ") > 3 and _tells(group))
    if closed:
        return full
    if text[0] == "(" and text.endswith("):"):
        return True
    if len(group) == 1 and _opens_after_title(group, text):
        return False
    if full:
        return True
    plain = not (listed or field_name(first.text) or STAMP.match(first.text))
    return plain and _tells(group) and _reaches_stop(lines, index, margin)


def _breaks_value(before: str, text: str) -> bool:
    """Whether the break is inside an amount or a date, and not between "Week 3" and "May 2027"."""
    return _BROKEN_VALUE.search(f"{before[-16:]}\n{text[:20]}") is not None


def _tells(group: list[Line]) -> bool:
    """Whether the lines read as a sentence under way."""
    return len(group) > 2 or bool(_TELLS.search(" ".join(line.text for line in group)))


def _is_phrase(name: str) -> bool:
    """Whether the words before a colon are rather the end of a sentence than a field's name."""
    return sum(word[0].islower() for word in name.split()) > 2


def _is_label(group: list[Line]) -> bool:
    ended = any(_SECOND_SENTENCE.search(line.text) for line in group)
    return len(group) < 3 and not (ended or _tells(group))


def _is_title(group: list[Line]) -> bool:
    text = group[0].text
    capitals = sum(not word[0].islower() for word in text.split())
    return len(group) == 1 and not _tells(group) and capitals > text.count(" ") / 2


def _opens_after_title(group: list[Line], text: str) -> bool:
    """Whether the text starts something new, below a line that has no full stop."""
    before, opener = group[0].text, _OPENER.match(text)
    if before.isupper():
        return not text.partition(" ")[0].isupper()
    if _tells(group):
        return False
    if opener and opener[0].lower() in STOP_WORDS - {"may", "i", "us", "will"}:
        return bool(opener[1]) or _is_title(group)
    starts = (opener and (opener[1] or before[-1] == ")")) or (
        text[0] in "([." and before[-1] == ")"
    )
    if before[-1] == ")" and text[0].isupper() and _is_title(group):
        return True
    parted = _TWO_PARTS.search(before) and not BULLET.match(before)
    return bool(CAPTION.match(text) or (parted and starts))


def _follows_title(group: list[Line], text: str) -> bool:
    """Whether the text starts something new below a long title, such as "Acme — Annual report"."""
    if len(group) > _MOST_TITLE_LINES or not text[0].isupper():
        return False
    title, opener = " ".join(line.text for line in group), _OPENER.match(text)
    parted = " — " in title and not (VERB.search(title) or _SENTENCE_END.search(title))
    return parted and bool((opener and opener[1]) or field_name(text) or title[-1] == ")")


def _is_dash(first: Line, lines: Sequence[Line], index: int) -> bool:
    """Whether what could be a bullet is a dash of the sentence that `first` opens."""
    line, bullet = lines[index], BULLET.match(first.text)
    if line.text[0] not in "-–—+" or line.indent > first.indent:
        return False
    if bullet and first.text[0] == line.text[0]:
        return line.text[2:3].islower() and first.text[bullet.end()].isupper()
    return not any(other.text[:2] == line.text[:2] for other in _rest_of_run(lines, index)) or (
        line.text[2:3].islower() and _tells([first])
    )


def _is_in_sentence(group: list[Line], number: str, lines: Sequence[Line], index: int) -> bool:
    """Whether a number that could open a clause rather goes on with the line above."""
    before, style = group[-1].text, marker_style(number)
    if before.endswith(("; and", "; or")):
        return False
    if is_dangling(before):
        return True
    if opening := clause_number(group[0].text):
        return marker_style(opening[0]) != style and style == "(1)"
    later = (clause_number(line.text) for line in _rest_of_run(lines, index))
    return not (_is_title(group) or any(n and n[0] == _successor(number) for n in later))


def _successor(number: str) -> str:
    """The clause number that would come next: "2.4" after "2.3", and "(b)" after "(a)"."""

    def step(last: re.Match[str]) -> str:
        return str(int(last[0]) + 1) if last[0].isdecimal() else chr(ord(last[0]) + 1)

    return re.sub(r"(?:\d+|[^\W\d])(?=\W*\Z)", step, number)


def _rest_of_run(lines: Sequence[Line], index: int) -> Iterator[Line]:
    return takewhile(lambda line: not line.spaced, lines[index + 1 : index + _SENTENCE_REACH])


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
