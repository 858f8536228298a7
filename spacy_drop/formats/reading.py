"""Hand a file to the reader for its format."""

from bisect import bisect_right
from dataclasses import dataclass
from importlib import import_module
from itertools import accumulate
from pathlib import Path

from .limits import MAX_BYTES, MAX_CHARACTERS, Unreadable, check_size

_READERS = {
    **dict.fromkeys([".txt", ".text", ".md", ".markdown"], "plain"),
    **dict.fromkeys([".csv", ".tsv"], "delimited"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    **dict.fromkeys([".xlsx", ".xlsm"], "xlsx"),
    ".xls": "xls",
    ".docx": "word",
    ".pdf": "pdf",
}
"""Modules with a `read(data: bytes) -> str`. Each is imported on first use, with its library."""
SUFFIXES = frozenset(_READERS)


@dataclass(frozen=True)
class FileText:
    text: str
    page_starts: tuple[int, ...] = ()

    def page_at(self, offset: int) -> int | None:
        """The page of a PDF, counted from 1, that has this offset of `text`. Otherwise None."""
        return bisect_right(self.page_starts, offset) or None


def read_file(path: Path | str) -> FileText:
    """The text of a file whose suffix, in any letter case, is one of `SUFFIXES`.

    Raises ValueError for a file that is scanned, encrypted, empty, broken or too large, OSError
    for one that cannot be opened, and ImportError without the `documents` extra.
    """
    path = Path(path)
    try:
        return _read(path)
    except Unreadable as error:
        raise ValueError(f"Cannot read {path.name}. {error}") from error


def _read(path: Path) -> FileText:
    suffix = path.suffix.lower()
    if suffix not in _READERS:
        raise Unreadable(f"Save it as one of {', '.join(sorted(SUFFIXES))}.")
    check_size(path.stat().st_size, MAX_BYTES, "bytes")
    if not (data := path.read_bytes()):
        raise Unreadable("It is empty.")
    try:
        text = import_module(f".{_READERS[suffix]}", __package__).read(data)
    except ImportError as error:
        raise ImportError(
            f"Reading {suffix} files needs {error.name}, from the documents extra. "
            'Install it with: pip install "en_drop_reasoner[documents]"'
        ) from error
    except Unreadable:
        raise
    except Exception as error:  # Parsers raise errors of every type on a damaged file.
        raise Unreadable(f"It is broken, or is not a {suffix} file ({error}).") from error
    if not text.strip():
        raise Unreadable("It is empty: there is no text in it.")
    check_size(len(text), MAX_CHARACTERS, "characters")
    if suffix != ".pdf":
        return FileText(text)
    return FileText(text, (0, *accumulate(len(page) + 1 for page in text.split("\f")[:-1])))
