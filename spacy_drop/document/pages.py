"""Take out page numbers, and the headers and footers that repeat from page to page."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from spacy_drop.document.contents import content
from spacy_drop.document.lines import Line, field_name, is_finished, split_lines
from spacy_drop.text.clean import Edit

_NUMBERED = (
    r"(?:[-–—\[ ]*(?:Page|PAGE) \d{1,4}(?: ?(?:of|OF|/) ?\d{1,4})?[-–—\] ]*|[-–—] ?\d{1,4} ?[-–—]"
    r"|[^\n\f]{1,100}?(?:[|·•–—-] ?| )Page \d{1,4} of \d{1,4}(?: +[|·•–—-] [^\n\f]{1,60})?"
    r"|Page \d{1,4} of \d{1,4} +[^\n\fa-z][^\n\f]{1,80}|[^\n\f|]{1,100} [|·•–—-] Page \d{1,4})"
)
_PAGE_LINE = re.compile(rf"[ \t]*+{_NUMBERED}[ \t\r]*")
_MAY_NUMBER = re.compile(r"Page \d|PAGE \d|\n *[-–—] ?\d{1,4} ?[-–—]")
_PAGE_AND_YEAR = re.compile(r"page \d+(?: ?(?:of|/) ?\d+)?|\b(?:19|20)\d\d\b", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"(?:p\. ?|page )?(\d{1,4})(?: ?(?:/|of) ?\d{1,4})?")
_NUMBER = re.compile(r"(?<![\d.,$€£])\d{1,4}(?![.,]?\d)")
_AMOUNT = re.compile(r"[$€£] ?\d|\d[,.]\d")
_SERIES = re.compile(r"(?!page)[a-z]+ \d+\Z|\d+\.|.*\b(?:19|20)\d\d\Z", re.IGNORECASE)
"""Headings that differ by page, such as "Week 2", are no furniture."""
_CELL_GAP = re.compile(r"\t|\||  +|,(?=\S)")
_EDGE = 3
"""The most lines of furniture at the top of a page, or at its foot."""
_LONGEST = 200


def page_edits(text: str) -> Iterator[Edit]:
    if "\f" not in text and not _MAY_NUMBER.search(text):
        return
    lines = split_lines(text)
    numbered = {at for at, line in enumerate(lines) if _is_page_line(line) and len(lines) > 1}
    fed = {at for at in range(1, len(lines)) if "\f" in text[lines[at - 1].end : lines[at].start]}
    cuts = sorted({0, len(lines), *(fed or (at + 1 for at in numbered))})
    # A title, a line with other numbers, and a table of contents may name a page too.
    alone = {at for at in numbered if _is_furniture(lines[at].text, at, numbered)}
    dropped = alone | _running(lines, [range(*pair) for pair in pairwise(cuts)], bool(fed))
    dropped |= _repeated_headers(lines, dropped, fed)
    kept = [at for at in range(len(lines)) if at not in dropped]
    if not kept:
        return
    yield 0, lines[kept[0]].start - lines[kept[0]].indent, ""
    for above, below in pairwise(kept):
        if below > above + 1 or below in fed:
            gap = "\n\n" if is_finished(lines[above].text) else "\n"
            yield lines[above].end, lines[below].start - lines[below].indent, gap
    yield lines[kept[-1]].end, len(text), ""


def _is_page_line(line: Line) -> bool:
    return len(line.text) <= _LONGEST and _PAGE_LINE.fullmatch(line.text) is not None


def _is_furniture(text: str, at: int, numbered: set[int]) -> bool:
    rest = _PAGE_AND_YEAR.sub("", text)
    if not any(map(str.isalnum, rest)) or text[0] in "-–—":
        return True
    return at > 0 and not (any(map(str.isdigit, rest)) or numbered & {at - 1, at + 1})


def _running(lines: list[Line], pages: list[range], fed: bool) -> set[int]:
    """Lines at the edges of pages that repeat, but for a number that counts the pages."""
    edges = [
        (number, top, side)
        for number, page in enumerate(pages)
        for top, side in ((True, page[:_EDGE]), (False, page[::-1][:_EDGE]))
    ]
    keys = {
        (at, top): {(top, depth, *key) for key in _keys(lines[at].text, number, top)}
        for number, top, side in edges
        for depth, at in enumerate(side)
    }
    counts = Counter(key for each in keys.values() for key in each)
    # Left and right pages may differ, and a title page has no header.
    least = max(2, (len(pages) - 1) // 3)
    running: set[int] = set()
    seen: set[tuple[bool, int, str, int]] = set()
    for number, top, side in edges:
        for at in side:
            text, repeated = lines[at].text, {k for k in keys[at, top] if counts[k] >= least}
            counted = fed and (bare := _BARE_NUMBER.fullmatch(text)) and int(bare[1]) == number + 1
            if not (repeated or counted or _is_page_line(lines[at])):
                break
            # What first stands at the top of a page may be a title, or a table's header.
            if not (repeated or counted):
                continue
            if counted or not top or repeated & seen or (number and not _is_header_row(text)):
                running.add(at)
            seen |= repeated
    return running


def _repeated_headers(lines: list[Line], dropped: set[int], fed: set[int]) -> set[int]:
    """The header that a table is given again where it goes on over a page."""
    repeated: set[int] = set()
    table: set[tuple[str, ...]] = set()
    at_top = False
    for at, line in enumerate(lines if fed else ()):
        at_top |= at in fed
        if at in dropped:
            continue
        cells = tuple(cell.strip() for cell in _CELL_GAP.split(line.text))
        if at_top and cells in table and "figure" not in map(content, cells):
            repeated.add(at)
            continue
        if line.spaced and not at_top:
            table = set()
        at_top = False
        table |= {cells} if len(cells) > 1 else set()
    return repeated


def _is_header_row(text: str) -> bool:
    return len(_CELL_GAP.split(text)) > 2


def _keys(line: str, page: int, top: bool) -> set[tuple[str, int]]:
    """The line as it is, and with each number that could count the pages set apart."""
    text, paged = " ".join(line.split()), "page" in line.lower()
    if len(text) > _LONGEST or _AMOUNT.search(text) or (field_name(text) and not paged):
        return set()
    ends = [n for n in _NUMBER.finditer(text) if n.start() == 0 or n.end() == len(text) or paged]
    counting = {(text[: n.start()] + text[n.end() :], int(n[0]) - page) for n in ends}
    if top and _SERIES.match(text):
        counting = set()
    # A row or a total that two pages happen to share is still the document's.
    return counting | (
        {(text, 0)} if not ends or paged or content(ends[-1][0]) == "year" else set()
    )
