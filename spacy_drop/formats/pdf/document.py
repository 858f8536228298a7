"""Read a PDF's pages, and join them with form feeds."""

import re
import zlib
from collections import Counter
from dataclasses import replace
from io import BytesIO
from itertools import pairwise
from typing import Any

import pdfplumber
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdftypes import LITERALS_FLATE_DECODE, PDFStream, resolve1
from pdfplumber.utils.exceptions import PdfminerException

from ..limits import MAX_PAGES, Unreadable, check_size, encrypted
from ..tables import is_amount, write_table
from .columns import columns
from .geometry import Line, Table, Word
from .prose import write_prose
from .ruled import take_ruled_tables
from .unruled import find_tables
from .words import upright, words_of

_MAX_DRAWING = 10_000_000
"""Bytes of one page's instructions. A page of text has about a thousandth of that."""
_STAMP = 20
"""Words. A scanner may add a few to the picture of a page."""
_MARGIN_LINES = 2

_Page = list[list[Line] | Table]


def read(data: bytes) -> str:
    try:
        pdf = pdfplumber.open(BytesIO(data))
    except PdfminerException as error:
        if isinstance(error.args[0], PDFEncryptionError):
            raise encrypted() from error
        raise
    with pdf:
        check_size(len(pdf.pages), MAX_PAGES, "pages")
        pages, sizes, scans = [], Counter[float](), 0
        for page in pdf.pages:
            _check_drawing(page)
            page = upright(page)
            words, sideways = words_of(page)
            sizes.update(round(word.size, 1) for word in words)
            scans += _is_scan(page, words)
            found = columns(take_ruled_tables(page, words))
            pages.append([block for lines in found for block in find_tables(lines)] + sideways)
            page.close()
    if scans > len(pages) / 2:
        raise Unreadable("It is scanned: its pages are pictures. Run OCR on it first.")
    for before, after in pairwise(pages):
        _carry_header(before, after)
    body_size = max(sizes, key=sizes.__getitem__, default=0)
    text = "\n\f\n".join(_write(page, body_size) for page in pages)
    if text.count("(cid:") > sizes.total():
        raise Unreadable("Its fonts do not say which letters they draw. Run OCR on it first.")
    return re.sub(r"\(cid:\d+\)", "\ufffd", text)  # A glyph's code would read as a number.


def _check_drawing(page: Any) -> None:
    """pdfminer unpacks a stream whole, however large it turns out to be."""
    forms = resolve1((page.page_obj.resources or {}).get("XObject")) or {}
    size = 0
    for stream in map(resolve1, [*page.page_obj.contents, *forms.values()]):
        if not isinstance(stream, PDFStream) or "Width" in stream or stream.rawdata is None:
            continue
        data = stream.rawdata
        if stream.decipher:
            data = stream.decipher(stream.objid or 0, stream.genno or 0, data, stream.attrs)
        for name, _ in stream.get_filters():
            if name not in LITERALS_FLATE_DECODE:
                break
            data = zlib.decompressobj().decompress(data, _MAX_DRAWING + 1)
        size += len(data)
        check_size(size, _MAX_DRAWING, "bytes in a page when unpacked")


def _is_scan(page: Any, words: list[Word]) -> bool:
    pictured = sum(image["width"] * image["height"] for image in page.images)
    if not words:
        return bool(pictured)
    return len(words) < _STAMP and bool(pictured > page.width * page.height / 2)


def _carry_header(before: _Page, after: _Page) -> None:
    """Give a table that runs on from the page before its header again."""
    last, first = _outer_table(before[::-1]), _outer_table(after)
    if last and first and len(last.rows[0]) == len(first.rows[0]) and abs(last.x1 - first.x1) < 20:
        body = next((at for at, row in enumerate(last.rows) if any(map(is_amount, row))), 0)
        if any(map(is_amount, first.rows[0])):
            header = [row for row in last.rows[:body] if any(row[1:])]
            after[after.index(first)] = replace(first, rows=header + first.rows)


def _outer_table(page: _Page) -> Table | None:
    """The first table, if no more than a running head comes before it."""
    lines = 0
    for block in page:
        if isinstance(block, Table):
            return block if lines <= _MARGIN_LINES else None
        lines += len(block)
    return None


def _write(page: _Page, body_size: float) -> str:
    parts = []
    for at, block in enumerate(page):
        text = (
            write_table(block.rows) if isinstance(block, Table) else write_prose(block, body_size)
        )
        runs_on = isinstance(page[at - 1], list) and text[:1].islower()  # from the column before
        parts += ["\n" if runs_on else "\n\n", text]
    return "".join(parts[1:])
