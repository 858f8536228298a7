"""Take out what is no part of the words: tags, emphasis, link targets and page furniture."""

import re
from collections.abc import Iterator

from spacy_drop.document.lines import Line, split_lines
from spacy_drop.document.pages import page_edits
from spacy_drop.document.realigning import column_edits
from spacy_drop.document.rejoining import cut_tag_edits, row_edits
from spacy_drop.document.tags import tag_edits
from spacy_drop.mentions import Extent
from spacy_drop.text.clean import Cleaned, Edit, edited

_INLINE = re.compile(
    r"(?=[*_`!\[\\&<~\x00-\x08\x0e-\x1f\u200b-\u200f\u2060\ufeff])(?:"
    r"(?P<space>&nbsp;|&#160;|&#[xX][aA]0;)|[\x00-\x08\x0e-\x1b\u200b-\u200f\u2060\ufeff]+"
    r"|\\(?=[$*_#.()\[\]<>&%+-])(?P<kept>.)"
    r"|!?\[(?P<link>[^\[\]]{0,300})\]\((?=[^()\s]*[/.#:])"
    r"(?:[^()\s]|(?<=-)\n|\([^()\s]*\)){1,2000}+"
    r"(?: \"[^\"\n]{0,200}\")?\)"
    r"|(?<![\w*])(?P<mark>\*{1,3}+|_{1,3}+|`{1,2}+)(?![\s*_`])"
    r"(?P<marked>(?:(?!(?P=mark)|\n\n| \| ).){1,600}+)"
    r"(?P<star>\*(?=(?P=mark)))?(?<!\s)(?P=mark)(?!\w))",
    re.DOTALL,
)
_LINE_MARKS = re.compile(
    r"^ {0,3}(?:(?:> ?)+(?![\d=])(?<=[> ])|(?:```|~~~)[\w-]*[ \t]*\r?$"
    r"|(?P<wiki>(?:\|\|[^|\n]+){2,}\|\|))",
    re.M,
)
_DOUBLED_PIPE = re.compile(r"\|\|")
"""What parts the header cells of a table in a wiki or a ticket."""


def plain_lines(source: str) -> tuple[list[Cleaned], list[Line]]:
    """The rewrites that lead in turn from the source to plain text, and that text's lines."""
    rewrites: list[Cleaned] = []
    text, narrowing = source, []
    tables = (column_edits, row_edits)
    for find in (cut_tag_edits, tag_edits, page_edits, *tables, _line_edits, _inline_edits):
        if edits := list(find(text)):
            rewrites.append(edited(text, edits))
            text = rewrites[-1].text
            narrowing += rewrites[-1:] if find in (_line_edits, _inline_edits) else []
    lines = split_lines(text)
    for line in lines if narrowing else ():
        around = Extent(max(0, line.start - 1), min(len(text), line.end + 1))
        before = around
        for rewrite in reversed(narrowing):
            before = rewrite.original(before)
        line.lost = (before.end - before.start) - (around.end - around.start)
    return rewrites, lines


def _line_edits(text: str) -> Iterator[Edit]:
    for mark in _LINE_MARKS.finditer(text) if "\n" in text else ():
        if mark["wiki"]:
            doubled = _DOUBLED_PIPE.finditer(text, *mark.span())
            yield from ((*pipes.span(), "|") for pipes in doubled)
        else:
            yield *mark.span(), ""


def _inline_edits(text: str, start: int = 0, end: int | None = None) -> Iterator[Edit]:
    for match in _INLINE.finditer(text, start, len(text) if end is None else end):
        inner = next((name for name in ("kept", "link", "marked") if match[name]), None)
        if inner is None:
            yield *match.span(), " " if match["space"] else ""
            continue
        first, last = match.start(inner), max(match.end(inner), match.end("star"))
        yield match.start(), first, ""
        if end is None:
            yield from _inline_edits(text, first, last)
        yield last, match.end(), ""
