"""What each unwrapped line is: a heading, prose, a list item or a field."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal

from spacy_drop.document.lines import (
    BULLET,
    CAPTION,
    HASHES,
    RULE,
    SOURCE,
    STAMP,
    VERB,
    Line,
    clause_number,
    field_name,
    is_finished,
    is_visible,
    marker_style,
)

Role = Literal["heading", "prose", "item", "field", "bare", "rule"]

SOURCE_LEVEL, CAPITALS_LEVEL, PLAIN_LEVEL, CAPTION_LEVEL = 0, 7, 12, 13
"""Headings without hashes rank below Markdown's six levels, and numbered ones between these."""
_LONGEST_HEADING, _LONGEST_FIELD = 140, 200
_SHORTEST_FULL_LINE, _FEWEST_TITLE_WORDS = 24, 5
_ENDS_IN_AMOUNT = re.compile(r"[$€£¥₹] ?\d[\d,.]*\w{0,2}\Z|\d[,.]\d+\Z|\d%\Z| \d{3}\Z")
_NO_TITLE = re.compile(r"\A(?:[a-z]|\d[\d.,/]* [a-z])|\A\D*,\Z")
_COMPANY = re.compile(r"\b(?:inc|ltd|co|corp|plc|llc|l\.p|s\.a|n\.v)\.\Z", re.IGNORECASE)
_SECOND_SENTENCE = re.compile(r"[a-z0-9%)]{2}[.!?] [A-Z]")
_NEXT_FIELD = re.compile(r"(?<=[^\s:.])(?:\s{3,}|\t| \| )\s*(?=[A-Z][^:\t|]{0,30}:\s)")


@dataclass(slots=True)
class Block:
    """A heading, a paragraph, an item or a field."""

    role: Role
    lines: list[Line]
    text: str
    marker: int = 0
    """The length of the hashes, bullet or clause number that it opens with."""
    style: str = ""
    """What a marker shares with its siblings: "#", a bullet, or a pattern such as "(a)"."""
    level: int = 0


def find_blocks(groups: Sequence[list[Line]], first: bool, last: bool) -> list[Block]:
    """The blocks of a run of text, which may be the document's first and its last."""
    blocks = [_block(lines) for group in groups for lines in _side_by_side(group)]
    if first and last and len(blocks) == 1 and blocks[0].style != "#":
        return [Block("prose", blocks[0].lines, blocks[0].text)]
    _mark_underlined(blocks)
    blocks = [block for block in blocks if block.role != "rule"]
    _mark_numbered_headings(blocks, last)
    for above, block in pairwise(blocks):
        # After "(h)", "(i)" is a letter.
        if "I" in block.style and above.text[: above.marker].strip("().") in ("h", "u", "w"):
            block.style = above.style
    _settle_bare(blocks, first, last)
    return list(_joined(blocks))


def may_run_on(above: Block, block: Block, below_first: bool) -> bool:
    """Whether wrapping could hide the break between them, or make one. It is written as a space."""
    if block.lines[0].spaced or "#" in (above.style, block.style) or block.role == "item":
        return False
    if above.role == "item" and len(above.style) == 1:
        return False
    last = " ".join(line.text for line in above.lines)
    if block.style == ":" and is_finished(last):
        return True
    is_title = above.role == "heading" or (below_first and not _is_short_field(above))
    return len(last) >= _SHORTEST_FULL_LINE and (is_title or block.role != "field")


def _is_short_field(block: Block) -> bool:
    return block.role == "field" and block.text.count(" ") < _FEWEST_TITLE_WORDS


def _side_by_side(group: list[Line]) -> Iterator[list[Line]]:
    """A form may have several fields in a line."""
    line = group[0]
    if len(group) > 1 or not (field_name(line.text) and _NEXT_FIELD.search(line.text)):
        yield group
        return
    cuts = [
        0,
        *(at for gap in _NEXT_FIELD.finditer(line.text) for at in gap.span()),
        len(line.text),
    ]
    for start, end in zip(cuts[::2], cuts[1::2], strict=True):
        text, spaced = line.text[start:end], line.spaced and not start
        yield [Line(line.start + start, line.start + end, text, line.indent, spaced)]


