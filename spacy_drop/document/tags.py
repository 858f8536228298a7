"""Turn HTML into the Markdown that says the same, as edits that keep the source's offsets.

Parsers that build a tree give no offsets, and take the "<" of "x <y" for a tag.
"""

import re
from collections.abc import Iterator

from spacy_drop.text.clean import Edit
from spacy_drop.text.words import word_set

_TAG = re.compile(
    r"<(?:(?P<end>/)?(?P<name>[A-Za-z][\w:-]{0,30})(?P<rest>(?:\s+[\w:-]+(?:\s*=\s*"
    r"(?:\"[^\"<]*\"|'[^'<]*'|[^\s<>]+))?){0,40}+)\s*/?>|(?P<comment>!--)|[!?](?i:doctype|xml)[^<>]*>)"
)
_INLINE = word_set("""
    a abbr b big cite code del em font i img ins kbd label mark nobr s small span strike strong sub
    sup tbody tfoot thead time tt u wbr col colgroup meta link input
""")
_FLOWING = word_set("p h1 h2 h3 h4 h5 h6 title caption figcaption summary li dt dd ul ol dl table")
_BLOCKS = word_set("""
    address article aside blockquote body center details div figure footer form head header hr html
    main nav pre section
""")
_HIDDEN = word_set("script style noscript svg template")
_KNOWN = _INLINE | _FLOWING | _BLOCKS | _HIDDEN | {"br", "tr", "td", "th"}
_HASHES = {"title": 1, "caption": 6, **{f"h{level}": level for level in range(1, 7)}}
_SOURCE = re.compile(r"\b(?:id|source|src|name|title|file|path|url|index|page)\s*=")
_SPACE = re.compile(r"[ \t\r\n]{2,}|[\t\r\n]")
_SPACE_OR_PIPE = re.compile(rf"{_SPACE.pattern}|\|")
_AT_HYPHEN = re.compile(r"(?<=\w-)\s+(?!(?:and|or|to)\b)\w")
_RAISED = re.compile(r"(\w{1,2}|-\d)</sup>", re.IGNORECASE)
_BASE = re.compile(r"(?:[×x*] ?10|\b(?:[ck]?m|ft|in|mi))\Z")
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_WIDEST_SPAN = 64


def tag_edits(text: str) -> Iterator[Edit]:
    if "<" not in text:
        return
    closed = {name.lower() for name in re.findall(r"</([\w:-]{1,31})\s*>", text)}
    state, position, unclosed = _State(), 0, set()
    while tag := _TAG.search(text, position):
        name, end = (tag["name"] or "").lower(), tag.end()
        yield from state.text(text, position, tag.start())
        position = end
        if tag["comment"] or (name in _HIDDEN and not tag["end"]):
            closing = f"</{name}>" if name else "-->"
            stop = None if closing in unclosed else re.compile(closing, re.I).search(text, end)
            if stop is None:
                unclosed.add(closing)
                continue
            position = stop.end()
            yield tag.start(), position, ""
        elif name == "sup" and not tag["end"] and (raised := _RAISED.match(text, end)):
            position = raised.end()
            yield (
                tag.start(),
                position,
                _raised(text[max(0, tag.start() - 6) : tag.start()], raised[1]),
            )
        elif name in _KNOWN and (name in closed or "=" in tag["rest"] or not tag["rest"]):
            yield tag.start(), end, state.tag(name, tag["rest"], bool(tag["end"]))
        elif (
            name in closed and _SOURCE.search(tag["rest"]) and not state.flowing and ":" not in name
        ):
            yield tag.start(), tag.start("name"), "\n\n# "
            yield tag.end("rest"), end, "\n\n"
        elif name in closed or not name:
            yield tag.start(), end, "" if state.flowing or ":" in name else "\n\n"
    yield from state.text(text, position, len(text))


def _raised(before: str, raised: str) -> str:
    if _BASE.search(before):
        return raised.translate(_SUPERSCRIPTS)
    return raised if raised.lower() in ("st", "nd", "rd", "th", "tm") else f"[{raised}]"


def _span(attributes: str, name: str) -> int:
    match = re.search(rf"\b{name}\s*=\s*[\"']?(\d{{1,4}})", attributes, re.IGNORECASE)
    return max(1, int(match[1])) if match else 1


class _State:
    """The open lists and the open table. End tags may be left out, as HTML allows."""

    def __init__(self) -> None:
        self.flowing = False
        """Whether line breaks in the source mean nothing here."""
        self._lists: list[int | None] = []
        """The last number of each open list, or None for bullets."""
        self._in_table = False
        self._row = self._column = self._open_columns = 0
        self._covered: dict[int, int] = {}
        """The last row that a cell above covers, by column."""

    def text(self, text: str, start: int, end: int) -> Iterator[Edit]:
        if self.flowing:
            for found in (_SPACE_OR_PIPE if self._open_columns else _SPACE).finditer(
                text, start, end
            ):
                broken = "\n" in found[0] and _AT_HYPHEN.match(text, found.start())
                yield *found.span(), "\\|" if found[0] == "|" else "" if broken else " "

    def tag(self, name: str, attributes: str, end: bool) -> str:
        if name in _INLINE or name in _HIDDEN:
            return ""
        if name in ("table", "tr", "td", "th"):
            return self._table_tag(name, attributes, end)
        if self._open_columns:
            return " "
        if name in ("ul", "ol", "li"):
            return self._list_tag(name, attributes, end)
        if name == "br":
            return " " if self._lists else "\n"
        if self._lists and name in ("p", "div"):
            return " "
        self.flowing = self._in_table or (name in _FLOWING and (not end or name in ("dt", "dd")))
        if name in ("dt", "dd"):
            return "" if end else "\n" if name == "dt" else ": "
        return f"\n\n{'#' * _HASHES[name]} " if name in _HASHES and not end else "\n\n"

    def _list_tag(self, name: str, attributes: str, end: bool) -> str:
        if name != "li":
            if end:
                del self._lists[-1:]
            else:
                self._lists.append(_span(attributes, "start") - 1 if name == "ol" else None)
            self.flowing = bool(self._lists)
            return "" if len(self._lists) > (not end) else "\n\n"
        if end:
            return ""
        indent, number = "  " * min(len(self._lists[1:8]), 8), (self._lists or [None])[-1]
        if number is None:
            return f"\n{indent}- "
        self._lists[-1] = number + 1
        return f"\n{indent}{number + 1}. "

    def _table_tag(self, name: str, attributes: str, end: bool) -> str:
        closing, self._open_columns = " |" * self._open_columns, 0
        if name == "table":
            self.flowing = self._in_table = not end
            self._covered, self._column = {}, 0
            return f"{closing}\n\n"
        if name == "tr":
            self._row, self._column = self._row + (not end), 0
        if end or name == "tr":
            return closing
        opening = "" if self._column else "\n|"
        while self._covered.get(self._column, -1) >= self._row and self._column < _WIDEST_SPAN:
            opening, self._column = f"{opening} |", self._column + 1
        self._open_columns = min(_span(attributes, "colspan"), _WIDEST_SPAN)
        last_row = self._row + _span(attributes, "rowspan") - 1
        for _ in range(self._open_columns):
            self._covered[self._column] = last_row
            self._column += 1
        return f"{closing}{opening} "
