"""Take a page's words from pdfplumber."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from math import atan2, degrees
from typing import Any

from pdfplumber.page import Page
from pdfplumber.utils import extract_words

from ..tables import raised
from .geometry import Line, Table, Word

_LEADER = re.compile(r"(?:[.…_·] ?){4,}|…{2,}|[-=]{4,}")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\xad": "-"})


def upright(page: Any) -> Any:
    """The page, turned if most of its text runs sideways, as a wide table's does."""
    angles = Counter(map(_angle, page.chars))
    angle = max(angles, key=angles.__getitem__, default=0)
    if angle not in (90, 180, 270):
        return page
    page.close()
    source = page.page_obj
    source.rotate = source.attrs["Rotate"] = (source.rotate + angle) % 360
    return Page(page.pdf, source, page.page_number)


def words_of(page: Any) -> tuple[list[Word], list[list[Line] | Table]]:
    """The level words, and the rest, such as a watermark or a chart's axis, as a line apart."""
    # Some programs make bold by drawing a letter twice.
    chars = {(c["text"], round(c["x0"]), round(c["top"])): c for c in page.chars}.values()
    level = list(_without_leaders([char for char in chars if _angle(char) == 0]))
    found = extract_words(level, x_tolerance_ratio=0.15, use_text_flow=True, return_chars=True)
    rest = " ".join("".join(char["text"] for char in chars if _angle(char)).split())
    words = [word for word in map(_word, (word["chars"] for word in found)) if word.size > 0]
    return words, [[Line([Word(rest, 0, 0, 0, 1)])]] if rest else []


def _angle(char: Any) -> int:
    return round(degrees(atan2(char["matrix"][1], char["matrix"][0])) / 10) * 10 % 360


def _without_leaders(chars: list[Any]) -> Iterator[Any]:
    """Dots that lead the eye from a label to its figure would close the gap between them."""
    text = "".join(char["text"][:1] or " " for char in chars)
    dots = {at for match in _LEADER.finditer(text) for at in range(*match.span())}
    return (char for at, char in enumerate(chars) if at not in dots)


def _word(chars: list[Any]) -> Word:
    main = max(chars, key=lambda char: char["size"])

    def is_raised(char: Any) -> bool:
        small = char["size"] < 0.85 * main["size"]
        return bool(small and char["matrix"][5] - main["matrix"][5] > 0.15 * main["size"])

    runs = [(up, "".join(char["text"] for char in run)) for up, run in groupby(chars, is_raised)]
    text = "".join(raised(run) if up else run for up, run in runs).translate(_LIGATURES)
    x0, x1 = min(char["x0"] for char in chars), max(char["x1"] for char in chars)
    bold = "bold" in str(main["fontname"]).lower()
    baseline = main["bottom"] + main["y0"] - main["matrix"][5]  # Fonts descend unequally.
    return Word(text.replace("\f", ""), x0, x1, baseline, main["size"], bold)