def _block(lines: list[Line]) -> Block:
    text = " ".join(line.text for line in lines)
    opening = len(lines[0].text)
    mark = HASHES.match(lines[0].text) or BULLET.match(lines[0].text)
    if RULE.fullmatch(text) or (mark and not is_visible(text[mark.end() :])):
        return Block("rule", lines, text)
    if hashes := HASHES.match(lines[0].text):
        level = SOURCE_LEVEL if SOURCE.match(text, hashes.end()) else len(hashes[1])
        return Block("heading", lines, text, hashes.end(), "#", level)
    if SOURCE.match(text) and len(text) <= _LONGEST_HEADING and not is_finished(text):
        return Block("heading", lines, text, level=SOURCE_LEVEL)
    if bullet := BULLET.match(lines[0].text):
        return Block("item", lines, text, bullet.end(), text[0])
    if (number := clause_number(text)) and number.end() <= opening:
        return Block("item", lines, text, number.end(), marker_style(number[0]))
    if CAPTION.match(text) and len(text) <= _LONGEST_HEADING and not VERB.search(text):
        return Block("heading", lines, text, level=CAPTION_LEVEL)
    if STAMP.match(text) and not (is_finished(text) and _SECOND_SENTENCE.search(text)):
        return Block("item", lines, text)
    if field_name(text) and text[-1] != ":":
        short = len(text) <= _LONGEST_FIELD and not _SECOND_SENTENCE.search(text)
        return Block("field" if short else "prose", lines, text, style=":")
    finished = is_finished(text) and not (_COMPANY.search(text) and not VERB.search(text))
    if finished or len(text) > _LONGEST_HEADING or (text[-1] == ":" and text.count(" ") > 2):
        return Block("prose", lines, text)
    return Block("bare", lines, text)


def _mark_underlined(blocks: list[Block]) -> None:
    for block, rule in pairwise(blocks):
        if rule.role != "rule":
            block.lines[0].spaced |= block.role == "rule"
        elif block.role == "bare" and not rule.lines[0].spaced and rule.text[0] in "=-":
            block.role, block.level = "heading", 1 if rule.text[0] == "=" else 2
        if block.role == "rule":
            rule.lines[0].spaced = True


def _mark_numbered_headings(blocks: list[Block], last: bool) -> None:
    """ "2. Fees" is a heading unless it is one of a list of its like."""
    for index, block in enumerate(blocks):
        title = block.text[block.marker :].strip()
        if block.role != "item" or not block.style[-2:].strip(".:").endswith(("1", "I", "V", "X")):
            continue
        if len(title) > _LONGEST_HEADING // 2 or title[-1:] in ".:;," or VERB.search(title):
            continue
        near = blocks[max(0, index - 1) : index] + blocks[index + 1 : index + 2]
        listed = any(other.role == "item" and other.style == block.style for other in near)
        if not (listed or _ENDS_IN_AMOUNT.search(title) or (last and block is blocks[-1])):
            block.role, block.level = "heading", CAPITALS_LEVEL + block.style.count("1")


def _settle_bare(blocks: list[Block], first: bool, last: bool) -> None:
    """One or two short lines above something else are headings, and more are a list."""
    runs: list[list[Block]] = []
    for index, block in enumerate(blocks):
        if block.role == "bare":
            if block.lines[0].spaced or not index or blocks[index - 1].role != "bare":
                runs.append([])
            runs[-1].append(block)
    for run in runs:
        opens, closes = first and run[0] is blocks[0], last and run[-1] is blocks[-1]
        titles = [not (_ENDS_IN_AMOUNT.search(b.text) or _NO_TITLE.search(b.text)) for b in run]
        few = len(run) <= (3 if opens or (not last and run[-1] is blocks[-1]) else 2)
        for place, block in enumerate(run):
            leads = place == 0 and len(run) > 1 and (not titles[1] or block.text[-1] in ":)")
            if titles[place] and (leads or (few and all(titles) and not closes)):
                block.role = "heading"
                block.level = CAPITALS_LEVEL if block.text.isupper() else PLAIN_LEVEL
            else:
                block.role = "item" if len(run) > 1 else "prose"
                block.style = "" if len(run) > 1 else "bare"


def _joined(blocks: list[Block]) -> Iterator[Block]:
    """Sentences in adjacent lines are one paragraph, since wrapping can hide where a line ended."""
    number, numbers = 0, []
    for index, block in enumerate(blocks):
        above = blocks[index - 1]
        plain = block.role == "prose" and not block.style and not block.lines[0].spaced
        number += not (index and plain and above.role != "heading" and _is_closed(above.text))
        numbers.append(number)
    for _, pairs in groupby(zip(numbers, blocks, strict=True), key=lambda pair: pair[0]):
        head, *rest = (block for _, block in pairs)
        head.lines.extend(line for block in rest for line in block.lines)
        if rest and head.role == "field":
            head.role = "prose"
        yield head


def _is_closed(text: str) -> bool:
    return is_finished(text) or text[-1] in ":;"
