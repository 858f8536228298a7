"""Read a web page."""

import re
import warnings
from collections.abc import Iterator
from typing import Any

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from . import plain
from .limits import MAX_CELLS, check_size
from .tables import Cell, arrange, raised, write_table

_UNSEEN = ["title", "script", "style", "template", "noscript", "svg", "nav", "del"]
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_STYLING = ["a", "b", "strong", "i", "em", "img", "code", "kbd", "samp", "hr"]


def read(data: bytes) -> str:
    return to_markdown(plain.read(data))


def to_markdown(html: str) -> str:
    import lxml  # noqa: F401  (Beautiful Soup would not say that it is missing)

    with warnings.catch_warnings(action="ignore"):  # that XHTML is XML
        soup = BeautifulSoup(html, "lxml")
    for tag in [*soup(_UNSEEN), *soup(hidden=True), *soup(style=_HIDDEN)]:
        tag.extract()
    for table in soup("table"):
        if table.find(["table", "h1", "h2"]):  # It lays out the page, and holds no data.
            for part in [table, *(t for row in _rows(table) for t in (row, *_own_cells(row)))]:
                part.name = "div"
    for ordered in soup("ol"):  # markdownify would count the items anew for each of them
        ordered.name = "ul"
        for number, item in enumerate(ordered("li", recursive=False), _number(ordered, "start")):
            item["data-number"] = str(number)
    converter = _Converter(
        heading_style="atx",
        strip=_STYLING,
        escape_asterisks=False,
        escape_underscores=False,
        wrap=True,
        wrap_width=None,
    )
    text = "\n".join(line.rstrip() for line in converter.convert_soup(soup).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", text).strip()


class _Converter(MarkdownConverter):
    def convert_sup(self, el: Tag, text: str, parent_tags: Any) -> str:
        return text if "[" in text else raised(text)

    def convert_li(self, el: Tag, text: str, parent_tags: Any) -> str:
        marker = f"{el['data-number']}. " if el.has_attr("data-number") else "- "
        lines = text.strip().replace("\n", "\n" + " " * len(marker))
        return f"{marker}{lines}\n" if lines else ""

    def convert_tr(self, el: Tag, text: str, parent_tags: Any) -> str:
        return ""

    def convert_td(self, el: Tag, text: str, parent_tags: Any) -> str:
        el["data-text"] = text
        return ""

    convert_th = convert_td

    def convert_table(self, el: Tag, text: str, parent_tags: Any) -> str:
        # All that is left in `text` is the caption.
        return f"\n\n{text.strip()}\n\n{write_table(arrange(_cells(el)))}\n\n"


def _rows(table: Tag) -> list[Tag]:
    rows = [row for row in table("tr") if row.find_parent("table") is table]
    return sorted(rows, key=lambda row: row.parent is not None and row.parent.name == "tfoot")


def _own_cells(row: Tag) -> list[Tag]:
    return list(row(["td", "th"], recursive=False))


def _cells(table: Tag) -> Iterator[Cell]:
    free_from: dict[int, int] = {}  # the first row of each column that no cell reaches down to
    area = 0
    for row, tag in enumerate(_rows(table)):
        column = 0
        for cell in _own_cells(tag):
            while free_from.get(column, 0) > row:
                column += 1
            height, width = _number(cell, "rowspan"), _number(cell, "colspan")
            check_size(area := area + height * width, MAX_CELLS, "cells in a table")
            free_from.update(dict.fromkeys(range(column, column + width), row + height))
            yield Cell(str(cell.get("data-text", "")), row, column, height, width)
            column += width


def _number(tag: Tag, name: str) -> int:
    match = re.match(r"\s*([1-9]\d{0,3})", str(tag.get(name, "")))
    return int(match[1]) if match else 1
